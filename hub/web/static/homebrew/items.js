// The forms of a magic item, and of an ordinary weapon, armour or piece of gear.
import { t } from "../lib/words.js";
import { check, code, list, long, number, text, words } from "../rulebooks/data/editor/describing.js";
import { activities, activityFields, activityPresets, activityTold, withActivity } from "./activities.js";
import { adder, appended, dotted, either, gold, group, numberOf, oneOf, put, several, someOf } from "./controls.js";
import { armourKinds, featureTold } from "./features.js";
import { damageTypes, labelOf, named, numbers, orNone, pairs, spellLevels, spells, things, under } from "./names.js";
import { rulePresets, rules } from "./rules.js";

/** @import { About, Doc, Field, Preset } from "./types.js" */

const [rare, half] = [true, true];
const USED_UP = ["potion", "scroll", "ammunition"];
/** What each sort of item usually starts with. @type {Record<string, Doc>} */
const USUAL = { weapon: { bases: ["longsword"], bonus: 1 }, armour: { bases: ["shield"], bonus: 1 }, ammunition: { bases: ["ammunition"], bonus: 1 } };

const categories = () =>
  pairs({
    weapon: t("Weapon"), armour: t("Armour"), wondrous: t("Wondrous item"), ring: t("Ring"), wand: t("Wand"), staff: t("Staff"), rod: t("Rod"), potion: t("Potion"), scroll: t("Scroll"),
    ammunition: t("Ammunition"),
  });
const rarities = () => pairs({ common: t("Common##a rarity"), uncommon: t("Uncommon"), rare: t("Rare"), "very rare": t("Very rare"), legendary: t("Legendary"), artifact: t("Artifact") });
const properties = () =>
  pairs({
    finesse: t("Finesse"), light: t("Light##a weapon"), heavy: t("Heavy"), reach: t("Reach"), thrown: t("Thrown"), "two-handed": t("Two-handed"), versatile: t("Versatile"),
    ammunition: t("Ammunition"), loading: t("Loading"), monk: t("Monk"), special: t("Special"),
  });

/** @param {About} about @param {string} category */
function bases(about, category) {
  const weapons = [...pairs({ weapon: t("Any weapon"), melee: t("Any melee weapon"), ranged: t("Any ranged weapon"), simple: t("Any simple weapon"), martial: t("Any martial weapon") }), ...named(about, "weapons")];
  const armour = [...armourKinds().slice(0, 3), ...named(about, "armour")];
  const ammunition = [["ammunition", t("Any ammunition")], ...named(about, "gear", (gear) => gear.category === "ammunition")];
  return { weapon: weapons, armour, ammunition }[category] ?? [...under(weapons, t("Weapons")), ...under(armour, t("Armour"))];
}

/** A sword that becomes a ring is no longer a kind of sword. @param {Doc} item @param {string} category */
const asCategory = (item, category) => ({ ...item, ...(USUAL[item.category] && { bases: undefined, bonus: undefined }), ...USUAL[category], category });

/** Powers that were free, or once a day, now take a charge. @param {Doc} item */
const withCharges = (item) => ({
  charges: { count: 7, regain: "1d6+1" },
  ...item,
  powers: item.charges ? item.powers : item.powers?.map((/** @type {Doc} */ power) => ((power.daily ?? 1) === 1 ? { ...power, daily: undefined, charges: power.charges || 1 } : power)),
});

/** A wand's power takes a charge, a potion's takes the potion, and any other is had once a day. @param {Doc} item @param {Doc} power */
function withPower(item, power) {
  const holder = ["wand", "staff"].includes(item.category) ? withCharges(item) : item;
  const price = holder.charges ? { charges: 1 } : USED_UP.includes(item.category) || item.used_up ? {} : { daily: 1 };
  return appended(power.activity?.save ? { dc: 13, ...holder } : holder, "powers", { ...power, ...price });
}

/** @param {About} about @param {Doc} power */
const powerTold = (about, { spell, activity }) => (spell ? t("casts {spell}", { spell: labelOf(spells(about), spell) }) : activityTold(about, activity));

/** @param {Doc} power */
const priceTold = ({ charges, daily }) => [charges && t("{count} {count:charge|charges}", { count: charges }), daily && t("{count} a day", { count: daily })];

