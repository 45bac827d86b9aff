// A character to read, not to tap: the builder's preview and the printed sheet.
import { useStyle } from "../../../lib/addons.js";
import { signed } from "../../../lib/creatures.js";
import { html } from "../../../lib/ui.js";
import { dice, N, t, term } from "../../../lib/words.js";
import { Portrait } from "../builder/portrait.js";

/** @import { AttackView, SheetView } from "views/fifth.js" */
/** @typedef {{ name: string, ac?: number | null, max_hp?: number, sheet: SheetView }} Sheeted */

export const SHEET_STYLE = "/static/rulebooks/fifth/sheet/sheet.css";
/** @type {Record<string, string>} */
export const SHORT = { str: N("STR"), dex: N("DEX"), con: N("CON"), int: N("INT"), wis: N("WIS"), cha: N("CHA") };

/** The headline numbers that it has, each as its key in `why`, its label and its text. @param {Sheeted} creature @returns {[string, string, string | number][]} */
export function headlines({ ac, max_hp, sheet }) {
  const plus = (/** @type {number | null} */ bonus) => (bonus === null ? null : signed(bonus));
  /** @type {[string, string, any][]} */
  const all = [
    ["ac", t("Armour class"), ac],
    ["max_hp", t("Maximum hit points"), max_hp],
    ["speed", t("Speed"), sheet.speed],
    ["initiative", t("Initiative"), plus(sheet.initiative_bonus)],
    ["proficiency", t("Proficiency"), plus(sheet.proficiency)],
    ["passive_perception", t("Passive Perception"), sheet.passive_perception],
    ["spell_attack", t("Spell attack"), plus(sheet.spell_attack)],
    ["spell_dc", t("Spell save DC"), sheet.spell_dc],
  ];
  return all.filter(([, , value]) => value !== null && value !== undefined);
}

/** @param {Pick<AttackView, "damage">} attack */
export const damageOf = ({ damage }) => damage.map((part) => `${dice(part.dice)} ${term("damage", part.type)}`.trim()).join(" + ");

/** What it has that needs no number, as a label and a list. @param {SheetView} sheet @returns {[string, string[]][]} */
export function particulars(sheet) {
  const damage = (/** @type {string[]} */ types) => types.map((type) => term("damage", type));
  /** @type {[string, string[] | undefined][]} */
  const all = [
    [t("Resists"), damage(sheet.resist)],
    [t("Immune to"), [...damage(sheet.immune), ...sheet.condition_immunities.map((name) => term("condition", name))]],
    [t("Vulnerable to"), damage(sheet.vulnerable)],
    [t("Darkvision"), sheet.darkvision ? [t("{feet} ft", { feet: sheet.darkvision })] : []],
    [t("Languages"), sheet.languages],
    [t("Tools"), sheet.tools],
  ];
  return all.flatMap(([label, list]) => (list?.length ? [/** @type {[string, string[]]} */ ([label, list])] : []));
}

/** @param {{ lists: [string, string[]][] }} props */
export const Lists = ({ lists }) =>
  html`<dl class="particulars">${lists.map(([label, list]) => list.length > 0 && html`<div><dt>${label}</dt><dd>${list.join(", ")}</dd></div>`)}</dl>`;

/** @param {{ creature: Sheeted, children?: unknown }} props */
export function Identity({ creature: { name, sheet }, children }) {
  const classes = sheet.classes ?? [];
  const taken = classes.length > 1 ? classes.map(({ name, level }) => `${name} ${level}`).join(" / ") : sheet.class;
  const standing = t("Level {level} {species} {class}", { level: sheet.level, species: sheet.species, class: taken });
  const kind = [term("creature type", sheet.type), term("size", sheet.size)];
  return html`<div class="row identity">
    ${sheet.portrait && html`<${Portrait} portrait=${sheet.portrait} name=${name} />`}
    <div class="grow">
      <h2>${name}</h2>
      <small class="muted">${(sheet.class ? [standing, ...classes.map(({ subclass }) => subclass), sheet.background] : kind).filter(Boolean).join(" · ")}</small>
    </div>
    ${children}
  </div>`;
}

/** @param {{ creature: Sheeted, whole?: boolean, paper?: boolean }} props `paper` leaves nothing out */
export function Summary({ creature, whole, paper }) {
  const { sheet } = creature;
  if (!useStyle(SHEET_STYLE) && !paper) return null;
  /** @type {<Row>(list: Row[] | undefined, text: (row: Row) => string) => string[]} */
  const each = (list, text) => (list ?? []).map(text);
  const pact = !sheet.pact && sheet.pact_slots;
  const skills = sheet.skills.filter((skill) => paper || skill.proficient);
  /** @type {[string, string[]][]} */
  const lists = [
    [t("Saving throws"), each(sheet.abilities, ({ id }) => `${t(SHORT[id])} ${signed(sheet.saves[id])}`)],
    [t("Skills"), each(skills, ({ name, bonus }) => `${name} ${signed(bonus)}`)],
    [t("Attacks"), each(sheet.attacks, (attack) => `${attack.name} ${signed(attack.bonus)} (${damageOf(attack)})`)],
    [t("Hit dice"), each(sheet.hit_dice?.sizes, ({ max, die }) => dice(`${max}d${die}`))],
    [t("Spell slots"), each(Object.entries(sheet.slots), ([level, { max }]) => t("{count} of level {level}", { count: max, level }))],
    [t("Pact slots among them"), pact ? [t("{count} of level {level}", { count: pact.max, level: pact.level })] : []],
    [t("Spells"), each(paper ? [] : sheet.spells, ({ name, level }) => (level ? `${name} (${level})` : name))],
    [t("Features"), paper ? [] : [...new Set(each(sheet.features, ({ name }) => name))]],
    ...particulars(sheet),
    [t("Inventory"), each(sheet.inventory, ({ name, count }) => (count > 1 ? `${name} ×${count}` : name))],
    [t("Coins"), Object.entries(sheet.coins ?? {}).flatMap(([coin, count]) => (count ? [`${count} ${term("treasure", coin)}`] : []))],
  ];
  return html`<section class="stack summary" aria-label=${t("The character so far")}>
    <div class="tiles">${headlines(creature).map(([, label, value]) => html`<p class="tile"><b>${value}</b><small>${label}</small></p>`)}</div>
    ${whole &&
    html`<div class="tiles six">
        ${sheet.abilities.map(({ id, score, modifier }) => html`<p class="tile"><small>${t(SHORT[id])}</small><b>${signed(modifier)}</b><small>${score}</small></p>`)}
      </div>
      <${Lists} lists=${lists} />`}
  </section>`;
}
