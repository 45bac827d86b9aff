// What the forms offer to pick among, each as an id with its label and perhaps a heading.
import { N, t, term } from "../lib/words.js";
import { DAMAGE_TYPES } from "../packs/terms.js";

/** @import { About, Doc } from "./types.js" */

const ABILITIES = { str: N("Strength"), dex: N("Dexterity"), con: N("Constitution"), int: N("Intelligence"), wis: N("Wisdom"), cha: N("Charisma") };
const TOOLS = ["artisans-tools", "instruments", "gaming-sets", "tools"];
/** The kind of term that translates each list's names. @type {Record<string, string>} */
const TERMS = { skills: "skill", languages: "language", conditions: "condition", classes: "class", species: "species", weapons: "gear", armour: "gear", gear: "gear", feats: "feature" };

/** @param {Record<string, string>} labels @param {string} [heading] */
export const pairs = (labels, heading) => Object.entries(labels).map((pair) => (heading ? [...pair, heading] : pair));
/** For labels that are marked with N(). @param {Record<string, string>} labels */
export const worded = (labels) => Object.entries(labels).map(([id, label]) => [id, t(label)]);
/** @param {string[][]} among @param {string} heading */
export const under = (among, heading) => among.map(([id, label]) => [id, label, heading]);
/** @param {string[][]} among @param {unknown} id */
export const labelOf = (among, id) => among.find(([one]) => one === String(id))?.[1] ?? String(id ?? "");
/** @param {string[][]} among @param {string[]} [ids] */
export const labelsOf = (among, ids = []) => ids.map((id) => labelOf(among, id)).join(", ");
/** @param {string[][]} among */
export const orNone = (among, label = t("None")) => [["", label], ...among];
/** @param {number} from @param {number} to */
export const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, step) => [`${from + step}`, `${from + step}`]);

export const abilities = () => worded(ABILITIES);
export const damageTypes = () => worded(DAMAGE_TYPES);
export const modifiers = () => abilities().map(([id, ability]) => [id, t("{ability} modifier", { ability })]);
/** What dice grow from: a spell's level, nothing for a feature's, and null for an item's, which do not. @param {About} about @returns {number | null | undefined} */
export const levelOf = ({ kind, entry }) => (kind === "spells" ? entry.level : ["magic_items", "weapons", "armour", "gear"].includes(kind) ? null : undefined);
/** @param {number} level */
export const spellLevel = (level) => (level ? t("Level {level}", { level }) : t("Cantrip"));
export const spellLevels = () => numbers(0, 9).map(([id]) => [id, spellLevel(Number(id))]);
export const schools = () =>
  pairs({
    abjuration: t("Abjuration"), conjuration: t("Conjuration"), divination: t("Divination"), enchantment: t("Enchantment"),
    evocation: t("Evocation"), illusion: t("Illusion"), necromancy: t("Necromancy"), transmutation: t("Transmutation"),
  });

/** @param {About} about @param {string} list @param {(entry: Doc) => unknown} [wanted] @returns {string[][]} */
export const named = ({ lists }, list, wanted = () => true) => lists[list].filter(wanted).map(({ id, name }) => [id, term(TERMS[list] ?? "spell", name)]);
/** @param {About} about */
export const tools = (about) => named(about, "gear", ({ category }) => TOOLS.includes(category));
/** @param {About} about */
export const spells = (about) => spellLevels().flatMap(([level, heading]) => under(named(about, "spells", (spell) => spell.level === Number(level)), heading));
/** @param {About} about */
export const things = (about) => pairs({ gear: t("Gear"), weapons: t("Weapons"), armour: t("Armour"), magic_items: t("Magic items") }).flatMap(([list, heading]) => under(named(about, list), heading));
