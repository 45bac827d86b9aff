// The fields that these forms have beyond the rulebook editor's, and the controls that draw them.
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { dice as inLanguage, t, undiced } from "../lib/words.js";
import { at, Group, Whole } from "../packs/controls.js";
import { ABILITIES } from "../packs/terms.js";
import { valueAt, withValue } from "../rulebooks/data/editor/changes.js";
import { number, of, pick } from "../rulebooks/data/editor/describing.js";
import { Options } from "../rulebooks/data/editor/fields.js";
import { canGrow, readCount, readDice, writeCount, writeDice } from "./dice.js";
import { labelOf, orNone, pairs, worded } from "./names.js";

/** @import { Spot } from "../packs/types.js" */
/** @import { Doc, Field, Preset } from "./types.js" */
/** @typedef {{ field: Field, among: string[][], spot: Spot }} Drawn */
/** @typedef {{ currentTarget: HTMLInputElement }} Typed */

const OTHER = "…";
const AS_TYPED = { autocapitalize: "off", autocorrect: "off", spellcheck: false };

/** @param {{ label: string, value: string, among: string[][], onPick: (id: string) => void }} props */
const Select = ({ label, value, among, onPick }) =>
  html`<label class="field"><span>${label}</span><select value=${value} onChange=${(/** @type {Typed} */ event) => onPick(event.currentTarget.value)}><${Options} among=${among} /></select></label>`;

/** One of the usual answers, or else whatever is typed. @param {Drawn} props */
function Either({ field, among, spot }) {
  const [asked, setAsked] = useState(false);
  const value = String(spot.value ?? field.usual ?? "");
  const typing = asked || !among.some(([id]) => id === value);
  /** @param {string} id */
  function onPick(id) {
    setAsked(id === OTHER);
    if (id !== OTHER) spot.set(id || undefined);
  }
  const onInput = (/** @type {Typed} */ event) => (setAsked(true), spot.set(event.currentTarget.value));
  return html`<${Select} label=${field.label} value=${typing ? OTHER : value} among=${[...among, [OTHER, t("Something else…"), t("Typed")]]} onPick=${onPick} />
    ${typing && html`<input aria-label=${t("{label}, typed", field)} placeholder=${field.hint} defaultValue=${value} onInput=${onInput} ...${AS_TYPED} />`}`;
}

/** @param {Drawn} props */
function Several({ field, among, spot }) {
  /** @type {string[]} */
  const ids = spot.value ?? [];
  return html`<${Select} key=${ids.length} label=${field.label} value="" among=${orNone(among.filter(([id]) => !ids.includes(id)), (!ids.length && field.hint) || t("Add…"))} onPick=${(/** @type {string} */ id) => id && spot.set([...ids, id])} />
    <div class="chips" hidden=${!ids.length}>
      ${ids.map((id) => html`<button class="small" aria-label=${t("Remove {name}", { name: labelOf(among, id) })} onClick=${() => spot.set(ids.filter((other) => other !== id))}>${labelOf(among, id)} ✕</button>`)}
    </div>`;
}

/** @param {number | null | undefined} level of the spell, if it is one */
export const growths = (level) => pairs({ "": t("Does not grow"), ...(level ? { 1: t("+1 per slot level"), 2: t("+2 per slot level"), 3: t("+3 per slot level") } : { tiers: t("+1 at levels 5, 11, 17") }) });

/** Its parts are held here, so that dice which are half typed keep their growth. It is given a spell's level, or null where nothing grows. @param {Drawn} props */
function Dice({ field, among, spot }) {
  const [written, level] = [spot.value ?? "", field.given ?? 0];
  const [typed, setTyped] = useState(() => readDice(written, level));
  const said = writeDice(typed, level) === written ? typed : readDice(written, level);
  /** @param {Partial<typeof said>} part */
  function change(part) {
    setTyped({ ...said, ...part });
    spot.set(writeDice({ ...said, ...part }, level));
  }
  const holding = (/** @type {string[][]} */ offered, /** @type {string} */ id) => (offered.some(([one]) => one === id) ? offered : [...offered, [id, id]]);
  const plain = !said.dice.includes("{");
  return html`<div class="rb-form">
    <label class="field ${plain && among.length ? "half" : ""}">
      <span>${field.label}</span>
      <input placeholder=${inLanguage("2d6+3")} value=${plain ? inLanguage(said.dice) : said.dice} onInput=${(/** @type {Typed} */ event) => change({ dice: undiced(event.currentTarget.value) })} ...${AS_TYPED} />
    </label>
    ${(among.length > 0 || said.plus) && html`<div class=${plain ? "half" : ""}><${Select} label=${t("Plus")} value=${said.plus} among=${holding(orNone(among, t("Nothing")), said.plus)} onPick=${(/** @type {string} */ plus) => change({ plus })} /></div>`}
    ${(said.growth || (field.given !== null && canGrow(said.dice))) && html`<${Select} label=${t("More dice")} value=${said.growth} among=${holding(growths(field.given), said.growth)} onPick=${(/** @type {string} */ growth) => change({ growth })} />`}
  </div>`;
}

