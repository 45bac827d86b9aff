// A rule in a book's words: its form, the line that tells it, and the common ones.
import { dice, t } from "../lib/words.js";
import { check, code, list, text, words } from "../rulebooks/data/editor/describing.js";
import { appended, diceOf, either, oneOf, put, several } from "./controls.js";
import { readDice } from "./dice.js";
import { abilities, damageTypes, labelOf, labelsOf, levelOf, modifiers, named, orNone, pairs, under } from "./names.js";

/** @import { About, Doc, Field, Preset } from "./types.js" */

const WITHOUT_VALUE = ["advantage", "disadvantage", "highest", "grant"];
const IN_FEET = ["speed", "darkvision"];
const [rare, half] = [true, true];

/** @param {string} group @param {string[][]} members @param {(name: string) => string} label @param {string} heading */
const each = (group, members, label, heading) => members.map(([id, name]) => [`${group}.${id}`, label(name), heading]);

/** @param {About} about */
const numbersAndRolls = (about) => [
  ...pairs({ ac: t("armour class"), initiative: t("initiative"), speed: t("speed"), max_hp: t("maximum hit points"), darkvision: t("darkvision"), passive_perception: t("passive Perception") }, t("Numbers")),
  ...pairs(
    {
      attacks: t("attack rolls"), damage: t("weapon damage"), spell_attack: t("spell attacks"), spell_dc: t("spell save DC"), spell_damage: t("spell damage"), healing: t("healing given"),
      against: t("attacks against them"), taken: t("damage taken"), attacks_per_action: t("attacks in an action"), critical_from: t("the lowest critical roll"),
    },
    t("Attacks"),
  ),
  ...pairs({ saves: t("all saves"), "saves.death": t("death saves") }, t("Saves")),
  ...each("saves", abilities(), (ability) => t("{ability} saves", { ability }), t("Saves")),
  ...each("skills", named(about, "skills"), String, t("Skills")),
  ["checks", t("all ability checks"), t("Checks")],
  ...each("checks", abilities(), (ability) => t("{ability} checks", { ability }), t("Checks")),
  ...each("scores", abilities(), String, t("Ability scores")),
];

/** @param {About} about */
const defences = (about) => [
  ...each("resist", damageTypes(), (type) => t("resistance to {type}", { type }), t("Resists")),
  ...each("immune", damageTypes(), (type) => t("immunity to {type}", { type }), t("Immune to")),
  ...each("condition_immunity", named(about, "conditions"), (condition) => t("cannot be {condition}", { condition: condition.toLowerCase() }), t("Immune to conditions")),
  ...each("vulnerable", damageTypes(), (type) => t("vulnerability to {type}", { type }), t("Vulnerable to")),
];

const modes = () =>
  pairs({
    add: t("Adds"), dice: t("Adds dice"), advantage: t("Advantage"), disadvantage: t("Disadvantage"), grant: t("Gives"), floor: t("At least"), cap: t("At most"), set: t("Sets it"),
    base: t("Is worked out as"), multiply: t("Multiplies"), reroll: t("Rerolls dice up to"), reroll_one: t("Rerolls one die up to"), least_face: t("Each die is at least"), highest: t("Dice show their highest"),
  });

export const amounts = () => [...pairs({ proficiency: t("proficiency bonus"), level: t("level") }), ...modifiers()];
const bonuses = () => [..."+1 +2 +3 +4 +5 -1 -2".split(" ").map((signed) => [`${Number(signed)}`, signed]), ...amounts()];

export const targetTypes = () =>
  pairs(
    {
      aberration: t("aberrations"), beast: t("beasts"), celestial: t("celestials"), construct: t("constructs"), dragon: t("dragons"), elemental: t("elementals"), fey: t("fey##creatures"),
      fiend: t("fiends"), giant: t("giants"), humanoid: t("humanoids"), monstrosity: t("monstrosities"), ooze: t("oozes"), plant: t("plants"), undead: t("undead##creatures"),
    },
  ).map(([type, creatures]) => [`target.type == '${type}'`, t("against {creatures}", { creatures }), t("The target")]);

const tests = () => [
  ["", t("always")],
  ...pairs({ "not armour": t("with no armour"), armour: t("in armour"), shield: t("with a shield"), bloodied: t("at half hit points or less") }, t("Its holder")),
  ...pairs({ weapon: t("with a weapon"), melee: t("in melee"), "ranged and weapon": t("with a ranged weapon"), critical: t("on a critical hit") }, t("Attacks")),
  ...pairs(
    {
      spell: t("against spells"), "'charmed' in against": t("against being charmed"), "'frightened' in against": t("against being frightened"),
      "('poison', 'poisoned') in against": t("against poison"), "'concentration' in against": t("to keep concentration"),
    },
    t("Saves"),
  ),
  ...targetTypes(),
];

/** @param {Partial<Field>} [more] */
export const onlyIf = (more) => either("when", t("It holds"), tests(), { hint: "target.size >= large", ...more });
/** @param {Doc} part */
export const whenTold = ({ when }) => when && (tests().find(([test]) => test === when)?.[1] ?? t("only sometimes"));

