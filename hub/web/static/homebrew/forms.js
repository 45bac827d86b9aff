// The whole form of each kind of entry, what a new one starts as, and the line that tells it.
import { t } from "../lib/words.js";
import { text } from "../rulebooks/data/editor/describing.js";
import { activityTold } from "./activities.js";
import { oneOf, put } from "./controls.js";
import { featCategories, featureFields, featureTold, prose } from "./features.js";
import { armourFields, gearFields, itemTold, magicItemFields, weaponFields } from "./items.js";
import { orNone } from "./names.js";
import { backgroundFields, newBackground, newSpecies, speciesFields, subclassFields } from "./origins.js";
import { spellFields } from "./spells.js";

/** @import { About, Doc, Field } from "./types.js" */

const LONGEST_LINE = 240;

/** @param {About} about */
const featFields = (about) => [
  oneOf("category", t("Kind of feat"), orNone(featCategories()), { half: true, rare: !about.revised }),
  ...featureFields(about, about.entry, true),
];

/** @param {About} _ @param {Doc} origin */
const originTold = (_, { features = [] }) => features.map((/** @type {Doc} */ { name }) => name).join(", ");

/** @type {Record<string, { fields: (about: About) => Field[], told: (about: About, entry: Doc) => string, fresh?: (revised: boolean) => Doc }>} */
const FORMS = {
  magic_items: { fields: magicItemFields, told: itemTold },
  weapons: { fields: weaponFields, told: itemTold, fresh: () => ({ category: "martial", damage: "1d8", damage_type: "slashing" }) },
  armour: { fields: armourFields, told: itemTold, fresh: () => ({ category: "light", base: 12 }) },
  gear: { fields: gearFields, told: itemTold },
  spells: { fields: spellFields, told: (about, { activity }) => activityTold(about, activity), fresh: () => ({ level: 1, range: "60 feet", activity: { cost: { time: "action" }, range: 60 } }) },
  feats: { fields: featFields, told: featureTold, fresh: (revised) => (revised ? { category: "general", requires: { level: 4 } } : {}) },
  subclasses: { fields: subclassFields, told: originTold },
  species: { fields: speciesFields, told: originTold, fresh: newSpecies },
  backgrounds: { fields: backgroundFields, told: originTold, fresh: newBackground },
};

/** @param {string} kind @param {boolean} revised @returns {Doc} */
export const freshEntry = (kind, revised) => FORMS[kind].fresh?.(revised) ?? {};

/** @param {string} told */
const line = (told) => told.charAt(0).toUpperCase() + (told.length > LONGEST_LINE ? `${told.slice(1, LONGEST_LINE - 1)}…` : told.slice(1));

/** @param {About} about @returns {Field[]} */
export const formOf = (about) => [text("name", t("Name")), ...FORMS[about.kind].fields(about), ...prose(line(FORMS[about.kind].told(about, about.entry)))];

/** @param {About} about @param {(text: string | undefined, told: string) => string | undefined} choose */
function relined(about, choose) {
  const lined = (/** @type {Doc} */ part, /** @type {string} */ told) => put(part, "text", choose(part.text, line(told)) || undefined);
  const entry = lined(about.entry, FORMS[about.kind].told(about, about.entry));
  return put(entry, "features", entry.features?.map((/** @type {Doc} */ feature) => lined(feature, featureTold(about, feature))));
}

/** For saving. What has no line of its own gets the one that tells what it does. @param {About} about */
export const withLines = (about) => relined(about, (typed, told) => typed || told);
/** For opening. Such a line is taken out again, and so follows what is changed. @param {About} about */
export const withoutLines = (about) => relined(about, (typed, told) => (typed === told ? "" : typed));
