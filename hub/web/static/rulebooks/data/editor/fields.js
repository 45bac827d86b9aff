// Draws the fields that a form lists, each with the hub's faults beside it.
import { html, useRef, useState } from "../../../lib/ui.js";
import { t } from "../../../lib/words.js";
import { idFor, idsIn, valueAt, withoutMentions, withValue } from "./changes.js";

/** @import { Doc, Path } from "./changes.js" */
/** @import { Field, List } from "./describing.js" */
/** @typedef {{ place: string, cause: string }} Fault */
/** @typedef {{ doc: Doc, change: (doc: Doc) => void, faults: Fault[], reserved: string[] }} Editing */
/** @typedef {{ editing: Editing, path: Path, field: Field }} Placed */

/** @param {Fault[]} faults @param {Path} path */
export const faultsUnder = (faults, path) => faults.filter(({ place }) => `${place}.`.startsWith(`${path.join(".")}.`));
/** @param {Path} path @param {Field} field */
export const pathOf = (path, field) => [...path, ...field.key.split(".").map((key) => (/^\d+$/.test(key) ? Number(key) : key))];

/** @param {{ faults: Fault[], placed?: boolean }} props */
export const Faults = ({ faults, placed }) => faults.map(({ place, cause }) => html`<small class="warning capital block rb-fault" role="alert">${placed && place ? `${place}: ${cause}` : cause}</small>`);

/** An object that is left with no members goes too, since `save: {}` is not the same as no save. @param {Placed} placed @param {unknown} value */
function set({ editing: { doc, change }, path, field }, value) {
  const holder = path.slice(0, -field.key.split(".").length);
  if (field.write) return change(withValue(doc, holder, field.write(valueAt(doc, holder) ?? {}, value)));
  let changed = withValue(doc, path, value === "" || value === field.usual ? undefined : value);
  const around = path.slice(0, -1);
  if (field.key.includes(".") && !Object.keys(valueAt(changed, around)).length) changed = withValue(changed, around, undefined);
  change(changed);
}

/** While it has the focus it shows what was typed, which may not be a whole value yet. @param {Placed & { shown: string, read: (typed: string) => unknown }} props */
function Typed({ shown, read, ...placed }) {
  const { field, editing, path } = placed;
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  /** @param {{ currentTarget: HTMLInputElement }} event */
  function onInput({ currentTarget: { value } }) {
    setTyped(value);
    set(placed, value.trim() ? read(value) : undefined);
  }
  const code = field.kind === "code" ? { class: "rb-code", autocapitalize: "off", autocorrect: "off", spellcheck: false } : {};
  const more = { ...code, placeholder: field.hint ?? field.usual, "aria-invalid": faultsUnder(editing.faults, path).length > 0, onInput, onBlur: () => setTyped(null) };
  return html`<label class="field">
    <span>${field.label}</span>
    ${field.kind === "long" ? html`<textarea rows=${field.rows ?? 4} value=${typed ?? shown} ...${more}></textarea>` : html`<input type=${field.kind === "number" ? "number" : "text"} value=${typed ?? shown} ...${more} />`}
  </label>`;
}

const listed = (/** @type {string} */ typed) => typed.split(/[,;\n]/).map((word) => word.trim()).filter(Boolean);

/** Those that share a heading go under it. @param {{ among: string[][] }} props */
export function Options({ among }) {
  const under = (/** @type {string | undefined} */ heading) => among.filter((one) => one[2] === heading).map(([id, label]) => html`<option key=${id} value=${id}>${label}</option>`);
  return [...new Set(among.map((one) => one[2]))].map((heading) => (heading ? html`<optgroup label=${heading}>${under(heading)}</optgroup>` : under(heading)));
}

