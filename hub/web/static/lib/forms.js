// Forms that keep what was typed until the hub has taken it.
import { RestoredNote } from "./drafts.js";
import { useTyped } from "./typed.js";
import { html, useRef } from "./ui.js";

/**
 * Wraps an action so that a second tap does nothing while the first is on its way.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Promise<unknown>} action
 * @returns {(...given: Arguments) => Promise<void>}
 */
export function useOnce(action) {
  const busy = useRef(false);
  return async (...given) => {
    if (busy.current) return;
    busy.current = true;
    try {
      await action(...given);
    } finally {
      busy.current = false;
    }
  };
}

/**
 * The values of a form's named fields: a number field's as a number or null, a checkbox's as a boolean.
 * @param {HTMLFormElement} form
 * @returns {Record<string, any>}
 */
export function valuesOf(form) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
  return Object.fromEntries(
    fields
      .filter((field) => field.type !== "radio" || field.checked)
      .map(({ name, type, value, checked }) => {
        if (type === "checkbox") return [name, checked];
        return [name, type === "number" ? (value === "" ? null : Number(value)) : value];
      }),
  );
}

/**
 * `onSend` resolves to something truthy when the hub took the values; the form is then cleared, unless `keep`.
 * What is typed outlives a reload if the form is in a dialog, or has a `draft` name. Key the form by that name.
 * @param {{ onSend: (values: Record<string, any>) => Promise<unknown>, keep?: boolean, draft?: string, class?: string,
 *   children: unknown }} props
 */
export function Form({ onSend, keep, draft, class: look = "stack", children }) {
  const { restored, sending, attributes } = useTyped(draft);
  const submit = useOnce(async (/** @type {HTMLFormElement} */ form) => {
    if ((await sending(async () => onSend(valuesOf(form)))) && !keep) form.reset();
  });
  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  function onSubmit(event) {
    event.preventDefault();
    submit(event.currentTarget);
  }
  // A form of one row has no room for the note, and what it holds is plain to see.
  const note = restored && look.includes("stack") && html`<${RestoredNote} onDiscard=${() => attributes.ref.current?.reset()} />`;
  return html`<form class=${look} onSubmit=${onSubmit} autocomplete="off" ...${attributes}>${note}${children}</form>`;
}

/** @param {{ label: string, value?: string | number | null } & Record<string, unknown>} props */
export function Field({ label, value, ...input }) {
  return html`<label class="field"><span>${label}</span><input defaultValue=${value ?? ""} ...${input} /></label>`;
}

/** @param {{ label: string, min?: number } & Record<string, unknown>} props */
export function NumberField({ min = 0, ...field }) {
  // A phone's digits-only keyboard has no minus sign.
  const limits = min < 0 ? { min, max: 999 } : { min, max: 9999, inputmode: "numeric" };
  return html`<${Field} type="number" ...${limits} ...${field} />`;
}

/** @param {{ label: string } & Record<string, unknown>} props */
export function Check({ label, ...input }) {
  return html`<label class="check"><input type="checkbox" ...${input} /><span>${label}</span></label>`;
}
