// How far a character is from its next level.
import { html } from "../lib/ui.js";
import { t } from "../lib/words.js";

/** @import { Progress } from "views/loot.js" */

/** @param {Progress} progress */
export const isDue = ({ xp, next }) => next !== null && xp >= next;

/** @param {{ progress: Progress }} props */
export function ProgressBar({ progress: { xp, floor, next } }) {
  const share = next === null ? 1 : Math.max(0, Math.min(1, (xp - floor) / (next - floor || 1)));
  return html`<span class="block" style=${{ "--health": "var(--gold)" }}>
    <small class="muted">${next === null ? t("{xp} XP", { xp }) : t("{xp} of {next_level} XP", { xp, next_level: next })}</small>
    <span class="bar"><i style=${{ width: `${100 * share}%` }}></i></span>
  </span>`;
}
