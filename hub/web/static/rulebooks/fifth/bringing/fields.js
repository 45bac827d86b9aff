// The controls of the sheet form. Each shows one member of an object, and hands back the object with that changed.
import { html } from "../../../lib/ui.js";
import { t } from "../../../lib/words.js";
import { Select } from "../combat/choices.js";

/** @typedef {{ of: Record<string, any>, set: (changed: any) => void }} Editing */
/** @typedef {Editing & { name: string, label: string } & Record<string, any>} Member */
/** @typedef {{ currentTarget: HTMLInputElement }} Typed */

/** @param {Member} props */
export const Text = ({ of, set, name, label, ...input }) =>
  html`<label class="field"><span>${label}</span>
    <input maxlength="60" value=${of[name] ?? ""} onInput=${(/** @type {Typed} */ { currentTarget }) => set({ ...of, [name]: currentTarget.value })} ...${input} />
  </label>`;

/** @param {Member} props */
export function Whole({ of, set, name, label, min = 0, ...input }) {
  /** @param {Typed} event */
  function onInput({ currentTarget: { value, validity } }) {
    if (!validity.badInput) set({ ...of, [name]: value === "" ? null : Number(value) }); // a lone minus is on its way to a number
  }
  return html`<label class="field"><span>${label}</span>
    <input type="number" inputmode=${min < 0 ? null : "numeric"} min=${min} value=${of[name] ?? ""} onInput=${onInput} ...${input} />
  </label>`;
}

/** @param {Member} props */
export const Dice = (props) => html`<${Text} pattern=" *([0-9]+ *[dD] *[0-9]+( *[+\\-] *[0-9]+)?|[0-9]+) *" placeholder="1d8+3" title=${t("Dice such as 2d6+3")} autocapitalize="off" ...${props} />`;

/** @param {Member} props */
export const Prose = ({ of, set, name, label }) =>
  html`<label class="field"><span>${label}</span>
    <textarea rows="2" maxlength="12000" value=${of[name] ?? ""} onInput=${(/** @type {Typed} */ { currentTarget }) => set({ ...of, [name]: currentTarget.value })}></textarea>
  </label>`;

/** `named` are its options, as [value, text]. @param {Member} props */
export const Pick = ({ of, set, name, label, named, read = String }) =>
  html`<${Select} label=${label} named=${named} value=${String(of[name] ?? named[0][0])} onPick=${(/** @type {string} */ value) => set({ ...of, [name]: value ? read(value) : null })} />`;

/** @param {Member} props */
export const Toggle = ({ of, set, name, label }) =>
  html`<button type="button" class="small" aria-pressed=${!!of[name]} onClick=${() => set({ ...of, [name]: !of[name] })}>${label}</button>`;

/** A list of words, typed with commas between them. @param {Member} props */
export const Words = ({ of, set, name, label }) =>
  html`<${Text} of=${{ words: (of[name] ?? []).join(",").replace(/,(?=\S)/g, ", ") }} name="words" label=${label} maxlength="2000"
    set=${(/** @type {any} */ { words }) => set({ ...of, [name]: words.split(",") })} />`;

/** An object in an object, to edit as one of its own. @param {Editing} outer @param {string} name @returns {Editing} */
export const inner = ({ of, set }, name) => ({ of: of[name] ?? {}, set: (changed) => set({ ...of, [name]: changed }) });

/** A name that is typed over is no longer the entry that it was. @param {Editing & { label: string } & Record<string, any>} props */
export const EntryName = ({ of, set, ...text }) =>
  html`<${Text} of=${of} name="name" set=${(/** @type {any} */ changed) => set({ ...changed, entry: null, description: null })} ...${text} />`;

/** @param {string[] | undefined} names @param {string | undefined} name */
export const isAmong = (names, name) => !!names?.some((each) => each.toLowerCase() === name?.trim().toLowerCase());

/**
 * A list that is filled by typing names, several at once with commas. A row opens for its details.
 * @param {Member & { list: string, known?: string[], fresh?: (name: string) => object, opens: (row: any) => boolean, brief: (row: any) => unknown[], details: (row: Editing) => unknown }} props
 */
export function Rows({ of, set, name, label, list, known, fresh, opens, brief, details }) {
  /** @type {any[]} */
  const rows = of[name] ?? [];
  const setRows = (/** @type {any[]} */ changed) => set({ ...of, [name]: changed });
  /** @param {Typed} event */
  function add({ currentTarget: input }) {
    const names = isAmong(known, input.value) ? [input.value] : input.value.split(/[,;](?![^(]*\))/);
    const added = names.map((each) => ({ name: each.trim() })).filter((row) => row.name);
    input.value = "";
    if (added.length) setRows([...rows, ...added.map((row) => ({ ...fresh?.(row.name), ...row, _open: opens(row) }))]);
  }
  const onKeyDown = (/** @type {KeyboardEvent & Typed} */ event) => event.key === "Enter" && (event.preventDefault(), add(event));
  return html`<ul class="copied-rows">
      ${rows.map((row, at) => {
        const editing = { of: row, set: (/** @type {any} */ changed) => setRows(rows.map((each, other) => (other === at ? changed : each))) };
        return html`<li key=${at}>
          <div class="row">
            <button type="button" class="grow" aria-expanded=${!!row._open} onClick=${() => editing.set({ ...row, _open: !row._open })}>
              ${row.name} <small class="muted">${brief(row).filter(Boolean).join(" · ")}</small>
            </button>
            <button type="button" class="quiet square" aria-label=${t("Remove {name}", { name: row.name })} onClick=${() => setRows(rows.filter((_, other) => other !== at))}>✕</button>
          </div>
          ${row._open && html`<div class="stack" role="group" aria-label=${row.name}>${details(editing)}</div>`}
        </li>`;
      })}
    </ul>
    <label class="field"><span>${label}</span><input list=${list} enterkeyhint="done" onChange=${add} onKeyDown=${onKeyDown} /></label>`;
}