/** @param {Drawn} props */
function Scores({ field, spot }) {
  const kept = { value: spot.value, set: (/** @type {Doc | undefined} */ now) => spot.set(now ?? {}) };
  return html`<${Group} title=${field.label}>${worded(ABILITIES).map(([id, label]) => html`<${Whole} label=${label} spot=${at(kept, id)} ...${field.given} />`)}<//>`;
}

/** Laid out while nothing has been added, and after that behind a button. @param {Drawn} props */
function Presets({ field, spot }) {
  const [open, setOpen] = useState(false);
  const [added, setAdded] = useState(0);
  const end = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => void (added && end.current?.scrollIntoView({ block: "end" })), [added]);
  /** @type {{ presets: Preset[], bare: boolean }} */
  const { presets, bare } = field.given;
  const laid = bare && !added;
  const add = (/** @type {Preset} */ preset) => () => (spot.set(preset), setOpen(false), setAdded(added + 1));
  const chips = (/** @type {string} */ heading) =>
    html`<div class="field" role="group" aria-label=${heading}>
      <span>${heading}</span>
      <div class="chips">${presets.filter((one) => one.heading === heading).map((one) => html`<button class="small" onClick=${add(one)}>${one.title}</button>`)}</div>
    </div>`;
  return html`<div class="stack presets" ref=${end}>
    ${!laid && html`<button class="primary" aria-expanded=${open} onClick=${() => setOpen(!open)}>${field.label}</button>`}
    ${(laid || open) && [...new Set(presets.map(({ heading }) => heading))].map(chips)}
  </div>`;
}

/** @type {(draw: Function) => (key: string, label: string, among: string[][], more?: Partial<Field>) => Field} */
const drawn = (draw) => (key, label, among, more) => of("drawn")(key, label, { draw, among: () => among, ...more });
export const [either, several, diceOf] = [Either, Several, Dice].map(drawn);
/** @type {(key: string, label: string, among: string[][], more?: Partial<Field>) => Field} */
export const oneOf = (key, label, among, more) => pick(key, label, { among: () => among, ...more });
/** @type {(key: string, label: string, among: string[][], more?: Partial<Field>) => Field} */
export const someOf = (key, label, among, more) => of("picks")(key, label, { among: () => among, ...more });
/** @type {(key: string, label: string, limits: Doc, more?: Partial<Field>) => Field} */
export const scores = (key, label, limits, more) => of("drawn")(key, label, { draw: Scores, given: limits, ...more });
/** @type {(key: string, fields: Field[]) => Field} */
export const group = (key, fields) => of("group")(key, t("More about how it plays"), { fields });
/** @param {string} label @param {Preset[]} presets @param {boolean} bare */
export const adder = (label, presets, bare) => of("drawn")("+", label, { draw: Presets, given: { presets, bare }, write: (holder, preset) => preset.add(holder) });

/** @param {Doc} holder @param {string} key dots lead further in @param {unknown} value */
export const put = (holder, key, value) => withValue(holder, key.split("."), value);
/** @param {Doc} holder @param {string} key @param {unknown} item */
export const appended = (holder, key, item) => put(holder, key, [...(valueAt(holder, key.split(".")) ?? []), item]);
/** What a closed row or a sheet says. @param {unknown[]} parts */
export const dotted = (parts) => parts.filter(Boolean).join(" · ");

/** Picked as text, and kept as a number. @type {typeof oneOf} */
export const numberOf = (key, label, among, more) =>
  oneOf(key, label, among, { half: true, write: (holder, picked) => put(holder, key, picked === "" ? undefined : Number(picked)), ...more });

/** Typed in gold pieces, and kept in copper. @param {string} key @param {string} label @param {Partial<Field>} [more] */
export const gold = (key, label, more) =>
  number(key, label, { read: (holder) => holder[key] && holder[key] / 100, write: (holder, typed) => put(holder, key, typed && Math.round(typed * 100)), ...more });

/** A count of targets or rays, and how it grows. @param {string} key @param {string} label @param {number | null | undefined} level @param {Doc} holder @param {Partial<Field>} [more] */
export function growing(key, label, level, holder, more) {
  const written = valueAt(holder, key.split("."));
  const said = written === null ? null : readCount(written ?? "1", level ?? 0);
  /** @param {string} count */
  const write = (count, growth = said?.growth ?? "") => put(holder, key, count === "any" ? null : /^\d+$/.test(count) ? writeCount(count, growth, level ?? 0) : count || undefined);
  const counts = [..."123456"].map((count) => [count, count]).concat(more?.given ?? []);
  return [
    either(key, label, counts, { half: true, ...more, read: () => (written === null ? "any" : (said?.count ?? written)), write: (_, count) => write(count) }),
    oneOf(`${key} growth`, t("And more"), growths(level), { half: true, ...more, when: (one) => said && level !== null && (more?.when?.(one) ?? true), read: () => said?.growth, write: (_, growth) => write(`${said?.count}`, growth) }),
  ];
}