/** Without their growth. @param {string} written @param {number} [level] */
export function diceTold(written = "", level = 0) {
  const said = readDice(written, level);
  if (said.dice.includes("{")) return "";
  return dice(said.dice) + (said.plus && ` + ${labelOf([["mod", t("spellcasting modifier")], ...amounts()], said.plus)}`);
}

/** @param {About} about @param {Doc} rule */
export function ruleTold(about, { selector = [], mode = "add", value = "", type }) {
  const what = labelsOf([...numbersAndRolls(about), ...defences(about)], selector).replaceAll("_", " ");
  const rolled = diceTold(value, levelOf(about) ?? 0);
  const plain = /^-?\d+$/.test(value) || amounts().some(([id]) => id === value);
  if (mode === "grant") return what;
  if (mode === "advantage") return t("advantage on {what}", { what });
  if (mode === "disadvantage") return t("disadvantage on {what}", { what });
  if (mode === "dice" && rolled) return t("{amount} to {what}", { amount: `${value[0] === "-" ? "" : "+"}${rolled} ${labelOf(damageTypes(), type)}`.trim(), what });
  if (mode === "add" && plain) return t("{amount} to {what}", { amount: labelOf(bonuses(), value).replace(/^(?![+-])/, "+"), what });
  return mode === "floor" && plain ? t("{what} at least {amount}", { what, amount: labelOf(amounts(), value) }) : t("changes {what}", { what });
}

/** @param {Doc} rule @param {string} mode */
function inMode(rule, mode) {
  const value = WITHOUT_VALUE.includes(mode) ? undefined : mode === "dice" ? "1d4" : rule.mode === "dice" ? "1" : (rule.value ?? "1");
  return put(put(rule, "mode", mode), "value", value);
}

/** @param {About} about @param {Doc} rule @returns {Field[]} */
function ruleFields(about, { selector = [], mode = "add", type }) {
  const [first = "", ...others] = selector;
  const plain = mode === "grant" ? defences(about) : numbersAndRolls(about);
  const known = [...defences(about), ...numbersAndRolls(about)].map(([id]) => id);
  const rest = about.selectors.filter((id) => !id.includes("*") && !known.includes(id)).map((id) => [id, id.replaceAll("_", " ")]);
  const among = [...plain, ...under(rest, t("Other rules’ words"))];
  const value =
    mode === "dice"
      ? diceOf("value", t("Dice"), [], { given: levelOf(about), half: levelOf(about) === null })
      : mode === "add" && !IN_FEET.includes(first)
        ? either("value", t("How much"), bonuses(), { half, hint: "max(1, wis)" })
        : code("value", IN_FEET.includes(first) ? t("Feet") : t("How much"), { half });
  return [
    oneOf("selector", mode === "grant" ? t("It gives") : t("It changes"), among, { half: mode !== "dice" && !WITHOUT_VALUE.includes(mode), read: () => first, write: (one, id) => put(one, "selector", [id, ...others]) }),
    ...(WITHOUT_VALUE.includes(mode) ? [] : [value]),
    oneOf("type", t("Damage type"), orNone(damageTypes(), t("The attack’s own")), { half: mode === "dice", when: () => type || first.includes("damage") }),
    several("also", t("And also"), among, { half, read: () => others, write: (one, ids) => put(one, "selector", [first, ...ids]) }),
    onlyIf({ half }),
    oneOf("mode", t("How"), modes(), { rare, usual: "add", write: inMode }),
    words("selectors", t("Its selectors, typed"), { rare, read: () => selector, write: (one, ids) => put(one, "selector", ids ?? []) }),
    text("label", t("Its name among a number’s reasons"), { rare }),
    code("stacking", t("Of rules with this word, only the strongest counts"), { rare }),
    check("once", t("It holds for one roll"), { rare }),
  ];
}

/** @param {About} about @param {Partial<Field>} [more] */
export const rules = (about, more, unfolded = false) =>
  list("rules", "", { add: "", opens: true, unfolded: () => unfolded, title: (rule) => ruleTold(about, rule), told: (rule) => [whenTold(rule)], fields: (rule) => ruleFields(about, rule) }, more);

/** @returns {Preset[]} */
export function rulePresets() {
  /** @type {(heading: string) => (title: string, selector: string, rule?: Doc) => Preset} */
  const headed = (heading) => (title, selector, rule = { value: "1" }) => ({ title, heading, add: (holder) => appended(holder, "rules", { selector: [selector], ...rule }) });
  const [bonus, gives] = [headed(t("A bonus to")), headed(t("It gives"))];
  return [
    bonus(t("Armour class"), "ac"),
    bonus(t("Saves"), "saves"),
    bonus(t("A skill"), "skills.perception", { value: "2" }),
    bonus(t("Attacks"), "attacks"),
    bonus(t("Damage"), "damage"),
    bonus(t("Speed"), "speed", { value: "10" }),
    bonus(t("Hit points"), "max_hp", { value: "level" }),
    gives(t("Extra damage dice"), "damage", { mode: "dice", value: "1d6", type: "fire" }),
    gives(t("Resistance"), "resist.fire", { mode: "grant" }),
    gives(t("Advantage"), "initiative", { mode: "advantage" }),
    gives(t("A set score"), "scores.str", { mode: "floor", value: "19" }),
    gives(t("Darkvision"), "darkvision", { mode: "floor", value: "60" }),
  ];
}
