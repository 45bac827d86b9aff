// Something to do, in a book's words: its form, the line that tells it, and the common ones.
import { t } from "../lib/words.js";
import { check, code, list, long, number, text, words } from "../rulebooks/data/editor/describing.js";
import { adder, appended, diceOf, dotted, either, growing, oneOf, put, several } from "./controls.js";
import { writeDice } from "./dice.js";
import { abilities, damageTypes, labelOf, levelOf, named, orNone, pairs } from "./names.js";
import { amounts, diceTold, onlyIf, rulePresets, rules, ruleTold, targetTypes, whenTold } from "./rules.js";

/** @import { About, Doc, Field, Preset } from "./types.js" */

const [rare, half] = [true, true];
const ROLLED = ["damage", "heal", "temp_hp"];

const triggers = () =>
  pairs({
    use: t("When used"), hit: t("On a hit with a weapon"), miss: t("On a miss"), attacked: t("When attacked"), hit_by: t("When hit"), damaged: t("On taking damage"),
    fells: t("On dropping a foe"), heals: t("On healing another"), casts: t("On casting a spell"), dropping: t("On dropping to 0 hit points"), turn_start: t("As a turn starts"),
    turn_end: t("As a turn ends"), fight_start: t("As a fight starts"), short_rest: t("After a short rest"), long_rest: t("After a long rest"), ends: t("When it ends"),
  });

const doings = () => [
  ...pairs({ damage: t("Damage"), heal: t("Healing"), temp_hp: t("Temporary hit points"), condition: t("Something that lasts"), cure: t("Ends a condition") }),
  ...pairs(
    {
      stabilise: t("Stabilises"), revive: t("Revives"), kill: t("Kills"), drain: t("Lowers maximum hit points"), dispel: t("Ends spells"), counter: t("Counters a spell"),
      restore: t("Gives back uses or slots"), roll: t("Only rolls"), adjust_roll: t("Adds to the last d20"), reroll: t("Rerolls the last d20"), make_hit: t("Turns a miss into a hit"),
      weapon_attack: t("Attacks with a weapon"), add_damage: t("Adds damage to the last hit"), avert: t("Makes the attack miss"), parry: t("Raises armour class against a blow"),
      soften: t("Lessens a blow"), overcome: t("Overcomes so many hit points"), share: t("Shares out healing"), tally: t("Keeps a count"), transform: t("Changes shape"), summon: t("Summons"),
    },
    t("Rarer"),
  ),
];

const shapes = () => pairs({ sphere: t("Sphere"), cone: t("Cone"), cube: t("Cube"), line: t("Line"), cylinder: t("Cylinder") });

/** @param {About} about @param {Doc} effect @returns {string} */
function effectTold(about, effect) {
  const [rolled, label] = [diceTold(effect.value, levelOf(about) ?? 0), labelOf(doings(), effect.do).toLowerCase()];
  const condition = labelOf(named(about, "conditions"), effect.name);
  if (effect.do === "condition") return [condition, ...(effect.rules ?? []).map((/** @type {Doc} */ rule) => ruleTold(about, rule))].filter(Boolean).join(", ") || label;
  if (effect.do === "cure" && condition) return t("ends {condition}", { condition });
  if (!rolled) return label;
  if (effect.do === "damage") return t("{dice} {type} damage", { dice: rolled, type: labelOf(damageTypes(), effect.name) }).replace("  ", " ");
  return effect.do === "heal" ? t("heals {dice}", { dice: rolled }) : `${label}: ${rolled}`;
}

/** @param {About} about @param {Doc} [activity] */
export const activityTold = (about, { trigger, attack, save, targets, effects = [] } = {}) =>
  dotted([
    trigger && trigger !== "use" && labelOf(triggers(), trigger),
    targets?.area && t("{shape}, {feet} ft.", { shape: labelOf(shapes(), targets.area.shape), feet: targets.area.size ?? 0 }),
    attack && t("attack roll"),
    save && t("{ability} save", { ability: labelOf(abilities(), save.ability) }),
    ...effects.map((/** @type {Doc} */ effect) => effectTold(about, effect)),
    save && effects.some((/** @type {Doc} */ effect) => effect.half) && t("half on a success"),
  ]);

