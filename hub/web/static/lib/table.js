// A live table: its view, kept true by patches, and a way to send intents.
import { showOffline } from "./notices.js";
import { outbox } from "./outbox.js";
import { patched } from "./patch.js";
import { isFinal, keepOpen } from "./socket.js";
import { useEffect, useRef, useState } from "./ui.js";
import { said, spareNames, t } from "./words.js";

/** @import { Seat, Send, View } from "./types.js" */

/** @typedef {(show: () => void, change?: { before: View, after: View }) => void} Pacer */

/** @type {Pacer} */
const atOnce = (show) => show();
let pace = atOnce;

/** Lets this screen's dice hold views and replies back, in their order. Returns the way to stop. @param {Pacer} pacer */
export function paceWith(pacer) {
  pace = pacer;
  return () => void (pace = atOnce);
}

/** Why the hub, which can be reached, does not show the table. @param {number} code @param {string} cause */
function absence(code, cause) {
  if (code === 4404) return t("The hub does not have this table now. This screen comes back by itself once the owner has restored a backup.");
  return code === 4503 ? `${said(cause)} ${t("This screen comes back by itself when that is put right.")}` : "";
}

/**
 * @param {Seat} seat
 * @param {{ onView: (view: View) => void, onAbsent: (why: string) => void, onRefused: () => void }} listener
 */
function connect(seat, { onView, onAbsent, onRefused }) {
  /** @type {View} */
  let view;
  let online = false; // from the first pong, which brings the clock that a tap needs
  let [trouble, cause, absent] = ["", "", ""];

  const socket = keepOpen(`/api/tables/${encodeURIComponent(seat.table)}/ws`, {
    hello: { key: seat.key },
    onMessage(message) {
      if (message.view) view = message.view;
      else if (message.patch) {
        const change = { before: view, after: (view = { ...patched(view, message.patch), seq: message.seq }) };
        if (online) pace(() => onView(change.after), change);
      } else if (message.pong) {
        taps.setClock(message.clock);
        if (!online) comeOnline(view);
      } else if ("trouble" in message) {
        trouble = message.trouble ?? "";
        if (online) showOffline(trouble);
      } else if ("ack" in message) taps.answer(message, pace);
      else if (message.error) cause = message.error.message;
    },
    onClose(code) {
      online = false;
      trouble = "";
      taps.offline();
      // A hub restarts as it restores, and the reason for waiting should not flicker meanwhile.
      onAbsent((absent = absence(code, cause) || absent));
      showOffline(isFinal(code) ? "" : absent || t("Offline. Reconnecting…"));
      if (!isFinal(code)) return;
      taps.giveUp();
      onRefused();
    },
  });
  const taps = outbox(seat, socket);

  /** @param {View} first */
  function comeOnline(first) {
    online = true;
    showOffline(trouble);
    onAbsent((absent = ""));
    pace(() => onView(first));
    taps.online(first.you.role);
  }

  function close() {
    socket.close();
    taps.close();
    showOffline("");
  }
  return { send: taps.send, close };
}

/**
 * `absent` says why the hub does not show the table, while it does not. The key is still good, and is tried again.
 * @param {Seat} seat
 * @param {() => void} onRefused called when the hub has the table and no longer takes the key
 * @returns {{ view: View | null, send: Send, absent: string }}
 */
export function useTable(seat, onRefused) {
  const [view, onView] = useState(/** @type {View | null} */ (null));
  const [absent, onAbsent] = useState("");
  const link = useRef(/** @type {ReturnType<typeof connect> | null} */ (null));
  useEffect(() => {
    link.current = connect(seat, { onView, onAbsent, onRefused });
    return link.current.close;
  }, [seat.table, seat.key]);
  if (view) spareNames(view);
  return { view, absent, send: async (intent) => (view && link.current?.send(intent, view)) ?? null };
}
