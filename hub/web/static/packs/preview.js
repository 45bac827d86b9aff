// What was read of a pasted entry: the numbers that the hub will roll, to hold against the page that they came from.
import { signed } from "../lib/creatures.js";
import { html } from "../lib/ui.js";
import { dice, N, t, term } from "../lib/words.js";
import { isMonster } from "./kinds.js";
import { ABILITIES, CHALLENGES, DAMAGE_TYPES } from "./terms.js";

/** @import { Preview } from "./types.js" */
/** @typedef {Record<string, any>} Fields */

const LISTS = { actions: N("Actions"), bonus_actions: N("Bonus actions"), reactions: N("Reactions"), legendary: N("Legendary actions"), lair_actions: N("Lair actions") };
const DEFENCES = { resist: N("Resists"), immune: N("Immune to"), vulnerable: N("Vulnerable to") };

/** @param {unknown[]} parts */
const dotted = (parts) => parts.filter(Boolean).join(" · ");
/** @param {Record<string, string>} labels @param {string} id */
const worded = (labels, id) => (labels[id] ? t(labels[id]) : (id ?? ""));
/** @param {Fields[]} [parts] */
const harm = (parts = []) => parts.map((part) => `${dice(part.dice)} ${worded(DAMAGE_TYPES, part.type)}`.trim()).join(" + ");
/** @param {Fields[]} [causes] */
const caused = (causes = []) => causes.map(({ condition }) => term("condition", condition)).join(", ");
/** A formula's dice as they are at the lowest level. @param {Fields} effect */
const does = ({ do: kind, value, name, text }) =>
  value ? `${dice(value.replace(/^\{(\d+)[^d]*(\{.*\})?\)?\}/, "$1").replace(/\+\{.*/, ""))} ${kind === "damage" ? worded(DAMAGE_TYPES, name) : t("hit points")}` : name ? term("condition", name) : (text ?? t("a lasting effect"));

/** @param {Fields} action */
const rolled = ({ attack, damage, conditions, save, effects = [], limit, casts = [] }) =>
  dotted([
    attack !== undefined && signed(attack),
    harm(damage),
    caused(conditions),
    save && `${worded(ABILITIES, save.ability)} ${save.dc}`,
    harm(save?.damage),
    save?.half && t("half on a success"),
    caused(save?.conditions),
    ...effects.map(does),
    casts.join(", "),
    limit?.recharge ? t("recharge {face}", { face: limit.recharge }) : limit && limit.rest !== "turn" && `×${limit.uses ?? 1}`,
  ]) || t("text only");

/** @param {Fields} [activity] */
const played = ({ attack, save, effects = [], targets } = {}) =>
  dotted([attack && t("attack roll"), save && t("{ability} save", { ability: worded(ABILITIES, save.ability) }), targets?.area && t("{feet} ft. area", { feet: targets.area.size }), ...effects.map(does)]) || t("text only");

/** @param {Preview} props */
export function Summary({ kind, entry }) {
  if (kind === "fifth.spells") return dotted([entry.level ? t("Level {level} spell", { level: entry.level }) : t("Cantrip"), entry.school]);
  if (kind === "fifth.magic_items") return dotted([t("Magic item"), entry.rarity, entry.attunement && t("attunement")]);
  if (!isMonster(kind)) return term("list", kind.replace(/^.*\./, ""));
  const challenge = kind === "fifth.monsters" && CHALLENGES.find(({ id }) => Number(id) === (entry.challenge ?? 0))?.name;
  return dotted([
    t("{hp} hp", { hp: entry.hp }),
    entry.ac !== undefined && `${kind === "data.monsters" ? t("Armour") : t("AC")} ${entry.ac}`,
    challenge && `${t("Challenge")} ${challenge}`,
    kind === "bx.monsters" && `${t("Hit dice")} ${entry.hit_dice}`,
  ]);
}