/** @param {About} about @param {Doc} effect @returns {Field[]} */
function lastingFields(about, { duration = {} }) {
  const rounds = pairs({ 1: t("1 round"), 10: t("1 minute"), 100: t("10 minutes"), 600: t("1 hour") });
  const until = pairs({ source_start: t("Its user’s next turn starts"), source_end: t("Its user’s next turn ends"), target_start: t("The target’s next turn starts"), target_end: t("The target’s next turn ends") });
  const enders = [...triggers().slice(1), ...pairs({ attacks: t("On attacking"), healed: t("On being healed"), incapacitated: t("When incapacitated"), unconscious: t("When unconscious") })];
  return [
    either("name", t("Condition"), orNone(named(about, "conditions"), t("None but its own name")), { hint: t("Hunted") }),
    rules(about),
    adder(t("Add a bonus or a penalty"), rulePresets(), false),
    either("duration.rounds", t("It lasts"), orNone(rounds, about.kind === "spells" ? t("As long as the spell") : t("Until it is ended")), { hint: t("a number of rounds") }),
    oneOf("duration.until", t("Or until"), orNone(until), { rare: !duration.until }),
    several("duration.ends_on", t("It also ends"), enders, { rare }),
    code("duration.escape_dc", t("The DC to escape it"), { rare }),
    check("duration.with_source", t("It ends when its user cannot act"), { rare }),
    check("duration.outlasts_rests", t("It outlasts a long rest"), { rare }),
    text("text", t("What its bearer is told"), { rare }),
    { ...activities(about, t("Add something that it sets off")), rare },
  ];
}

/** @param {About} about @param {Doc} activity @param {Doc} effect @returns {Field[]} */
function effectFields(about, activity, effect) {
  const plus = about.kind === "spells" ? [["mod", t("spellcasting modifier")], ...amounts()] : amounts();
  const lasts = effect.do === "condition";
  const on = pairs({ lands: t("On a hit or a failed save"), hit: t("On a hit, whatever the save"), miss: t("On a miss"), success: t("If the save succeeds"), always: t("Either way") });
  /** What the last kind was done to means nothing to the next. @param {Doc} one @param {string} kind */
  const write = ({ on, to, when, value }, kind) => ({ do: kind, on, to, when, ...(ROLLED.includes(kind) && { value: value ?? "1d6" }) });
  return [
    diceOf("value", t("Dice"), plus, { given: levelOf(about), rare: lasts || effect.do === "cure" }),
    ...(lasts
      ? lastingFields(about, effect)
      : effect.do === "cure"
        ? [either("name", t("Condition"), orNone(named(about, "conditions")))]
        : ["damage", "add_damage"].includes(effect.do)
          ? [either("name", t("Damage type"), orNone(damageTypes(), t("The attack’s own")))]
          : [code("name", t("What it is done to"), { rare: ROLLED.includes(effect.do), hint: "slot.1" })]),
    check("half", t("A successful save takes half"), { when: () => effect.half || (activity.save && effect.do === "damage") }),
    check("duration.save_ends", t("It saves again at the end of each turn"), { when: () => effect.duration?.save_ends || (activity.save && lasts) }),
    code("form", t("Which creatures may be picked"), { when: () => effect.form || ["transform", "summon"].includes(effect.do), hint: "form.type == 'beast'" }),
    oneOf("do", t("It does"), doings(), { rare: ROLLED.includes(effect.do) || lasts, write }),
    oneOf("on", t("It happens"), on, { rare, usual: "lands" }),
    oneOf("to", t("It reaches"), pairs({ target: t("The target"), user: t("Whoever does it") }), { rare, usual: "target" }),
    onlyIf({ rare: !effect.when }),
  ];
}

/** Dice that grow as a spell's usually do. @param {About} about @param {string} dice */
function usualDice(about, dice, plus = "") {
  const level = levelOf(about);
  return typeof level !== "number" ? dice : writeDice({ dice, growth: level ? "1" : "tiers", plus }, level);
}

