// The coins and things in one place: the stash, or a hero's pack.
import { useStyle } from "../lib/addons.js";
import { useOnce } from "../lib/forms.js";
import { html } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Dialog } from "../parts/dialog.js";
import { takers } from "./party.js";
import { coinsInWords, STYLE } from "./shared.js";

/** @import { Props } from "./types.js" */

/** With no `creature`, the stash. @param {Props} props */
export function Holdings({ view, send, open, creature }) {
  const { coins = {}, things = {} } = (creature ? creature.belongings : view.loot?.stash) ?? {};
  const sum = coinsInWords(view, coins);
  const own = view.you.role === "player" && !creature ? takers(view) : [];
  const take = useOnce((/** @type {string} */ item) => send({ type: "stash.take", creature: own[0].id, item }));
  const move = (/** @type {string | null} */ item) => open("loot.move", creature?.id, item);
  const lines = Object.entries(things).sort(([, a], [, b]) => a.name.localeCompare(b.name));
  if (!sum && !lines.length) return html`<p class="empty">${creature ? t("Nothing to hand over.") : t("The stash is empty.")}</p>`;
  return html`<ul class="list holdings">
    ${sum &&
    html`<li class="row">
      <b class="grow coins">${sum}</b>
      <button onClick=${() => move(null)}>${creature || view.you.role === "gm" ? t("Give") : t("Take##a thing")}</button>
      <button class="primary" onClick=${() => open("loot.split", creature?.id)}>${t("Split##coins")}</button>
    </li>`}
    ${lines.map(
      ([id, { name, count, note, truth }]) =>
        html`<li key=${id} class="row">
          <button class="grow" onClick=${() => move(id)}>
            ${name} ${count > 1 && html`<span class="muted">×${count}</span>`}
            ${note && html`<small class="block muted">${note} ${truth && html`<b class="tag secret">${truth}</b>`}</small>`}
          </button>
          ${own.length === 1 && html`<button aria-label=${t("Take one: {name}", { name })} onClick=${() => take(id)}>${count > 1 ? t("Take one") : t("Take##a thing")}</button>`}
        </li>`,
    )}
  </ul>`;
}

/** @param {Props} props */
export function BelongingsDialog(props) {
  if (!useStyle(STYLE)) return null;
  return html`<${Dialog} title=${t("{name} can hand over", { name: props.creature?.name })} onClose=${props.onClose}><${Holdings} ...${props} /><//>`;
}
