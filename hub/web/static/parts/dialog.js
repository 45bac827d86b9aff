// A panel over the page: from the bottom on a phone, where the thumb is.
import { added } from "../lib/addons.js";
import { creatureIn } from "../lib/creatures.js";
import { mayDiscard } from "../lib/drafts.js";
import { Notices } from "../lib/notices.js";
import { html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";

/**
 * Which dialog is open, and about which creature, if any. Back closes it, and so does losing its subject.
 * @param {import("../lib/types.js").View | null} view
 */
export function useDialog(view) {
  const [dialog, setDialog] = useState({ kind: "", id: "", data: /** @type {any} */ (null) });
  /** @param {string} kind empty for none @param {string} [id] @param {unknown} [data] for the dialog itself */
  function open(kind, id = "", data = null) {
    // One entry serves every dialog: going back to drop it would race with the next one's opening.
    if (kind && !history.state?.dialog) history.pushState({ dialog: true }, "");
    setDialog({ kind, id, data });
  }
  const close = () => open("");
  const creature = view && creatureIn(view, dialog.id);
  const orphaned = dialog.id ? !creature : dialog.kind === "round" && !view?.fight;
  useEffect(() => void (orphaned && close()), [orphaned]);
  useEffect(() => {
    function back() {
      if (document.querySelector("[data-takes-back]")) return; // it lies over this one, and has steps of its own
      mayDiscard(document.querySelector("dialog[open]")) ? close() : history.pushState({ dialog: true }, "");
    }
    addEventListener("popstate", back);
    return () => removeEventListener("popstate", back);
  }, []);
  return { dialog, creature, open, close };
}

/** Short, and the same after a reload. @param {unknown} data */
const digest = (data) => [...(JSON.stringify(data) ?? "")].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0);

/** The one that is open, among the page's own and the added ones. @param {any} props */
export function OpenDialog({ dialogs, dialog, creature, ...live }) {
  const Open = { ...dialogs, ...added("dialogs") }[dialog.kind];
  const about = useMemo(() => digest(dialog.data), [dialog]);
  if (!Open || (dialog.id && !creature)) return null;
  // Its forms keep their drafts under this, so that one comes back only to the same dialog about the same thing.
  const subject = [live.seat?.table, live.view?.you.role, dialog.kind, dialog.id, about].join(" ");
  return html`<div key=${dialog} data-drafts=${subject} style=${{ display: "contents" }}>
    <${Open} ...${live} kind=${dialog.kind} data=${dialog.data} creature=${creature} />
  </div>`;
}

let opens = 0;

/**
 * However the person closes it, it first asks about any text that is not saved.
 * @param {{ title: unknown, onClose: () => void, onKeyDown?: (event: KeyboardEvent) => void, children: unknown }} props
 */
export function Dialog({ title, onClose, onKeyDown, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const opened = dialog.current;
    opened?.showModal();
    (opened?.querySelector("[autofocus]") ? null : opened)?.focus();
    return () => opened?.close();
  }, []);
  const titleId = useMemo(() => `dialog-title-${++opens}`, []); // one dialog may lie over another
  const leave = () => mayDiscard(dialog.current) && onClose();
  /** @param {PointerEvent} event */
  const onBackdrop = (event) => event.target === dialog.current && leave();
  /** @param {Event} event */
  function onCancel(event) {
    const opened = dialog.current;
    if (event.target !== opened) return; // a file picker's
    if (mayDiscard(opened)) return onClose();
    // A browser lets a page refuse Escape only once in a row.
    if (event.cancelable) event.preventDefault();
    else opened?.addEventListener("close", () => opened.isConnected && opened.showModal(), { once: true });
  }
  return html`<dialog
    ref=${dialog}
    tabindex="-1"
    aria-labelledby=${titleId}
    onCancel=${onCancel}
    onClick=${onBackdrop}
    onKeyDown=${onKeyDown}
  >
    <div class="dialog-body">
      <header>
        <h2 id=${titleId}>${title}</h2>
        <button type="button" class="quiet square" aria-label=${t("Close")} onClick=${leave}>✕</button>
      </header>
      <${Notices} />
      ${children}
    </div>
  </dialog>`;
}