/** @param {About} about @returns {Record<string, Doc>} */
function usualEffects(about) {
  const [level, duration] = [levelOf(about), about.kind === "spells" ? {} : { rounds: "10" }];
  return {
    damage: { do: "damage", value: usualDice(about, level === 0 ? "1d8" : `${2 * (level ?? 0) + 2}d6`), name: "fire" },
    heal: { do: "heal", value: usualDice(about, `${level || 2}d8`, "mod") },
    temp_hp: { do: "temp_hp", value: "1d4+4" },
    condition: { do: "condition", name: "frightened", duration },
    bonus: { do: "condition", duration, rules: [{ selector: ["ac"], value: "2" }] },
  };
}

/** @param {About} about @param {Doc} activity @returns {Preset[]} */
function effectPresets(about, { save }) {
  const { damage, heal, temp_hp, condition, bonus } = usualEffects(about);
  /** @type {[string, Doc][]} */
  const all = [
    [t("Damage"), { ...damage, half: !!save }], [t("Healing"), heal], [t("Temporary hit points"), temp_hp], [t("A condition"), condition], [t("A bonus that lasts"), bonus],
    [t("Ends a condition"), { do: "cure", name: "poisoned" }], [t("Something rarer"), { do: "roll", value: "1d6" }],
  ];
  return all.map(([title, effect]) => ({ title, heading: t("It also does"), add: (activity) => appended(activity, "effects", effect) }));
}

/** Each is handed to `place`, which puts it in its holder. @param {About} about @param {(holder: Doc, activity: Doc, title: string) => Doc} place @returns {Preset[]} */
export function activityPresets(about, place) {
  const { damage, heal, temp_hp, condition, bonus } = usualEffects(about);
  const [foe, friend] = [{ who: "foe" }, { who: "friend" }];
  /** @type {[string, Doc][]} */
  const all = [
    [t("Damage, with a save"), { targets: foe, save: { ability: "dex" }, effects: [{ ...damage, half: levelOf(about) !== 0 }] }],
    [t("Damage in an area"), { targets: { ...foe, area: { shape: "cone", size: 15 } }, save: { ability: "dex" }, effects: [{ ...damage, half: true }] }],
    [t("Damage, with an attack"), { targets: foe, attack: "ranged", effects: [damage] }],
    [t("Healing"), { targets: friend, effects: [heal] }],
    [t("Temporary hit points"), { targets: friend, effects: [temp_hp] }],
    [t("A condition, with a save"), { targets: foe, save: { ability: "wis" }, effects: [{ ...condition, duration: { ...condition.duration, save_ends: true } }] }],
    [t("A bonus that lasts"), { targets: friend, effects: [bonus] }],
  ];
  const used = all.map(([title, activity]) => /** @type {[string, Doc]} */ ([title, { cost: { time: "action" }, ...activity }]));
  if (about.kind !== "spells") used.push([t("Extra damage on a chosen hit"), { trigger: "hit", optional: true, effects: [damage] }]);
  return used.map(([title, activity]) => ({ title, heading: about.kind === "spells" ? t("What it does") : t("Something to do"), add: (holder) => place(holder, activity, title) }));
}

/** A holder's several things to do are told apart by their options. @param {Doc} holder @param {Doc} activity @param {string} title */
export function withActivity(holder, activity, title) {
  const isUse = (/** @type {Doc} */ { trigger = "use" }) => trigger === "use";
  if (!isUse(activity) || !holder.activities?.some(isUse)) return appended(holder, "activities", activity);
  const named = holder.activities.map((/** @type {Doc} */ one) => (isUse(one) && !one.options ? { ...one, options: [holder.name || t("Use")] } : one));
  return { ...holder, activities: [...named, { ...activity, options: [title] }] };
}

/** @param {Doc} activity @param {string} part `save` or `targets.area`, which is nothing without its first member @param {string} member @param {string} value @param {Doc} [fresh] */
const headedBy = (activity, part, member, value, fresh) => put(activity, part, value ? { ...fresh, [member]: value } : undefined);

