// What a creature has done with its action this round.
import { stillActing } from "../../lib/creatures.js";
import { Check } from "../../lib/forms.js";
import { html } from "../../lib/ui.js";
import { t } from "../../lib/words.js";

/** @import { Creature, View } from "../../lib/types.js" */

/** @param {{ view: View, creature: Creature }} props */
export function Acted({ view, creature }) {
  const taken = view.bx?.acted[creature.id] ?? [];
  const attacks = taken.filter((action) => action === "attack").length;
  if (!taken.length) return null;
  return html`<span class="tags">
    ${attacks > 0 && html`<span class="tag">${t("attacked")}${attacks > 1 && html` <b>${attacks}</b>`}</span>`}
    ${taken.includes("spell") && html`<span class="tag">${t("cast a spell")}</span>`}
  </span>`;
}

/** For a player whose action is spent, or whose turn it is not. @param {{ view: View, creature: Creature, checked: boolean, onChange: () => void }} props */
export function Anyway({ view, creature, ...check }) {
  if (view.you.role === "gm" || !view.fight || (stillActing(view).includes(creature.id) && !view.bx?.acted[creature.id])) return null;
  return html`<${Check} label=${t("Act anyway; the GM is told")} ...${check} />`;
}
