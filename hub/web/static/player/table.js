// The rest of the table as a player sees it: whispers, the order and the party.
import { everyone, inOrder } from "../lib/creatures.js";
import { html } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Armour, Bar, HitPoints, Name, Tags } from "../parts/vitals.js";

/** @import { Creature, Live } from "../lib/types.js" */

/** Unread ones stand out at the top; read ones fold away. @param {Live & { read: boolean }} props */
export function Whispers({ view, send, read }) {
  const whispers = Object.entries(view.whispers)
    .filter(([, whisper]) => whisper.read === read)
    .sort(([, a], [, b]) => b.at - a.at);
  const cards = whispers.map(
    ([whisper, { creature, text }]) =>
      html`<div key=${whisper} class="card row whispered">
        <p class="grow"><small class="block">${t("Whispered to {name}", { name: view.creatures[creature].name })}</small>${text}</p>
        ${!read && html`<button onClick=${() => send({ type: "whisper.read", whisper })}>${t("Got it")}</button>`}
      </div>`,
  );
  if (!read || !cards.length) return cards;
  return html`<details><summary>${t("Earlier whispers ({count})", { count: cards.length })}</summary><div class="stack">${cards}</div></details>`;
}

/** @param {{ title: string, creatures: (Creature & { row?: string, acting?: boolean, done?: boolean })[], view: Live["view"] }} props */
function Roster({ title, creatures, view }) {
  if (!creatures.length) return null;
  return html`<h3>${title}</h3>
    <ol class="roster" aria-label=${title}>
      ${creatures.map(
        (creature) =>
          html`<li key=${creature.row ?? creature.id} class="side-${creature.side}" aria-current=${!!creature.acting}>
            <div class="row">
              ${view.fight?.order.includes(creature.id) && html`<span class="initiative">${creature.initiative}</span>`}
              <${Name} name=${creature.name} />
              ${creature.done && html`<span class="tag">${t("done")}</span>`}
              ${creature.side === "hero" && html`<${Armour} creature=${creature} />`}
              <${HitPoints} creature=${creature} />
            </div>
            <${Bar} creature=${creature} />
            <${Tags} creature=${creature} />
          </li>`,
      )}
    </ol>`;
}

/** @param {Live} props */
export const Order = ({ view }) => html`<${Roster} title=${t("Order")} creatures=${inOrder(view)} view=${view} />`;

/** The order shows whoever is in it, so this lists the rest. @param {Live} props */
export function Party({ view }) {
  const rest = everyone(view).filter(({ id, player }) => !view.fight?.order.includes(id) && player !== view.you.player);
  return html`
    <${Roster} title=${t("Party")} creatures=${rest.filter(({ side }) => side !== "foe")} view=${view} />
    <${Roster} title=${t("Others")} creatures=${rest.filter(({ side }) => side === "foe")} view=${view} />
  `;
}
