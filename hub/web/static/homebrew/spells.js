// The form of a spell. What its book's lines say of time, range and duration also sets the numbers that play it.
import { t } from "../lib/words.js";
import { check, text } from "../rulebooks/data/editor/describing.js";
import { activityFields, activityPresets } from "./activities.js";
import { adder, either, group, numberOf, oneOf, put, someOf } from "./controls.js";
import { atLevel } from "./dice.js";
import { named, orNone, pairs, schools, spellLevels } from "./names.js";

/** @import { About, Doc, Field } from "./types.js" */

const [rare, half] = [true, true];
/** @type {Record<string, number>} */
const ROUNDS = { round: 1, minute: 10, hour: 600 };

/** @param {Doc} spell @param {string} [time] */
const timed = (spell, time) => put(put(spell, "time", time), "activity.cost.time", /bonus|reaction|action/i.exec(time ?? "action")?.[0].toLowerCase());

/** @param {Doc} spell @param {string} [range] */
function ranged(spell, range = "") {
  const feet = /^touch/i.test(range) ? 5 : Number(/^(\d{1,5}) ?(f|$)/i.exec(range)?.[1]) || undefined;
  const aimed = /^self/i.test(range) && spell.activity?.targets?.who === "friend" && !spell.activity.targets.area ? put(spell, "activity.targets.who", "self") : spell;
  return put(put(aimed, "range", range), "activity.range", feet);
}

/** @param {Doc} spell @param {string} [duration] */
function lasting(spell, duration) {
  const [, count, unit = ""] = /(\d+) ?(round|minute|hour)/i.exec(duration ?? "") ?? [];
  const rounds = Number(count) * ROUNDS[unit.toLowerCase()];
  return put(put(spell, "duration", duration), "rounds", rounds >= 1 && rounds <= ROUNDS.hour ? rounds : undefined);
}

/** Its casting time and range stay. One that causes something lasts a minute, unless it says. @param {Doc} spell @param {Doc} activity */
function doing(spell, activity) {
  const lasts = activity.effects[0].do === "condition" && (spell.duration ?? "Instantaneous") === "Instantaneous";
  const done = { ...spell, activity: { ...spell.activity, attack: undefined, save: undefined, ...activity, cost: spell.activity?.cost } };
  return lasts ? { ...lasting(done, "1 minute"), concentration: true } : done;
}

/** @param {About} about @returns {Field[]} */
export function spellFields(about) {
  const { activity = {} } = about.entry;
  const feet = ["10", "30", "60", "90", "120", "150"].map((count) => [`${count} feet`, t("{count} feet", { count })]);
  const times = pairs({ "1 action": t("Action"), "1 bonus action": t("Bonus action"), "1 reaction": t("Reaction"), "1 minute": t("1 minute"), "10 minutes": t("10 minutes"), "1 hour": t("1 hour") });
  const durations = pairs({
    Instantaneous: t("Instantaneous"), "1 round": t("1 round"), "1 minute": t("1 minute"), "10 minutes": t("10 minutes"), "1 hour": t("1 hour"), "8 hours": t("8 hours"), "24 hours": t("24 hours"),
    "Until dispelled": t("Until dispelled"),
  });
  const bare = !activity.effects?.length && !activity.save && !activity.attack;
  return [
    numberOf("level", t("Spell level"), spellLevels(), { write: (spell, level) => atLevel(spell, Number(level)) }),
    oneOf("school", t("School"), orNone(schools(), t("Not said")), { half }),
    someOf("classes", t("On the lists of"), named(about, "classes", ({ id, casts }) => casts || about.entry.classes?.includes(id))),
    either("time", t("Casting time"), times, { half, usual: "1 action", write: timed }),
    either("range", t("Range"), orNone([["Self", t("Self")], ["Touch", t("Touch##a range")], ...feet], t("Not said")), { half, write: ranged }),
    either("duration", t("Duration"), durations, { half, usual: "Instantaneous", write: lasting, read: ({ duration }) => duration?.replace(/^Up to /, "") }),
    check("concentration", t("Concentration"), { half }),
    ...(bare ? [adder(t("Say what it does"), activityPresets(about, doing), true)] : []),
    { ...group("activity", activityFields(about, activity)), rare: bare },
    text("components", t("Components"), { rare, half, hint: "VSM" }),
    check("ritual", t("Ritual"), { rare, half }),
    check("again", t("While it lasts, it can be made to act again"), { rare }),
    check("after_hit", t("It is cast just after a hit with a weapon"), { rare }),
  ];
}
