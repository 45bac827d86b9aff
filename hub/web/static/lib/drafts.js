// What has been typed and is not yet stored by the hub. It is kept on this device, so that it outlives a reload;
// it is not thrown away without a question; and it does not replace what another screen stored in the meantime.
//
// A `Form` does this for its fields (see typed.js). An editor that holds its work in a value uses `useDraft`.
import { recall, remember } from "./keys.js";
import { html, useLayoutEffect, useRef, useState } from "./ui.js";
import { t } from "./words.js";

/** @param {string} name which must tell the table, unless the draft is for the whole hub @returns {any} */
export const recallDraft = (name) => recall(`draft.${name}`);

/** @param {string} name @param {unknown} draft null forgets it */
export const keepDraft = (name, draft) => remember(`draft.${name}`, draft);

/** @typedef {{ element: { current: Element | null }, unsaved: () => boolean, discard: () => void }} Holder */

/** @type {Set<{ current: Holder }>} */
const holders = new Set();

/** Makes `mayDiscard` ask about this, for as long as it is on the page. @param {Holder} holder */
export function useGuard(holder) {
  const latest = useRef(holder);
  latest.current = holder;
  useLayoutEffect(() => {
    holders.add(latest);
    return () => void holders.delete(latest);
  }, []);
}

/** Whether that part of the page may go. If it has unsaved text, the person is asked. @param {Element | null} part */
export function mayDiscard(part) {
  const losing = [...holders].map(({ current }) => current).filter(({ element, unsaved }) => part?.contains(element.current) && unsaved());
  if (losing.length && !confirm(t("Throw these changes away?"))) return false;
  for (const { discard } of losing) discard();
  return true;
}

const MOST_QUOTED = 400;

/** Asks before a save replaces something newer. @param {string} what @param {string} [text] as it is now stored */
export const mayReplace = (what, text) =>
  confirm(
    t("“{what}” was changed on another screen since you began. Replace that with yours?", { what }) +
      (text ? `\n\n${text.slice(0, MOST_QUOTED)}${text.length > MOST_QUOTED ? "…" : ""}` : ""),
  );

/** @param {unknown} one @param {unknown} other */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * As `useState`, for work that starts from what the hub has stored. Put `<Restored draft />` in the editor.
 * @template Value
 * @param {string} name
 * @param {Value} stored
 */
export function useDraft(name, stored) {
  const fresh = { base: stored, value: stored, restored: false };
  const [state, setState] = useState(() => {
    const kept = recallDraft(name);
    return /** @type {typeof fresh} */ (kept && !same(kept.value, stored) ? { ...kept, restored: true } : fresh);
  });
  const draft = {
    value: state.value,
    restored: state.restored,
    element: useRef(/** @type {Element | null} */ (null)),
    /** @param {Value} value */
    set(value) {
      keepDraft(name, same(value, state.base) ? null : { base: state.base, value });
      setState({ ...state, value });
    },
    unsaved: () => !same(state.value, state.base),
    /** Whether the hub's is no longer the one that this work started from. @param {Value} now */
    overtakenBy: (now) => !same(now, state.base) && !same(now, state.value),
    /** Also for when the hub has taken it. */
    discard() {
      keepDraft(name, null);
      setState(fresh);
    },
  };
  useGuard(draft);
  return draft;
}

/** @param {{ onDiscard: () => void }} props */
export const RestoredNote = ({ onDiscard }) =>
  html`<p class="row restored" role="status">
    <small class="grow muted">${t("This is what you had typed and not saved.")}</small>
    <button type="button" class="small" onClick=${onDiscard}>${t("Discard it")}</button>
  </p>`;

/** @param {{ draft: Holder & { restored: boolean } }} props */
export const Restored = ({ draft }) =>
  html`<div ref=${draft.element} hidden=${!draft.restored}>${draft.restored && html`<${RestoredNote} onDiscard=${draft.discard} />`}</div>`;
