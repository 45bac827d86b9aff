// Intents on their way over a table's socket. Each is applied once and promptly, or reported by name as not applied.
import { complain } from "./notices.js";
import { nameOfIntent } from "./tap-names.js";
import { isRepeatOf, keptTaps, newId, Tap } from "./waiting.js";
import { t, undiced } from "./words.js";

/** @import { Intent, Reply, Seat, View } from "./types.js" */
/** @typedef {{ tap: Tap, message: object, meaning?: string, reply?: Promise<Reply | null>, settle?: (reply: Reply | null) => void }} Unanswered */

/** @param {Seat} seat @param {{ send: (message: unknown) => void, probe: () => void }} socket */
export function outbox({ table, key }, socket) {
  /** @type {Map<string, Unanswered>} */
  const unanswered = new Map();
  // The hub knows an id only together with the key that sent it.
  const keyEnd = ` ${key.slice(-6)}`;
  /** This key's role, while the link is up. */
  let role = "";
  /** What to add to this page's stopwatch to get the hub's clock. The way here makes it low, so a tap never seems younger than it is. */
  let clockAhead = 0;

  const left = keptTaps().filter(({ route }) => route.startsWith(`${table} `)).map((kept) => new Tap(kept));
  let ofOtherKeys = left.filter(({ kept }) => !kept.route.endsWith(keyEnd));
  for (const tap of left) {
    if (!ofOtherKeys.includes(tap) && tap.resume()) unanswered.set(tap.kept.id, { tap, message: { ask: tap.kept.id } });
  }

  return {
    /** @param {number} clock */
    setClock: (clock) => void (clockAhead = clock - performance.now()),

    /** @param {string} asRole */
    online(asRole) {
      role = asRole;
      // With their first ids and stamps, so the hub applies only those that it never got and that are still fresh.
      for (const { message } of unanswered.values()) socket.send(message);
      for (const tap of ofOtherKeys) if (tap.kept.route.startsWith(`${table} ${role} `) && tap.resume()) tap.unknown();
      ofOtherKeys = [];
    },

    offline: () => void (role = ""),

    /** @param {Intent} fields @param {View} view what its maker was looking at @returns {Promise<Reply | null> | null} */
    send(fields, view) {
      const meaning = JSON.stringify(fields);
      const same = [...unanswered.values()].find((other) => other.meaning === meaning && isRepeatOf(other.tap));
      if (same?.reply) return same.reply;
      const name = nameOfIntent(fields, view);
      // Saved up, a tap would land in a game that has moved on.
      if (!role) return complain(t("That was not sent: {tap}. Try again when the hub is back.", { tap: name }));
      const id = newId();
      const tap = new Tap({ id, name, route: `${table} ${role}${keyEnd}` }).begin(socket.probe);
      const expr = typeof fields.expr === "string" ? { expr: undiced(fields.expr) } : {};
      /** @type {Unanswered} */
      const sent = { tap, meaning, message: { ...fields, ...expr, id, made: Math.floor(performance.now() + clockAhead) } };
      unanswered.set(id, sent);
      tap.sent();
      socket.send(sent.message);
      return (sent.reply = new Promise((settle) => (sent.settle = settle)));
    },

    /** @param {Reply & { ack: string, error?: { message: string } }} answer @param {(show: () => void) => void} pace */
    answer(answer, pace) {
      const { tap, settle } = unanswered.get(answer.ack) ?? {};
      if (!tap) return;
      unanswered.delete(answer.ack);
      if (!answer.error) {
        tap.applied();
        return pace(() => settle?.(answer));
      }
      if (tap.slow) tap.notApplied(answer.error.message);
      else {
        tap.end();
        complain(answer.error.message);
      }
      settle?.(null);
    },

    /** For a key that has ended, and so can ask nothing more. */
    giveUp() {
      for (const { tap, settle } of unanswered.values()) {
        tap.unknown();
        settle?.(null);
      }
      unanswered.clear();
    },

    /** What is unanswered stays stored, for the next page at this table. */
    close: () => unanswered.forEach(({ tap }) => tap.hide()),
  };
}