/** @param {About} about @param {Doc} power @returns {Field[]} */
function powerFields(about, power) {
  const [casts, charged] = [() => !power.activity, () => about.entry.charges || power.charges];
  return [
    oneOf("spell", t("The spell"), orNone(spells(about), ""), { when: casts }),
    numberOf("charges", t("Charges that it takes"), numbers(0, 10), { usual: 0, when: charged }),
    numberOf("most", power.activity ? t("Or up to") : t("Or more, a level each"), orNone(numbers(2, 10), t("No more")), { when: charged }),
    numberOf("daily", t("Uses a day"), orNone(numbers(1, 10), t("No limit")), { half: false, rare: !!charged() || USED_UP.includes(about.entry.category) }),
    ...(power.activity ? [group("activity", activityFields(about, power.activity))] : []),
    text("name", t("The power’s name"), { rare: !power.activity || about.entry.powers.length < 2 }),
    numberOf("level", t("It is cast at"), orNone(spellLevels().slice(1), t("Its own level")), { rare, when: casts }),
    number("dc", t("Its own save DC"), { rare, half }),
    check("concentration", t("It needs concentration, if its spell does"), { rare, usual: true, when: casts }),
  ];
}

/** @param {About} about @param {Doc} item */
export const itemTold = (about, item) =>
  dotted([item.bonus && `+${item.bonus}`, featureTold(about, { rules: item.rules, activities: item.activities }), ...(item.powers ?? []).map((/** @type {Doc} */ power) => powerTold(about, power))]);

/** What every item may have. @param {About} about @param {Preset[]} presets @param {Field[]} [own] @returns {Field[]} */
function doingFields(about, presets, own = []) {
  const item = about.entry;
  const charged = () => item.charges;
  const charges = { title: t("Charges"), heading: t("It gives"), add: withCharges };
  const bare = about.kind === "magic_items" && !item.charges && ["rules", "activities", "powers"].every((key) => !item[key]?.length);
  return [
    rules(about),
    activities(about),
    ...own,
    either("charges.count", t("Charges"), orNone(numbers(1, 20)), { half, when: charged, write: (one, count) => (count === undefined ? put(one, "charges", undefined) : put(one, "charges.count", Number(count) || count)) }),
    oneOf("charges.rest", t("They come back"), pairs({ long: t("At dawn"), short: t("After a short rest"), never: t("Never") }), { half, usual: "long", when: charged }),
    code("charges.regain", t("How many come back"), { half, hint: t("all"), when: charged }),
    oneOf("charges.last", t("After the last"), pairs({ stays: t("It stays"), risk: t("It is lost on a 1"), gone: t("It is gone") }), { half, usual: "stays", when: charged }),
    adder(t("Add to what it does"), [...rulePresets(), ...(item.charges ? [] : [charges]), ...presets], bare),
    gold("cost", t("Cost in gold pieces"), { rare: about.kind === "magic_items" }),
    number("weight", t("Weight in pounds"), { rare: about.kind === "magic_items" }),
    check("used_up", t("Using it uses it up"), { rare: about.kind !== "gear", when: () => !USED_UP.includes(item.category) }),
  ];
}

/** @param {About} about @returns {Field[]} */
export function magicItemFields(about) {
  const item = about.entry;
  const { category = "wondrous", bases: [base = "", ...others] = [], powers = [] } = item;
  const [based, asks] = [category in USUAL || !!base, (/** @type {string} */ roll) => powers.some((/** @type {Doc} */ { activity, spell }) => spell || activity?.[roll]) || item.activities?.some((/** @type {Doc} */ one) => one[roll])];
  const casts = { title: t("Casts a spell"), heading: t("Something to do"), add: (/** @type {Doc} */ one) => withPower(one, { spell: about.lists.spells.find(({ id }) => id === "magic-missile")?.id }) };
  const listed = list("powers", "", { add: "", opens: true, title: (power) => power.name ?? (powerTold(about, power) || t("Use")), told: priceTold, fields: (power) => powerFields(about, power) });
  return [
    oneOf("category", t("It is"), categories(), { half, usual: "wondrous", write: asCategory }),
    oneOf("rarity", t("Rarity"), orNone(rarities(), t("Not said")), { half }),
    oneOf("bases", t("A kind of"), orNone(bases(about, category)), { half, rare: !based, read: () => base, write: (one, id) => put(one, "bases", id ? [id, ...others] : others) }),
    numberOf("bonus", t("Bonus"), orNone(["1", "2", "3", "4", "5"].map((plus) => [plus, `+${plus}`])), { when: () => based || item.bonus }),
    check("attunement", t("It needs attunement")),
    several("only_for", t("By whom"), [["spellcaster", t("A spellcaster")], ...under(named(about, "classes"), t("Classes")), ...under(named(about, "species"), t("Species"))], { hint: t("Anyone"), when: () => item.attunement }),
    ...doingFields(about, [casts, ...activityPresets(about, (one, activity, name) => withPower(one, { activity, ...(one.powers?.length && { name }) }))], [
      listed,
      number("dc", t("Save DC"), { hint: t("its user’s"), when: () => item.dc || asks("save") }),
      code("attack", t("Attack bonus"), { half, hint: t("its user’s"), when: () => item.attack || asks("attack") }),
    ]),
    numberOf("holds_spell", t("Each copy holds a spell of"), orNone(spellLevels()), { half: false, rare: category !== "scroll" }),
    long("by_hand", t("Left for the table to apply"), { rows: 2, rare: !item.by_hand }),
    words("also_called", t("Other names that may be typed for it"), { rare }),
    several("other bases", t("It may also be a kind of"), bases(about, category), { rare, when: () => base, read: () => others, write: (one, ids) => put(one, "bases", [base, ...ids]) }),
    ...(based
      ? [
          check("proficient", t("Anyone is proficient with it"), { rare }),
          several("wielded_as", t("Proficiency with these will do"), named(about, "weapons"), { rare, when: () => category !== "armour" }),
          oneOf("alters.damage_type", t("Damage type"), orNone(damageTypes(), t("As usual")), { rare, when: () => category !== "armour" }),
          several("alters.properties", t("More properties"), properties(), { rare, when: () => category !== "armour" }),
          number("alters.range", t("Range in feet"), { rare, when: () => category !== "armour" }),
          number("alters.long_range", t("Long range"), { rare, when: () => category !== "armour" }),
          number("alters.strength", t("Strength needed"), { rare, when: () => category === "armour" }),
          check("alters.noisy", t("It does not hinder Stealth"), { rare, when: () => category === "armour", read: () => item.alters?.noisy === false, write: (one, quiet) => put(one, "alters.noisy", quiet ? false : undefined) }),
        ]
      : []),
  ];
}