/** @param {Placed & { entry: Doc }} props */
function Input({ entry, ...placed }) {
  const { editing, path, field } = placed;
  const value = field.read ? field.read(entry) : (valueAt(editing.doc, path) ?? undefined);
  const among = field.among?.(editing.doc, entry) ?? [];
  /** A file may hold what the editor does not offer. @param {string[]} values */
  const alsoHolding = (values) => [...among, ...values.filter((one) => !among.some(([id]) => id === one)).map((one) => [one, one])];
  switch (field.kind) {
    case "list":
      return html`<${Entries} ...${placed} />`;
    case "group":
      return html`<${Fields} editing=${editing} path=${path} fields=${field.fields} more=${field.label} />`;
    case "drawn":
      return html`<${field.draw} field=${field} among=${among} spot=${{ value, set: (/** @type {unknown} */ now) => set(placed, now) }} />`;
    case "check":
      return html`<label class="check">
        <input type="checkbox" checked=${value ?? field.usual ?? false} onChange=${(/** @type {any} */ { currentTarget: { checked } }) => set(placed, checked === !!field.usual ? undefined : checked)} />
        <span>${field.label}</span>
      </label>`;
    case "pick":
      return html`<label class="field">
        <span>${field.label}</span>
        <select value=${value ?? field.usual ?? ""} onChange=${(/** @type {any} */ event) => set(placed, event.currentTarget.value)}>
          <${Options} among=${alsoHolding(value ? [String(value)] : [])} />
        </select>
      </label>`;
    case "picks": {
      const picked = [value ?? []].flat();
      const toggle = (/** @type {string} */ id) => () => set(placed, picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id]);
      return html`<div class="field" role="group" aria-label=${field.label}>
        <span>${field.label}</span>
        <div class="chips">${alsoHolding(picked).map(([id, label]) => html`<button key=${id} class="small" aria-pressed=${picked.includes(id)} onClick=${toggle(id)}>${label}</button>`)}</div>
      </div>`;
    }
    case "amounts":
      return alsoHolding(Object.keys(value ?? {})).map(
        ([id, label]) => html`<${Typed} key=${id} editing=${editing} path=${[...path, id]} field=${{ key: id, kind: "code", label: t("It costs {label}", { label }), hint: "0" }} shown=${value?.[id] ?? ""} read=${String} />`,
      );
    case "words":
      return html`<${Typed} ...${placed} shown=${(value ?? []).join(", ")} read=${(/** @type {string} */ typed) => listed(typed).map((word) => (field.key === "clocks" && /^\d+$/.test(word) ? Number(word) : word))} />`;
    default:
      return html`<${Typed} ...${placed} shown=${value ?? ""} read=${field.kind === "number" ? Number : String} />`;
  }
}

