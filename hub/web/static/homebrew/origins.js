// The forms of a subclass, a species and a background: each is a list of features, and a little more.
import { t } from "../lib/words.js";
import { SIZES } from "../packs/terms.js";
import { list, number, text } from "../rulebooks/data/editor/describing.js";
import { adder, appended, gold, numberOf, oneOf, put, several } from "./controls.js";
import { choice, featurePresets, features, freshId, threePoints } from "./features.js";
import { stacks } from "./items.js";
import { abilities, labelsOf, named, numbers, orNone, things, worded } from "./names.js";

/** @import { About, Doc, Field, Preset } from "./types.js" */

/** As a fighter or a rogue has it from a subclass. */
const THIRD_CASTER = {
  spell_list: "wizard",
  slots: { 3: [2], 4: [3], 7: [4, 2], 10: [4, 3], 13: [4, 3, 2], 16: [4, 3, 3], 19: [4, 3, 3, 1] },
  cantrips: { 3: 2, 10: 3 },
  known: { 3: 3, 4: 4, 7: 5, 8: 6, 10: 7, 11: 8, 13: 9, 14: 10, 16: 11, 19: 12, 20: 13 },
};

/** @param {string} name @param {Doc} [more] */
const feature = (name, more) => ({ id: freshId(), name, ...more });
const threeScores = (/** @type {string[] | undefined} */ among) => feature(t("Ability scores"), { choices: threePoints(among) });

/** @param {boolean} revised */
export const newSpecies = (revised) => ({
  features: [...(revised ? [] : [feature(t("Ability scores"), { abilities: {} })]), feature(t("Languages"), { languages: ["common"], choices: [choice("language", { count: revised ? 2 : 1 })] })],
});

/** @param {boolean} revised */
export const newBackground = (revised) => ({
  features: revised
    ? [threeScores([]), feature(t("Proficiencies"), { skills: [], tools: [], feats: [] })]
    : [feature(t("Proficiencies"), { skills: [], tools: [], languages: [] })],
});

/** Each makes a feature of its own, at the level of the last. @param {About} about @param {Preset[]} [own] @returns {Field[]} */
function featureList(about, own = []) {
  const { features: had = [], of_class } = about.entry;
  const level = had[had.length - 1]?.level ?? about.lists.classes.find(({ id }) => id === of_class)?.subclass_level;
  const plain = { title: t("Text, for the table to apply"), heading: t("A feature of"), add: (/** @type {Doc} */ one) => ({ ...one, name: t("New feature") }) };
  const presets = [plain, ...own, ...featurePresets(about)].map((preset) => ({ ...preset, add: (/** @type {Doc} */ origin) => appended(origin, "features", preset.add(feature(preset.title, { level }))) }));
  return [{ ...features(about, "features"), label: t("Features") }, adder(t("Add a feature"), presets, !had.length)];
}

/** The 2024 ways, which a 2014 table may use too. @returns {Preset[]} */
const originPresets = () => [
  { title: t("+2 and +1 to scores"), heading: t("A feature of"), add: () => threeScores(undefined) },
  { title: t("An origin feat to pick"), heading: t("A feature of"), add: (one) => ({ ...one, choices: [choice("feat", { category: "origin" })] }) },
];

/** Features that came as early as the last class allowed come as early as this one does. @param {About} about @param {Doc} subclass @param {string} id */
function ofClass({ lists }, subclass, id) {
  const [was, now] = [subclass.of_class, id].map((key) => lists.classes.find((one) => one.id === key)?.subclass_level ?? 1);
  return { ...subclass, of_class: id, features: subclass.features?.map((/** @type {Doc} */ one) => ((one.level ?? 1) <= Math.max(was, now) ? { ...one, level: now } : one)) };
}

/** @param {About} about @returns {Field[]} */
export function subclassFields(about) {
  const { casting, of_class } = about.entry;
  const casts = about.lists.classes.find(({ id }) => id === of_class)?.casts;
  return [
    oneOf("of_class", t("Class"), of_class ? named(about, "classes") : orNone(named(about, "classes"), ""), { write: (one, id) => ofClass(about, one, id) }),
    oneOf("casting.ability", t("It casts spells with"), orNone(abilities(), t("No spells")), {
      half: true, when: () => casting || (of_class && !casts), write: (one, ability) => put(one, "casting", ability ? { ...(casting ?? THIRD_CASTER), ability } : undefined),
    }),
    oneOf("casting.spell_list", t("From the list of"), named(about, "classes", (one) => one.casts), { half: true, when: () => casting }),
    ...(of_class ? featureList(about) : []),
  ];
}

/** @param {About} about @returns {Field[]} */
export const speciesFields = (about) => [
  number("speed", t("Speed in feet"), { usual: 30 }),
  oneOf("size", t("Size"), worded(SIZES), { usual: "medium" }),
  ...featureList(about, originPresets().slice(0, about.revised ? 2 : 1)),
];

/** @param {About} about @returns {Field[]} */
export function backgroundFields(about) {
  const { equipment = [] } = about.entry;
  const picks = list("picks", "", {
    add: t("Add something to pick"),
    fresh: () => ({ name: t("One of these"), among: [] }),
    title: ({ name }) => name,
    fields: () => [text("name", t("What the builder calls it")), several("among", t("Among"), things(about)), numberOf("count", t("How many"), numbers(1, 9), { usual: 1 })],
  }, { rare: true });
  const bundles = (/** @type {Doc} */ _, /** @type {number} */ at) =>
    list(`equipment.${at}.bundles`, at ? "" : t("Equipment"), {
      add: t("Offer something else in its place"),
      fresh: () => ({}),
      unfolded: (bundle) => !Object.keys(bundle).length,
      title: ({ items = [], picks: its = [], coins }) =>
        [labelsOf(things(about), items.map((/** @type {Doc} */ { item }) => item)), ...its.map((/** @type {Doc} */ { name }) => name), coins && t("{count} gp", { count: coins / 100 })].filter(Boolean).join(", ") || t("Nothing"),
      fields: () => [...stacks(about, "items", t("Things")), gold("coins", t("Gold pieces")), picks],
    });
  const kit = { title: t("Starting equipment"), heading: t("Equipment"), add: (/** @type {Doc} */ one) => appended(one, "equipment", { id: freshId(), bundles: [{}] }) };
  return [
    ...featureList(about, originPresets().slice(0, about.revised ? 2 : 1)),
    ...equipment.map(bundles),
    { ...adder(t("Add equipment"), [kit], true), key: "+equipment", when: () => !equipment.length },
    gold("coins", t("Gold pieces"), { rare: equipment.length > 0 && !about.entry.coins }),
  ];
}