/** @param {About} about @param {Doc} activity @returns {Field[]} */
export function activityFields(about, activity) {
  const { trigger = "use", targets = {}, save, attack, cost = {}, effects = [] } = activity;
  const isSpell = about.kind === "spells" && activity === about.entry.activity;
  const [chosen, aimed] = [trigger === "use", (targets.who ?? "self") !== "self"];
  const times = pairs({ "": t("Not said"), action: t("Action"), bonus: t("Bonus action"), reaction: t("Reaction"), free: t("No action") });
  const spends = Object.entries(cost.spends ?? {}).map(([pool, amount]) => `${pool}: ${amount}`).join("; ");
  /** @param {Doc} one @param {string} [typed] */
  const spend = (one, typed = "") =>
    put(one, "cost.spends", Object.fromEntries(typed.split(";").filter((part) => part.trim()).map((part) => /^\s*(.*?)(?::\s+(.*?))?\s*$/.exec(part) ?? []).map(([, pool, amount]) => [pool, amount || "1"])));
  /** An attack or a save needs somebody to aim at. @param {Doc} one */
  const atFoes = (one) => (chosen && !aimed ? put(one, "targets.who", "foe") : one);
  return [
    oneOf("trigger", t("It happens"), triggers(), { usual: "use", when: () => !isSpell, half: chosen }),
    oneOf("cost.time", t("It takes"), times, { when: () => !isSpell && chosen, half }),
    check("optional", t("Its holder chooses each time"), { when: () => !chosen }),
    words("options", t("Picked by the name"), { rare: !activity.options }),
    oneOf("attack", t("Attack roll"), orNone(pairs({ melee: t("Melee"), ranged: t("Ranged") })), { half, write: (one, picked) => put(picked ? atFoes(one) : one, "attack", picked || undefined) }),
    oneOf("save.ability", t("Saving throw"), orNone(abilities()), { half, write: (one, picked) => headedBy(picked ? atFoes(one) : one, "save", "ability", picked, save) }),
    oneOf("targets.who", t("Targets"), pairs({ self: t("Whoever does it"), friend: t("Friends"), foe: t("Foes") }), { usual: "self", half: aimed, rare: trigger === "hit" }),
    oneOf("targets.area.shape", t("Area"), orNone(shapes()), { half, when: () => aimed || targets.area, write: (one, picked) => headedBy(one, "targets.area", "shape", picked, targets.area ?? { size: 20 }) }),
    number("targets.area.size", t("Its size in feet"), { when: () => targets.area }),
    ...growing("targets.count", t("How many"), levelOf(about), activity, { when: () => aimed && !targets.area, given: [["any", t("Any number")]] }),
    list("effects", "", { add: "", opens: true, unfolded: () => effects.length === 1, title: (effect) => effectTold(about, effect), told: (effect) => [whenTold(effect)], fields: (effect) => effectFields(about, activity, effect) }),
    adder(t("Add an effect"), effectPresets(about, activity), false),
    ...growing("repeats", t("Rays or darts"), levelOf(about), activity, { rare: !attack && !activity.repeats }),
    long("by_hand", t("Left for the table to apply"), { rows: 2, rare: !activity.by_hand }),
    either("targets.when", t("It works only"), orNone(targetTypes(), t("always")), { rare: !targets.when }),
    number("range", t("Range in feet"), { rare, when: () => !isSpell }),
    onlyIf({ rare }),
    code("save.dc", t("Its own save DC"), { rare, when: () => save }),
    oneOf("save.or_ability", t("Or the better of that save and"), orNone(abilities()), { rare, when: () => save }),
    code("save.when", t("A target saves only if"), { rare, when: () => save }),
    code("cost.spends", t("It spends"), { rare, hint: "feature.ki: 2; slot: 1", read: () => spends, write: spend }),
    code("die", t("A die that is rolled first, as “face”"), { rare }),
    check("once", t("What brings it ends when it happens"), { rare }),
    rules(about, { rare }),
    { ...adder(t("Add a rule for this alone"), rulePresets(), false), key: "+rule", rare },
  ];
}

/** @param {About} about @param {string} [add] @returns {Field} */
export const activities = (about, add = "", unfolded = false) =>
  list("activities", "", {
    add,
    opens: true,
    unfolded: () => unfolded,
    fresh: () => ({ trigger: "turn_start", effects: [{ do: "damage", value: "1d6", name: "fire" }] }),
    title: (activity) => activityTold(about, activity) || t("Something to do"),
    fields: (activity) => activityFields(about, activity),
  });
