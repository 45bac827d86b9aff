// A feature in a book's words, whether it is a feat or part of a subclass, a species or a background.
import { t } from "../lib/words.js";
import { SIZES } from "../packs/terms.js";
import { check, code, list, long, number, text } from "../rulebooks/data/editor/describing.js";
import { activities, activityPresets, activityTold, withActivity } from "./activities.js";
import { adder, appended, diceOf, dotted, either, numberOf, oneOf, put, scores, several, someOf } from "./controls.js";
import { abilities, labelOf, labelsOf, modifiers, named, numbers, orNone, pairs, schools, spellLevels, spells, tools, worded } from "./names.js";
import { amounts, rulePresets, rules, ruleTold, whenTold } from "./rules.js";

/** @import { About, Doc, Field, Preset } from "./types.js" */

const [rare, half] = [true, true];

/** A character's picks and uses are stored by id, so an id follows no name, and is like no other. */
export const freshId = () => `own-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;

export const featCategories = () => pairs({ general: t("General"), origin: t("Origin"), "fighting-style": t("Fighting style"), "epic-boon": t("Epic boon") });
export const armourKinds = () => pairs({ light: t("Light armour"), medium: t("Medium armour"), heavy: t("Heavy armour"), shield: t("Shields") });
const rests = () => pairs({ long: t("A long rest"), short: t("A short rest") });
const ways = () => pairs({ prepared: t("Always prepared"), at_will: t("At will"), daily: t("Once a day, with no slot"), ritual: t("Only as a ritual") });

/** The lists of ids that a feature may give, each with its label and what it is picked among. @param {About} about @returns {[string, string, string[][]][]} */
const trainings = (about) => [
  ["skills", t("Skills"), named(about, "skills")],
  ["expertise", t("Expertise"), [...named(about, "skills"), ...tools(about)]],
  ["saves", t("Saving throws"), abilities()],
  ["armour", t("Armour"), armourKinds()],
  ["weapons", t("Weapons"), [["simple", t("Simple weapons")], ["martial", t("Martial weapons")], ...named(about, "weapons")]],
  ["tools", t("Tools"), tools(about)],
  ["languages", t("Languages"), named(about, "languages")],
  ["feats", t("Feats"), named(about, "feats")],
];

const choiceKinds = () =>
  pairs({
    skill: t("Skills"), expertise: t("Expertise"), tool: t("Tools"), skill_or_tool: t("Skills or tools"), language: t("Languages"), ability: t("Scores, each +1"), improvement: t("Two points or a feat"),
    spell: t("Spells"), feat: t("Feats"), option: t("Options of its own"), weapon: t("Weapons to master"), casting: t("Its spells’ ability"),
  });

/** @param {string} kind @param {Doc} [more] */
export const choice = (kind, more) => ({ id: freshId(), name: labelOf(choiceKinds(), kind), kind, ...more });

/** +2 and +1, or +1 to three: two scores are raised, and then one. @param {string[]} [among] */
export const threePoints = (among) => [choice("ability", { name: t("Raise two scores"), count: 2, among }), choice("ability", { name: t("Raise one of them again, or a third"), among })];

/** @param {Doc} feature */
function isThreePoints({ choices = [] }) {
  const [first, second] = choices;
  return choices.length === 2 && first.kind === "ability" && second.kind === "ability" && first.count === 2 && (second.count ?? 1) === 1 && `${first.among}` === `${second.among}`;
}

/** `uses` or `free`, which may be empty and still mean once a long rest. @param {string} key @param {string} label @param {Doc} holder @param {Partial<Field>} [more] */
function usesFields(key, label, holder, more) {
  const uses = holder[key];
  const counts = [...numbers(1, 6), ...amounts().slice(0, 2), ...modifiers().map(([id, name]) => [`max(1, ${id})`, name])];
  /** @param {string} member @returns {Partial<Field>} */
  const inner = (member) => ({ ...more, when: () => uses, write: (one, value) => put(one, `${key}.${member}`, value) });
  return [
    either(`${key}.count`, label, orNone(counts, key === "uses" ? t("No limit") : t("None")), {
      half, ...more, read: () => uses && (uses.count ?? "1"), write: (one, count) => (count === undefined ? put(one, key, undefined) : put(one, `${key}.count`, count)),
    }),
    oneOf(`${key}.rest`, t("They come back after"), rests(), { half, usual: "long", ...inner("rest") }),
    number(`${key}.short_regain`, t("So many come back on a short rest"), { ...inner("short_regain"), rare }),
    number(`${key}.short_from`, t("A short rest is enough from level"), { ...inner("short_from"), rare }),
    number(`${key}.unlimited_from`, t("There is no limit from level"), { ...inner("unlimited_from"), rare }),
  ];
}

/** @param {About} about @param {Doc} pick @returns {Field[]} */
function choiceFields(about, pick) {
  const [skills, spell] = [named(about, "skills"), () => pick.kind === "spell"];
  /** @type {Record<string, string[][]>} */
  const among = {
    skill: skills, expertise: [...skills, ...tools(about)], skill_or_tool: [...skills, ...tools(about)], tool: tools(about), language: named(about, "languages"),
    ability: abilities(), casting: abilities(), spell: spells(about), weapon: named(about, "weapons"),
  };
  /** A name that only said its kind follows it. @param {Doc} one @param {string} kind */
  const write = ({ id, name, count, kind: was }, kind) => choice(kind, { id, count, ...(name !== labelOf(choiceKinds(), was) && { name }), ...(kind === "casting" && { among: ["int", "wis", "cha"] }) });
  const steps = Object.entries(pick.more ?? {}).map(([level, count]) => `${level}: ${count}`).join(", ");
  return [
    oneOf("kind", t("The player picks"), choiceKinds(), { half, write }),
    numberOf("count", t("How many"), numbers(1, 6), { usual: 1 }),
    several("among", t("Among"), among[pick.kind] ?? [], { hint: t("Any"), when: () => pick.kind in among }),
    oneOf("spell_list", t("From the list of"), orNone(named(about, "classes"), t("Any")), { half, when: spell }),
    numberOf("spell_level", t("Spell level"), orNone(spellLevels(), t("Any")), { when: spell }),
    oneOf("how", t("It is cast"), [...ways(), ["spellbook", t("From the spellbook")]], { half, usual: "prepared", when: spell }),
    oneOf("ability", t("With"), orNone(abilities(), t("The class’s ability")), { half, when: spell }),
    oneOf("category", t("Kind of feat"), orNone(featCategories(), t("Any")), { when: () => pick.kind === "feat" }),
    { ...features(about, "options", t("Add an option")), when: () => pick.kind === "option" || pick.options },
    text("name", t("What the builder calls it"), { rare }),
    code("more", t("How many from later levels"), { rare, hint: "7: 3, 15: 4", read: () => steps, write: (one, typed = "") => put(one, "more", Object.fromEntries(typed.split(",").filter((/** @type {string} */ step) => step.trim()).map((/** @type {string} */ step) => [...step.split(":"), ""].map((part) => part.trim())))) }),
    oneOf("changes", t("A pick may be swapped"), orNone(pairs({ level: t("One at each level"), rest: t("At any time") }), t("Never")), { rare }),
    ...(spell() ? [oneOf("school", t("School"), orNone(schools(), t("Any")), { rare }), several("spell_lists", t("Other lists"), named(about, "classes"), { rare }), check("ritual", t("Only rituals"), { rare }), ...usesFields("free", t("Castings with no slot"), pick, { rare })] : []),
  ];
}

/** A subclass's spell comes when its class would have the slots, and any other is free once a day. @param {About} about @param {Doc} feature @param {string} id */
function granted(about, { level: from = 1, spells: had = [] }, id) {
  const [level, last] = [about.lists.spells.find((spell) => spell.id === id)?.level ?? 0, had[had.length - 1]];
  const halfCaster = ["paladin", "ranger"].includes(about.entry.of_class);
  if (about.kind === "subclasses") return { spell: id, level: Math.min(20, Math.max(from, halfCaster ? 4 * level - 3 : 2 * level - 1)), how: last?.how };
  return { spell: id, how: level ? "daily" : "prepared", ability: last?.ability ?? "cha" };
}

/** @param {About} about @returns {Field[]} */
function spellFields(about) {
  const hows = [...ways(), ...pairs({ listed: t("Only added to the class’s list"), daily_slot: t("Once a day, with a slot") })];
  const when = (/** @type {Doc} */ feature) => feature.spells;
  return [
    list("spells", "", {
      add: "",
      title: ({ spell }) => labelOf(spells(about), spell),
      told: ({ level = 1, how = "prepared", ability }) => [level > 1 && t("from level {level}", { level }), labelOf(hows, how), labelOf(abilities(), ability)],
      fields: (spell) => [
        numberOf("level", t("From level"), numbers(1, 20), { usual: 1 }),
        oneOf("ability", t("With"), orNone(abilities(), t("The class’s ability")), { half }),
        oneOf("how", t("It is cast"), hows, { usual: "prepared" }),
        numberOf("cast_at", t("With no slot, it is cast at"), orNone(spellLevels().slice(1), t("Its own level")), { rare, half: false }),
        ...usesFields("free", t("Castings with no slot"), spell, { rare }),
      ],
    }, { when }),
    oneOf("+spell", t("Spells that it gives"), orNone(spells(about), t("Add…")), { when, read: () => "", write: (feature, id) => (id ? appended(feature, "spells", granted(about, feature, id)) : feature) }),
  ];
}

/** @param {About} about @returns {Preset[]} */
export function featurePresets(about) {
  /** @type {(heading: string) => (title: string, add: Preset["add"]) => Preset} */
  const headed = (heading) => (title, add) => ({ title, heading, add });
  const [trains, gives, picks] = [t("Proficiencies"), t("It gives"), t("The player picks")].map(headed);
  const shows = (/** @type {string} */ key, /** @type {unknown} */ empty = []) => (/** @type {Doc} */ feature) => ({ [key]: empty, ...feature });
  const asks = (/** @type {string} */ kind, /** @type {Doc} */ more = {}) => (/** @type {Doc} */ feature) => appended(feature, "choices", choice(kind, more));
  /** @param {Doc} feature @param {Doc} activity @param {string} title */
  const place = (feature, activity, title) => ({
    uses: {},
    ...(activity.save && { dc: "8 + proficiency + con" }),
    ...(activity.attack && { attack: "proficiency + con" }),
    ...withActivity(feature, activity, title),
  });
  return [
    ...rulePresets(),
    gives(t("Higher scores"), shows("abilities", {})),
    gives(t("Spells"), shows("spells")),
    gives(t("A feat"), shows("feats")),
    gives(t("So many uses a rest"), shows("uses", {})),
    ...activityPresets(about, place),
    ...trainings(about).filter(([key]) => key !== "feats").map(([key, title]) => trains(title, shows(key))),
    picks(t("+1 to a score"), asks("ability")),
    picks(t("A skill or tool"), asks("skill_or_tool")),
    picks(t("A spell"), asks("spell", { spell_list: "wizard", spell_level: 0, ability: about.kind === "subclasses" ? undefined : "int" })),
    picks(t("One of its own options"), asks("option")),
    picks(t("Something else"), asks("language")),
  ];
}

/** @param {About} about @param {Doc} feature @returns {string} */
export const featureTold = (about, feature) =>
  dotted([
    ...Object.entries(feature.abilities ?? {}).map(([id, more]) => `${labelOf(abilities(), id)} ${more < 0 ? "" : "+"}${more}`),
    ...trainings(about).map(([key, , among]) => labelsOf(among, feature[key])),
    ...(feature.rules ?? []).map((/** @type {Doc} */ rule) => [ruleTold(about, rule), whenTold(rule)].filter(Boolean).join(", ")),
    ...(feature.activities ?? []).map((/** @type {Doc} */ activity) => activityTold(about, activity)),
    labelsOf(named(about, "spells"), feature.spells?.map((/** @type {Doc} */ { spell }) => spell)),
    ...(isThreePoints(feature) ? [t("+2 and +1, or +1 to three scores")] : (feature.choices ?? []).map((/** @type {Doc} */ { name, count = 1 }) => t("pick {count}: {name}", { count, name }))),
  ]);

/** @param {About} about @param {Doc} feature @returns {Field[]} */
function requirements(about, { requires = {} }) {
  const isFeat = about.kind === "feats";
  return [
    number("requires.level", t("It needs level"), { rare: !isFeat }),
    scores("requires.abilities", t("It needs these scores"), { min: 1, max: 30 }, { rare: !isFeat || !Object.keys(requires.abilities ?? {}).length }),
    scores("requires.any_ability", t("It needs one of these scores"), { min: 1, max: 30 }, { rare }),
    either("requires.feature", t("It needs the feature"), orNone([["fighting-style", t("Fighting style")], ...named(about, "feats")]), { rare, hint: "pact-of-the-blade" }),
    oneOf("requires.spell", t("It needs the spell"), orNone(spells(about)), { rare }),
    check("repeatable", t("It can be taken more than once"), { rare }),
  ];
}

/** Those of a feat or an option include what it takes to pick it. @param {About} about @param {Doc} feature @param {boolean} picked @returns {Field[]} */
export function featureFields(about, feature, picked) {
  const has = (/** @type {string} */ key) => () => feature[key] !== undefined;
  const does = (/** @type {string} */ key) => () => feature.activities?.some((/** @type {Doc} */ activity) => activity[key]);
  const byAbility = (/** @type {string} */ start) => abilities().map(([id, name]) => [`${start}proficiency + ${id}`, name]);
  const points = isThreePoints(feature);
  const raising = (/** @type {Doc} */ one, /** @type {string[]} */ among) => ({ ...one, choices: one.choices.map((/** @type {Doc} */ pick) => ({ ...pick, among })) });
  const [level, ...needs] = picked ? requirements(about, feature) : [];
  return [
    ...(level ? [level] : []),
    scores("abilities", t("It raises scores by"), { min: -99 }, { when: has("abilities") }),
    someOf("points", t("The three points go to these, or to any"), abilities(), { when: () => points, read: () => feature.choices?.[0]?.among, write: raising }),
    ...trainings(about).map(([key, label, among]) => several(key, label, among, { when: has(key) })),
    rules(about, {}, feature.rules?.length === 1 && !feature.activities),
    activities(about, "", feature.activities?.length === 1),
    either("dc", t("Its save DC: 8 + proficiency +"), orNone(byAbility("8 + ")), { when: () => has("dc")() || does("save")(), hint: "15" }),
    either("attack", t("Its attack: proficiency +"), orNone(byAbility(""), t("The spell attack")), { when: () => has("attack")() || does("attack")() }),
    ...usesFields("uses", t("Uses"), feature, { rare: !feature.uses && !feature.activities?.length }),
    ...spellFields(about),
    list("choices", "", { add: "", opens: true, title: ({ name, count = 1 }) => t("pick {count}: {name}", { count, name: name ?? "" }), fields: (pick) => choiceFields(about, pick) }, { rare: points }),
    adder(t("Add to what it does"), featurePresets(about), !featureTold(about, feature) && !feature.text && feature === about.entry),
    diceOf("dice", t("Dice beside its name"), amounts(), { rare: !feature.dice }),
    ...needs,
    number("ability_cap", t("Its scores may pass 20, up to"), { rare }),
    oneOf("size", t("It sets the size"), orNone(worded(SIZES)), { rare }),
    several("spell_lists", t("Classes whose spells join the list"), named(about, "classes"), { rare }),
  ];
}

/** @param {string} told what the sheet says if no line is typed @param {boolean} [tucked] @returns {Field[]} */
export const prose = (told, tucked) => [long("text", t("One line for the sheet"), { rows: 2, hint: told }), long("description", t("Its full text"), { rare: tucked })];

/** An origin's features, or a choice's options. @param {About} about @param {string} key @param {string} [add] @returns {Field} */
export const features = (about, key, add = "") =>
  list(key, "", {
    add,
    opens: true,
    unfolded: ({ abilities: raised, skills, choices }) => [raised, skills, choices?.[0]?.among].some((blank) => blank && !Object.keys(blank).length), // as a new origin has them
    fresh: (_, earlier) => ({ id: freshId(), name: t("Option {number}", { number: earlier.length + 1 }) }),
    title: ({ name }) => name || "…",
    told: (feature) => [(feature.level ?? 1) > 1 && t("Level {level}", feature), feature.text || featureTold(about, feature)],
    fields: (feature) => [
      text("name", t("The feature’s name")),
      numberOf("level", t("From level"), numbers(1, 20), { usual: 1, half: false, rare: about.kind === "backgrounds" }),
      ...featureFields(about, feature, key === "options"),
      ...prose(featureTold(about, feature), !feature.description && Object.keys(feature).some((member) => !["id", "name", "level", "text"].includes(member))),
    ],
  });
