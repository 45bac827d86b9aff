// The parts of the sheet form that are lists: classes, attacks, spells, features and gear.
import { signed } from "../../../lib/creatures.js";
import { html } from "../../../lib/ui.js";
import { dice, t, term } from "../../../lib/words.js";
import { ABILITIES, damageTypes } from "../combat/choices.js";
import { Dice, EntryName, inner, isAmong, Pick, Prose, Rows, Toggle, Whole } from "./fields.js";

/** @import { Editing } from "./fields.js" */
/** @typedef {Editing & { names: Record<string, string[]> }} Part */

const SLOT_LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const COINS = ["pp", "gp", "ep", "sp", "cp"];
const abilities = (none = "–") => [["", none], ...Object.entries(ABILITIES).map(([id, short]) => [id, t(short)])];
const DamageType = (/** @type {Editing} */ row) => html`<${Pick} ...${row} name="damage_type" label=${t("Type")} named=${[["", "–"], ...damageTypes()]} />`;

/** @param {Part} props */
export function Classes({ of, set, names }) {
  /** @type {any[]} */
  const rows = of.classes;
  const setRows = (/** @type {any[]} */ classes) => set({ ...of, classes });
  return html`${rows.map((row, at) => {
      const editing = { of: row, set: (/** @type {any} */ changed) => setRows(rows.map((each, other) => (other === at ? changed : each))) };
      const subclasses = names[`subclasses.${row.name?.trim().toLowerCase()}`];
      const unknown = names.classes && row.name && !row.entry && !names.classes.some((name) => name.toLowerCase().startsWith(row.name.trim().toLowerCase()));
      const ownSubclass = row.subclass?.name && !row.subclass.entry && !isAmong(subclasses, row.subclass.name);
      return html`<div key=${at} class="stack career" role="group" aria-label=${t("Class {number}", { number: at + 1 })}>
        <div class="row ends">
          <${EntryName} ...${editing} label=${t("Class")} list="names-classes" required />
          <div class="narrow"><${Whole} ...${editing} name="level" label=${t("Level")} min=${1} max="20" required /></div>
          ${rows.length > 1 && html`<button type="button" class="quiet square" aria-label=${t("Remove {name}", { name: row.name ?? "" })} onClick=${() => setRows(rows.filter((each) => each !== row))}>✕</button>`}
        </div>
        <div class="row ends">
          <${EntryName} ...${inner(editing, "subclass")} label=${t("Subclass")} list=${subclasses && `names-subclasses.${row.name.trim().toLowerCase()}`} />
          ${unknown && html`<div class="narrow"><${Pick} ...${editing} name="hit_die" label=${t("Hit die")} read=${Number} named=${[["", "–"], ...[6, 8, 10, 12].map((die) => [String(die), dice(`d${die}`)])]} /></div>`}
          ${(unknown || ownSubclass) && html`<div class="narrow"><${Pick} ...${editing} name="casting" label=${t("Casts by")} named=${abilities()} /></div>`}
        </div>
      </div>`;
    })}
    <button type="button" class="small" onClick=${() => setRows([...rows, { level: 1 }])}>${t("Add a class")}</button>`;
}

/** @param {Part} props */
export const Attacks = ({ names, ...sheet }) =>
  html`<${Rows} ...${sheet} name="attacks" label=${t("Add an attack")} list="names-weapons" known=${names.weapons} opens=${() => true}
    brief=${(/** @type {any} */ row) => [typeof row.bonus === "number" && signed(row.bonus), row.damage]}
    details=${(/** @type {Editing} */ row) => html`<div class="row ends">
      <div class="narrow"><${Whole} ...${row} name="bonus" label=${t("To hit")} min=${-99} max="99" /></div>
      <${Dice} ...${row} name="damage" label=${t("Damage")} /><${DamageType} ...${row} />
    </div>
    ${isAmong(names.weapons, row.of.name.replace(/\+ ?\d/, "")) ? html`<small class="muted">${t("Left blank, the numbers follow from the rules.")}</small>` : html`<div class="chips"><${Toggle} ...${row} name="ranged" label=${t("Ranged")} /></div>`}`} />`;