/** One entry's fields, and last its faults that belong to none of them. @param {{ editing: Editing, path: Path, fields: Field[], more?: string }} props */
export function Fields({ editing, path, fields: described, more }) {
  // A field that has been typed in stays where it is, though having a value may make it less rare.
  const typedIn = useRef(/** @type {Record<string, boolean | undefined>} */ ({})).current;
  const fields = described.map((field) => (field.key in typedIn ? { ...field, rare: typedIn[field.key] } : field));
  const entry = valueAt(editing.doc, path) ?? {};
  const faultsOf = (/** @type {Field} */ field) => faultsUnder(editing.faults, pathOf(path, field));
  const shown = fields.filter((field) => (field.when ? field.when(entry) : true) || (field.kind !== "pick" && faultsOf(field).length));
  const drawn = (/** @type {Field} */ field) =>
    html`<div key=${field.key} class="rb-field is-${field.kind} ${field.half ? "half" : ""}" onInputCapture=${() => (typedIn[field.key] = field.rare)}>
      <${Input} editing=${editing} path=${pathOf(path, field)} field=${field} entry=${entry} />
      <${Faults} faults=${faultsOf(field).filter(({ place }) => !field.fields && (!field.list || place === pathOf(path, field).join(".")))} />
    </div>`;
  const rare = shown.filter((field) => field.rare);
  const others = path.length ? faultsUnder(editing.faults, path).filter((fault) => !shown.some((field) => faultsOf(field).includes(fault))) : [];
  return html`<div class="rb-form">
    ${shown.filter((field) => !field.rare).map(drawn)}
    ${rare.length > 0 && html`<${Fold} look="rb-more" faulty=${rare.some((field) => faultsOf(field).length)} summary=${more || t("More")}><div class="rb-form">${rare.map(drawn)}</div><//>`}
    <${Faults} faults=${others} placed=${others.some(({ place }) => place !== path.join("."))} />
  </div>`;
}

/** Its inside is drawn only while it is open. A fault opens it. @param {{ summary: unknown, look: string, faulty?: boolean, opened?: boolean, children: unknown }} props */
export function Fold({ summary, look, faulty = false, opened = false, children }) {
  const [[open, wasFaulty], setState] = useState([opened || faulty, faulty]);
  if (faulty !== wasFaulty) setState([open || faulty, faulty]);
  /** @param {Event} event */
  function toggle(event) {
    event.preventDefault();
    setState([!open, faulty]);
  }
  return html`<details class="${look} ${faulty ? "faulty" : ""}" open=${open}><summary onClick=${toggle}>${summary}</summary>${open && children}</details>`;
}

/** Several names can be typed at once. Where entries have a size, a number after a name gives it. @param {Placed & { list: List }} props */
function AddByName({ editing: { doc, change, reserved }, path, list }) {
  const [typed, setTyped] = useState("");
  /** @param {Event} event */
  function add(event) {
    event.preventDefault();
    const entries = [...(valueAt(doc, path) ?? [])];
    for (const words of listed(typed)) {
      const fresh = list.fresh?.(doc, entries) ?? {};
      const counted = ["size", "default"].find((field) => field in fresh); // what a number after the name sets
      const [, name, amount] = (counted && /^(.*\S)\s+(\d+)$/.exec(words)) || ["", words];
      const taken = [...(path[path.length - 1] === "outcomes" ? [] : [...reserved, ...idsIn(doc)]), ...entries.map(({ id }) => id)];
      entries.push({ ...(list.named === "label" && { id: idFor(name, taken) }), [String(list.named)]: name, ...fresh, ...(amount && (counted === "size" ? { size: amount } : { default: Number(amount) })) });
    }
    change(withValue(doc, path, entries));
    setTyped("");
  }
  // Leaving the field adds them too, so that what was typed is never left behind.
  return html`<form class="row" onSubmit=${add}>
    <input aria-label=${list.add} placeholder=${list.example ?? list.add} value=${typed} enterkeyhint="done" onInput=${(/** @type {any} */ event) => setTyped(event.currentTarget.value)} onBlur=${(/** @type {Event} */ event) => typed.trim() && add(event)} />
    <button class="primary" aria-label=${t("Add: {what}", { what: list.add })}>${t("Add")}</button>
  </form>`;
}

/** @param {Placed} placed */
function Entries(placed) {
  const { editing, path, field } = placed;
  const [list, { doc, change }] = [/** @type {List} */ (field.list), editing];
  /** @type {Doc[]} */
  const entries = valueAt(doc, path) ?? [];
  // Rows are told apart by their place, so all of them close when that changes.
  const [[shuffles, newest], setRows] = useState([0, -1]);
  const count = useRef(entries.length);
  const arrived = list.opens && entries.length === count.current + 1 ? count.current : -1;
  count.current = entries.length;
  /** @param {number} at */
  function remove(at) {
    const without = withValue(doc, [...path, at], undefined);
    change(path.length === 1 && entries[at].id ? withoutMentions(without, entries[at].id) : without);
    setRows([shuffles + 1, -1]);
  }
  /** @param {number} at */
  function moveUp(at) {
    change(withValue(withValue(doc, [...path, at], entries[at - 1]), [...path, at - 1], entries[at]));
    setRows([shuffles + 1, at - 1]);
  }
  function add() {
    change(withValue(doc, path, [...entries, list.fresh?.(doc, entries)]));
    setRows([shuffles, entries.length]);
  }
  const row = (/** @type {Doc} */ entry, /** @type {number} */ at) => {
    const [name, told] = [list.title?.(entry) ?? entry.label ?? entry.title ?? (list.named && entry.name), (list.told?.(entry, doc) ?? []).filter(Boolean).join(" · ")];
    const summary = html`${name && html`<b>${name}</b>`}<span class="clip ${name ? "muted" : ""}">${told}</span>`;
    return html`<${Fold} key="${shuffles} ${at}" look="rb-entry" summary=${summary} opened=${at === newest || at === arrived || list.unfolded?.(entry)} faulty=${faultsUnder(editing.faults, [...path, at]).length > 0}>
      <${Fields} editing=${editing} path=${[...path, at]} fields=${list.fields(entry)} />
      <div class="row rb-tools">
        ${at > 0 && html`<button class="quiet small" onClick=${() => moveUp(at)}>${t("Move up")}</button>`}
        <button class="danger small" onClick=${() => remove(at)}>${t("Remove")}</button>
      </div>
    <//>`;
  };
  if (!entries.length && !list.add && list.opens) return null;
  return html`<div class="rb-entries">
    ${field.label && html`<h3>${field.label}</h3>`} ${entries.map(row)}
    ${list.named ? html`<${AddByName} ...${placed} list=${list} />` : list.add && html`<button class="small" onClick=${add}>${list.add}</button>`}
  </div>`;
}
