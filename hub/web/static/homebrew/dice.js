// Dice as a book says them, "8d6, and a die more for each slot level", and as the formula that the hub rolls.

/** @import { Doc } from "./types.js" */
/** @typedef {{ dice: string, growth: string, plus: string }} Said `growth` is so many dice for each slot level, or `tiers`. */

const BY_SLOT = /^(?:(\d+) \+ )?(?:(\d+) \* )?(?:slot|\(slot - (\d+)\))(?: ([+-]) (\d+))?$/;
const TIERS = "at(level, {5: 1, 11: 2, 17: 3})";
const BY_TIERS = /^(?:(\d+) \+ at\(level, \{5: 1, 11: 2, 17: 3\}\)|at\(level, \{[01]: 1, 5: 2, 11: 3, 17: 4\}\))$/;

/** What a formula comes to at a spell's own level, and how it grows. Null for any other formula. @param {string} formula @param {number} level */
export function readCount(formula, level) {
  if (/^\d+$/.test(formula)) return { count: Number(formula), growth: "" };
  const [tiers, slots] = [BY_TIERS.exec(formula), BY_SLOT.exec(formula)];
  if (tiers) return { count: Number(tiers[1] ?? 1), growth: "tiers" };
  if (!slots) return null;
  const [, first = 0, each = "1", from = 0, sign, last = 0] = slots;
  const count = Number(first) + Number(each) * (level - Number(from)) + (sign === "-" ? -1 : 1) * Number(last);
  return count > 0 ? { count, growth: each } : null;
}

/** @param {number | string} count @param {string} growth @param {number} level */
export const writeCount = (count, growth, level) => (!growth ? `${count}` : growth === "tiers" ? `${count} + ${TIERS}` : `${count} + ${growth === "1" ? "" : `${growth} * `}(slot - ${level})`);

/** Any formula that is not of these shapes is its own `dice`. @param {string} written @param {number} level @returns {Said} */
export function readDice(written, level) {
  const [, rest, plus = ""] = /^(.*?)(?: ?\+ ?\{(\w+)\})?$/s.exec(written) ?? [];
  const [, formula, die] = /^\{(.*)\}(d\d+(?: ?[+-] ?\d+)?)$/.exec(rest) ?? [];
  const grown = formula && readCount(formula, level);
  return grown ? { dice: `${grown.count}${die}`, growth: grown.growth, plus } : { dice: rest, growth: "", plus };
}

/** Whether there are dice to be more of. @param {string} dice */
export const canGrow = (dice) => /^\d*d\d+[^{]*$/i.test(dice.trim());

/** @param {Said} said @param {number} level */
export function writeDice({ dice, growth, plus }, level) {
  const [, count, die] = (growth && canGrow(dice) && /^(\d*)d(.*)$/i.exec(dice.trim())) || [];
  return dice.trim() && (die ? `{${writeCount(count || 1, growth, level)}}d${die}` : dice.trim()) + (plus && ` + {${plus}}`);
}

/** A spell at another level does what it did at its own. A cantrip grows with its caster, and others with the slot. @param {Doc} spell @param {number} level */
export function atLevel(spell, level) {
  const [was, activity] = [spell.level, { ...spell.activity }];
  const grows = (/** @type {string} */ growth) => (!level ? "tiers" : !was ? "1" : growth);
  /** @param {any} formula */
  function counted(formula) {
    const said = formula && readCount(formula, was);
    return said?.growth ? writeCount(said.count, grows(said.growth), level) : formula;
  }
  /** @param {Doc} effect */
  function rolled(effect) {
    const said = readDice(effect.value ?? "", was);
    return said.growth ? { ...effect, value: writeDice({ ...said, growth: grows(said.growth) }, level) } : effect;
  }
  activity.effects &&= activity.effects.map(rolled);
  activity.repeats &&= counted(activity.repeats);
  activity.targets &&= { ...activity.targets, count: counted(activity.targets.count) };
  return { ...spell, level, activity };
}