/** @param {Part} props */
export function Spells({ names, ...sheet }) {
  const isOwn = (/** @type {any} */ row) => !row.entry && !isAmong(names.spells, row.name);
  const ways = [["prepared", t("Ready to cast")], ["known", t("Not prepared")], ["always", t("Always prepared")], ["daily", t("Once a day")], ["at_will", t("At will")], ["ritual", t("Only as a ritual")]];
  const slots = { of: Object.fromEntries(SLOT_LEVELS.map((level) => [level, sheet.of.slots?.[level - 1] || null])) };
  /** @param {Record<number, number | null>} counts */
  const setSlots = (counts) => sheet.set({ ...sheet.of, slots: SLOT_LEVELS.some((level) => counts[level]) ? SLOT_LEVELS.map((level) => counts[level] ?? 0) : null });
  /** @param {Editing} row */
  const details = (row) => html`<div class="row ends">
      <${Pick} ...${row} name="how" label=${t("How it is cast")} named=${ways} />
      ${isOwn(row.of) && html`<div class="narrow"><${Whole} ...${row} name="level" label=${t("Level")} max="9" /></div>`}
    </div>
    ${isOwn(row.of) &&
    html`<div class="row ends">
        <${Pick} ...${row} name="attack" label=${t("Attack roll")} named=${[["", "–"], ["ranged", t("Ranged")], ["melee", t("Melee")]]} />
        <${Pick} ...${row} name="save" label=${t("Saving throw")} named=${abilities()} />
      </div>
      <div class="row ends"><${Dice} ...${row} name="damage" label=${t("Damage")} /><${DamageType} ...${row} /><${Dice} ...${row} name="healing" label=${t("Healing")} /></div>
      <div class="chips"><${Toggle} ...${row} name="half" label=${t("Half on a save")} /><${Toggle} ...${row} name="concentration" label=${t("Concentration")} /></div>
      <${Prose} ...${row} name="description" label=${t("What it does")} />`}`;
  return html`<${Rows} ...${sheet} name="spells" label=${t("Add spells, with commas between them")} list="names-spells" known=${names.spells} opens=${isOwn}
      brief=${(/** @type {any} */ row) => [ways.find(([way]) => way === row.how && way !== "prepared")?.[1], isOwn(row) && t("in no pack")]} details=${details} />
    <small class="muted">${t("Slots of each level. Left blank, they follow from the classes.")}</small>
    <div class="boxes five">${SLOT_LEVELS.map((level) => html`<${Whole} ...${slots} set=${setSlots} name=${level} label=${t("Level {level}", { level })} max="99" />`)}</div>`;
}

/** @param {Part} props */
export function Features({ names, ...sheet }) {
  const isOwn = (/** @type {any} */ row) => !row.entry && !isAmong(names.features, row.name);
  /** @param {Editing} row */
  const details = (row) => html`<div class="row ends">
      <div class="narrow"><${Whole} ...${row} name="uses" label=${t("Uses")} min=${1} max="999" /></div>
      <${Pick} ...${row} name="rest" label=${t("Back after")} named=${[["long", t("Long rest")], ["short", t("Short rest")]]} />
      <${Dice} ...${row} name="dice" label=${t("Dice")} />
    </div>
    <${Prose} ...${row} name="description" label=${t("What it does")} />`;
  return html`<small class="muted">${t("What the classes and species give comes by itself.")}</small>
    <${Rows} ...${sheet} name="features" label=${t("Add a feat, a style, an invocation or a counter")} list="names-features" known=${names.features} opens=${isOwn}
      brief=${(/** @type {any} */ row) => [row.uses && `×${row.uses}`, row.dice]} details=${details} />`;
}

/** @param {Part} props */
export const Gear = ({ names, ...sheet }) =>
  html`<small class="muted">${t("Armour is worn and weapons are held. Tap a thing to put it away, count it or attune to it.")}</small>
    <${Rows} ...${sheet} name="items" label=${t("Add gear, with commas between them")} list="names-items" known=${names.items} fresh=${(/** @type {string} */ name) => ({ equipped: true, attuned: isAmong(names.attuning, name) })} opens=${() => false}
      brief=${(/** @type {any} */ row) => [row.count > 1 && `×${row.count}`, !row.equipped && t("put away"), row.attuned && t("attuned")]}
      details=${(/** @type {Editing} */ row) => html`<div class="row ends">
        <div class="narrow"><${Whole} ...${row} name="count" label=${t("How many")} min=${1} max="9999" placeholder="1" /></div>
        <${Toggle} ...${row} name="equipped" label=${t("Worn or held")} /><${Toggle} ...${row} name="attuned" label=${t("Attuned")} />
      </div>`} />
    <div class="boxes five">${COINS.map((coin) => html`<${Whole} ...${inner(sheet, "coins")} name=${coin} label=${term("treasure", coin)} max="9999999" />`)}</div>`;