/** @param {About} about */
const ordinary = (about) => doingFields(about, activityPresets(about, withActivity));

/** @param {About} about @returns {Field[]} */
export const weaponFields = (about) => [
  oneOf("category", t("It is"), pairs({ simple: t("Simple"), martial: t("Martial") }), { half }),
  check("ranged", t("Ranged"), { half }),
  code("damage", t("Damage"), { half, hint: "1d8" }),
  oneOf("damage_type", t("Damage type"), orNone(damageTypes()), { half }),
  someOf("properties", t("Properties"), properties()),
  code("versatile", t("Damage in two hands"), { hint: "1d10", when: ({ properties: its, versatile }) => versatile || its?.includes("versatile") }),
  ...[number("range", t("Range in feet")), number("long_range", t("Long range"))].map((field) => ({ ...field, when: (/** @type {Doc} */ one) => one.range || one.ranged || one.properties?.includes("thrown") })),
  oneOf("mastery", t("Mastery"), orNone(named(about, "rules", ({ mastery }) => mastery)), { when: ({ mastery }) => mastery || about.revised }),
  ...ordinary(about),
  number("bonus", t("Bonus"), { rare }),
];

/** @param {About} about @returns {Field[]} */
export const armourFields = (about) => [
  oneOf("category", t("It is"), armourKinds(), { half, write: (one, category) => ({ ...one, category, most_dex: category === "medium" ? 2 : undefined }) }),
  number("base", about.entry.category === "shield" ? t("Bonus") : t("Armour class")),
  number("most_dex", t("Dexterity, at most"), { hint: t("all"), when: ({ category }) => ["light", "medium"].includes(category) }),
  number("strength", t("Strength needed")),
  check("noisy", t("Disadvantage on Stealth")),
  ...ordinary(about),
];

/** So many of each of some things, and the field that adds one. @param {About} about @param {string} key @param {string} label @param {Partial<Field>} [more] @returns {Field[]} */
export const stacks = (about, key, label, more) => [
  list(key, "", { add: "", title: ({ item }) => labelOf(things(about), item), told: ({ count = 1 }) => [count > 1 && `× ${count}`], fields: () => [number("count", t("How many"), { usual: 1 })] }, more),
  oneOf(`+${key}`, label, orNone(things(about), t("Add…")), { ...more, read: () => "", write: (holder, item) => (item ? appended(holder, key, { item }) : holder) }),
];

/** @param {About} about @returns {Field[]} */
export const gearFields = (about) => [
  oneOf("category", t("It is"), pairs({ gear: t("Gear"), tools: t("Tools"), "artisans-tools": t("Artisan’s tools"), instruments: t("Instrument"), "gaming-sets": t("Gaming set"), ammunition: t("Ammunition"), packs: t("A pack of things") }), { usual: "gear" }),
  ...stacks(about, "contents", t("What is in it"), { when: ({ category, contents }) => contents || category === "packs" }),
  ...ordinary(about),
];
