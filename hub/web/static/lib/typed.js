// A form's draft: the fields that were changed, and what the hub had stored in each when the change began.
// A field's default is what the hub has stored now, since pages render it from the view.
import { keepDraft, mayReplace, recallDraft, useGuard } from "./drafts.js";
import { useLayoutEffect, useRef, useState } from "./ui.js";

/** @typedef {HTMLInputElement} Control a textarea or a select too */
/** @typedef {{ base: string, settled: string }} Change `settled` is what it held before, or when it was last sent */

const NEVER_KEPT = ["password", "file", "search", "radio"];

/** @param {Control} field */
const held = (field) => (field.type === "checkbox" ? String(field.checked) : field.value.trim());
/** @param {Control} field */
const stored = (field) => (field.defaultValue ?? "").trim();
/** @param {Control} field */
const labelOf = (field) => field.labels?.[0]?.querySelector("span")?.textContent ?? field.getAttribute("aria-label") ?? field.name;

/** In a dialog every form has a draft, told from the others there by its fields. @param {HTMLFormElement} form */
function nameInDialog(form) {
  const around = form.closest("[data-drafts]");
  if (!around) return "";
  const fieldsOf = (/** @type {Element} */ other) => other.querySelector("[name]")?.getAttribute("name");
  const alike = [...around.querySelectorAll("form")].filter((other) => fieldsOf(other) === fieldsOf(form));
  return [around.getAttribute("data-drafts"), fieldsOf(form), alike.indexOf(form)].join(" ");
}

/** @param {string | undefined} given the draft's name. With one, numbers count as typed text does */
export function useTyped(given) {
  const element = useRef(/** @type {HTMLFormElement | null} */ (null));
  const own = useRef({ name: "", sending: false, changes: /** @type {Map<Control, Change>} */ (new Map()) }).current;
  const [restored, setRestored] = useState(false);

  // A lone number in a quick dialog, such as a count of turns, is not worth a question.
  const isText = (/** @type {Control} */ { type }) => type === "text" || type === "textarea" || type === "url" || (type === "number" && !!given);
  const changed = () => [...own.changes].filter(([field, { settled }]) => field.isConnected && held(field) !== settled);
  const unsaved = () => changed().some(([field]) => isText(field) && held(field) && held(field) !== stored(field));

  function keep() {
    const named = changed().filter(([field]) => field.name);
    const fields = named.map(([field, { base }]) => [field.name, { base, value: field.type === "checkbox" ? field.checked : field.value }]);
    if (own.name) keepDraft(own.name, fields.length && unsaved() ? Object.fromEntries(fields) : null);
  }
  function discard() {
    own.changes.clear();
    keep();
    setRestored(false);
  }
  /** @param {Event} event */
  function onTyping({ type, target }) {
    const field = /** @type {Control} */ (target);
    if (NEVER_KEPT.includes(field.type)) return;
    if (!own.changes.has(field)) own.changes.set(field, { base: stored(field), settled: type === "beforeinput" ? held(field) : stored(field) });
    if (type === "input") keep();
  }

  /** @param {HTMLFormElement} form */
  function restore(form) {
    const kept = (own.name && recallDraft(own.name)) || {};
    const fields = /** @type {Control[]} */ ([...form.querySelectorAll("[name]")]).filter(({ name }) => Object.hasOwn(kept, name));
    for (const field of fields) {
      const { base, value } = kept[field.name];
      own.changes.set(field, { base, settled: held(field) });
      Object.assign(field, field.type === "checkbox" ? { checked: value } : { value });
    }
    for (const field of fields) field.dispatchEvent(new Event("input", { bubbles: true }));
    setRestored(unsaved());
  }
  useLayoutEffect(() => {
    const form = /** @type {HTMLFormElement} */ (element.current);
    own.name = given ?? nameInDialog(form);
    restore(form);
    // A form that goes while it is being sent was closed by the hub's yes.
    return () => void (own.sending && own.name && keepDraft(own.name, null));
  }, []);
  useGuard({ element, unsaved, discard });

  /** @param {() => Promise<unknown>} send resolves to something truthy when the hub took the form */
  async function sending(send) {
    const fields = [...own.changes].filter(([field]) => field.isConnected);
    const overtaken = fields.filter(([field, { base, settled }]) => isText(field) && ![base, settled, held(field)].includes(stored(field)));
    if (!overtaken.every(([field]) => mayReplace(labelOf(field), stored(field)))) return null;
    const sent = fields.map(([field]) => held(field));
    own.sending = true;
    const taken = await send().finally(() => setTimeout(() => (own.sending = false)));
    if (taken) {
      fields.forEach(([field], at) => own.changes.set(field, { base: stored(field), settled: sent[at] }));
      keep();
      setRestored(false);
    }
    return taken;
  }
  return { restored, sending, attributes: { ref: element, onBeforeInput: onTyping, onInput: onTyping, onReset: discard } };
}
