// Concentration, exhaustion and death saves, as every page shows them.
import { html } from "../../../lib/ui.js";
import { t } from "../../../lib/words.js";

/** @import { Creature } from "../../../lib/types.js" */

export const STYLE = "/static/rulebooks/fifth/combat/combat.css";

/** @param {{ creature: Creature }} props */
export const Tags = ({ creature: { concentration, exhaustion, shape } }) => [
  !!shape?.own_hp && html`<span class="tag">${t("own hp")} <b>${shape.own_hp}/${shape.own_max_hp}</b></span>`,
  concentration && html`<span class="tag focus"><span role="img" aria-label=${t("Concentrating on")}>◎</span> ${concentration}</span>`,
  !!exhaustion && html`<span class="tag">${t("exhaustion")} <b>${exhaustion}</b></span>`,
];

/** @param {{ creature: Creature }} props */
export function DeathMarks({ creature: { status, death_saves } }) {
  if (status !== "dying" || !death_saves) return null;
  const { successes, failures } = death_saves;
  /** @type {(count: number, look: string, mark: string) => unknown} */
  const three = (count, look, mark) => html`<span>${[0, 1, 2].map((at) => html`<i class=${at < count ? look : ""}>${at < count ? mark : ""}</i>`)}</span>`;
  return html`<span class="death-marks" role="img" aria-label=${t("Death saves: {successes} made, {failures} failed", { successes, failures })}>
    ${three(successes, "heal", "✓")}${three(failures, "hit", "✕")}
  </span>`;
}