/** @param {Fields} monster @returns {[string, string?][]} */
function fifthRows(monster) {
  const name = (/** @type {string} */ id) => monster.actions?.find((/** @type {Fields} */ action) => action.id === id)?.name ?? id;
  const routines = monster.multiattack?.map((/** @type {Fields[]} */ routine) => routine.map(({ action, count = 1 }) => `${count}× ${name(action)}`).join(", "));
  const defended = (/** @type {string} */ how) => [
    ...(monster[how] ?? []).map((/** @type {string} */ type) => worded(DAMAGE_TYPES, type)),
    ...(monster.defences ?? []).filter((/** @type {Fields} */ { kind }) => kind === how).map((/** @type {Fields} */ { text }) => text ?? t("Nonmagical attacks").toLowerCase()),
    ...(how === "immune" ? (monster.condition_immunities ?? []).map((/** @type {string} */ id) => term("condition", id)) : []),
  ];
  /** @type {any[]} */
  const rows = [
    [t("Saves"), Object.entries(monster.saves ?? {}).map(([id, bonus]) => `${worded(ABILITIES, id)} ${signed(bonus)}`).join(", ")],
    ...Object.entries(DEFENCES).map(([how, label]) => [t(label), defended(how).join(", ")]),
    [t("Traits"), monster.traits?.filter((/** @type {Fields} */ { id }) => !id.startsWith("multiattack")).map((/** @type {Fields} */ trait) => trait.name).join(", ")],
    [t("Spells"), dotted([monster.casting?.dc && t("DC {dc}", { dc: monster.casting.dc }), monster.casting?.spells?.map((/** @type {Fields} */ { spell }) => spell.replaceAll("-", " ")).join(", ")])],
    [t("Multiattack"), routines?.join(" / ")],
  ].filter(([, value]) => value);
  const lists = Object.entries(LISTS).filter(([list]) => monster[list]?.length);
  return [...rows, ...lists.flatMap(([list, label]) => [[t(label)], ...monster[list].map((/** @type {Fields} */ action) => [action.name, rolled(action)])])];
}

/** Each row is a label with its value, or a heading alone. @param {string} kind @param {Fields} entry @returns {[string, string?][]} */
function rowsOf(kind, entry) {
  if (kind === "fifth.monsters") return fifthRows(entry);
  const rows = [
    ...(entry.attacks ?? []).map((/** @type {Fields} */ { name, count = 1, damage, dice: die, text }) => [count > 1 ? `${count}× ${name}` : name, dotted([dice(damage ?? die ?? ""), text]) || t("text only")]),
    [t("THAC0"), entry.thac0],
    [t("Morale"), entry.morale],
    [t("Casting"), kind === "fifth.spells" && dotted([entry.time ?? t("Action"), entry.range, entry.duration, entry.concentration && t("concentration")])],
    [t("The hub rolls"), kind === "fifth.spells" && played(entry.activity)],
    [t("Bonus"), entry.bonus && signed(entry.bonus)],
    [t("Changes"), entry.rules?.map((/** @type {Fields} */ { selector, value, mode }) => `${selector.join(", ")} ${mode === "grant" ? "" : !mode ? signed(Number(value)) : (value ?? mode)}`.trim()).join("; ")],
    [t("On a hit"), entry.activities?.map(played).join("; ")],
    [t("Charges"), entry.charges?.count],
    ...(entry.powers ?? []).map((/** @type {Fields} */ { name, spell, activity }) => [name ?? t("Use"), spell?.replaceAll("-", " ") ?? played(activity)]),
  ];
  return /** @type {any[]} */ (rows.filter(([, value]) => value));
}

/** @param {Preview} props */
export function Numbers({ kind, entry }) {
  const scores = Object.entries(entry.abilities ?? entry.numbers ?? {});
  const text = entry.description ?? entry.special ?? entry.text;
  return html`${scores.length > 0 && html`<div class="paste-scores">${scores.map(([id, score]) => html`<span><small class="muted">${worded(ABILITIES, id).toUpperCase()}</small>${score}</span>`)}</div>`}
    <div class="paste-rows">${rowsOf(kind, entry).map(([label, value]) => (value ? html`<p><b>${label}</b> ${value}</p>` : html`<h3>${label}</h3>`))}</div>
    ${text && html`<details><summary>${t("Kept as text")}</summary><p class="pack-credit muted">${text}</p></details>`}`;
}
