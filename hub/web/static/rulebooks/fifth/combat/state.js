// What a creature is going through: dying, concentrating, and how its conditions end.
import { useOnce } from "../../../lib/forms.js";
import { html } from "../../../lib/ui.js";
import { t } from "../../../lib/words.js";
import { ABILITIES, conditionName } from "./choices.js";
import { DeathMarks } from "./marks.js";

/** @import { View } from "../../../lib/types.js" */
/** @import { EndingView } from "views/fifth.js" */
/** @import { About, Known } from "./types.js" */

/** The features that it has only while it is under something. @param {Known} creature */
export const lentTo = ({ sheet }) => sheet.features.filter(({ id }) => id.startsWith("under."));

/** @param {About} props */
export function Dying({ view, send, creature }) {
  const roll = useOnce(() => send({ type: "death_save", creature: creature.id }));
  if (creature.status !== "dying") return null;
  const due = creature.combat?.due.includes("death") || !view.fight?.order.includes(creature.id);
  return html`<div class="row dying">
    <${DeathMarks} creature=${creature} />
    <button class=${due ? "solid danger" : ""} disabled=${!due && view.you.role !== "gm"} onClick=${roll}>${t("Death save")}</button>
  </div>`;
}

/** @param {About} props */
export function Concentration({ send, creature: { id, concentration, combat } }) {
  return (
    concentration &&
    html`<div class="row">
      <span class="grow">
        ${t("Concentrating on {spell}", { spell: concentration })}
        ${combat?.kept && html`<small class="muted block">${t("Held: {total} against {dc}", combat.kept)}</small>`}
      </span>
      <button onClick=${() => send({ type: "concentrate", creature: id, spell: null })}>${t("Drop it")}</button>
    </div>`
  );
}

/** @param {View} view @param {EndingView} ending */
function until(view, { at, own, whose, save, dc, sustained, note }) {
  const name = view.creatures[whose ?? ""]?.name;
  const turn = own
    ? { start: t("Until its next turn starts."), end: t("Until its next turn ends.") }
    : name
      ? { start: t("Until {name}’s next turn starts.", { name }), end: t("Until {name}’s next turn ends.", { name }) }
      : { start: t("Until another’s turn starts."), end: t("Until another’s turn ends.") };
  const ability = save && t(ABILITIES[save]);
  const saved = save ? (dc ? t("A {ability} save of {dc} ends it.", { ability, dc }) : t("A {ability} save ends it.", { ability })) : dc && t("Escape on {dc}.", { dc });
  return [note, at && turn[at], saved, sustained && t("It ends with the spell.")].filter(Boolean).join(" ");
}

/** @param {About} props */
export function Endings({ view, creature }) {
  const lines = (creature.combat?.endings ?? []).map((ending) => [ending.condition, until(view, ending)]).filter(([, text]) => text);
  return lines.length > 0 && html`<ul>${lines.map(([name, text]) => html`<li><small><b class="capital">${conditionName(creature, name)}</b> <span class="muted">${text}</span></small></li>`)}</ul>`;
}

/** @param {About} props */
export function Exhaustion({ view, send, creature: { id, exhaustion = 0 } }) {
  const set = (/** @type {number} */ level) => send({ type: "exhaustion", creature: id, level });
  const effects = [t("disadvantage on checks"), t("half speed"), t("disadvantage on attacks and saves"), t("half the hit points"), t("no speed"), t("death")];
  const by2024 = view.table.rulebook !== "fifth" && exhaustion > 0 && exhaustion < effects.length;
  const now = by2024 ? [t("−{less} on d20 tests", { less: 2 * exhaustion }), t("{feet} feet slower", { feet: 5 * exhaustion })] : effects.slice(0, exhaustion);
  return html`<div class="row">
    <span class="grow">${t("Exhaustion {level}", { level: exhaustion })}<small class="muted block">${now.join(", ")}</small></span>
    <button class="square" aria-label=${t("Less exhaustion")} disabled=${!exhaustion} onClick=${() => set(exhaustion - 1)}>−</button>
    <button class="square" aria-label=${t("More exhaustion")} disabled=${exhaustion === effects.length} onClick=${() => set(exhaustion + 1)}>+</button>
  </div>`;
}
