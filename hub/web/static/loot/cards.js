// Taking a drawn treasure card: what the hub reads in it, what it has to ask, and where it goes.
import { useStyle } from "../lib/addons.js";
import { useOnce } from "../lib/forms.js";
import { html, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { takers } from "./party.js";
import { STYLE } from "./shared.js";

/** @import { CardView } from "views/loot.js" */
/** @import { Props } from "./types.js" */

/** @param {Props & { card: CardView, whole?: boolean }} props */
function Claim({ view, send, card: { id: card, title, text, holds, questions }, whole }) {
  const [picks, setPicks] = useState(/** @type {(number | null)[]} */ (questions.map(() => null)));
  const take = useOnce((/** @type {string | null} */ creature) => send({ type: "treasure.take", card, creature, picks }));
  const unsure = picks.includes(null);
  /** @param {string[]} ways @param {number} at */
  const question = (ways, at) =>
    html`<div class="chips" role="group" aria-label=${t("Which is it?")}>
      ${ways.map((way, pick) => html`<button class="small" aria-pressed=${picks[at] === pick} onClick=${() => setPicks(picks.map((was, other) => (other === at ? pick : was)))}>${way}</button>`)}
    </div>`;
  return html`<section class="card stack claim" aria-label=${t("Take {title}", { title })}>
    ${(whole || !holds.length) && html`<small class="muted">${[title, whole && text].filter(Boolean).join(": ")}</small>`}
    ${holds.length > 0 && html`<b>${holds.join(", ")}</b>`}
    ${questions.length > 0 && html`<b>${t("Which is it?")}</b>${questions.map(question)}`}
    <div class="chips">
      ${takers(view).map(({ id, name, away }) => !away && html`<button key=${id} class="primary clip" disabled=${unsure} onClick=${() => take(id)}>${t("To {name}", { name })}</button>`)}
      <button class="primary" disabled=${unsure} onClick=${() => take(null)}>${t("To the stash")}</button>
      ${view.you.role === "gm" && html`<button class="quiet" onClick=${() => send({ type: "treasure.leave", card })}>${t("Leave it")}</button>`}
    </div>
  </section>`;
}

/** @param {Props & { cards: CardView[] }} props */
export const Claims = ({ cards, ...props }) => useStyle(STYLE) && cards.map((card) => html`<${Claim} key=${card.id} ...${props} card=${card} />`);
