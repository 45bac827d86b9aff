// Delay, act now, ready and fire: the same for the GM and for a player.
import { stillActing } from "../lib/creatures.js";
import { Field, Form } from "../lib/forms.js";
import { html } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Dialog } from "./dialog.js";

/** @import { Creature, Live } from "../lib/types.js" */

/** Those that apply now. @param {Live & { creature: Creature, onReady: () => void }} props */
export function TurnButtons({ view, send, creature, onReady }) {
  const acting = stillActing(view).includes(creature.id);
  const sends = (/** @type {string} */ type) => () => send({ type, creature: creature.id });
  return html`
    ${acting && view.table.by_number && creature.status === "up" && html`<button onClick=${sends("fight.delay")}>${t("Delay")}</button>`}
    ${acting && !creature.ready && html`<button onClick=${onReady}>${t("Ready")}</button>`}
    ${creature.ready && html`<button class="primary" onClick=${sends("fight.fire")}>${t("Fire")}</button>`}
    ${creature.delayed && html`<button class="primary" onClick=${sends("fight.act_now")}>${t("Act now")}</button>`}
  `;
}

/** @param {Live & { creature: Creature, onClose: () => void }} props */
export function ReadyDialog({ send, creature, onClose }) {
  const ready = async (/** @type {any} */ { trigger }) =>
    (await send({ type: "fight.ready", creature: creature.id, trigger })) && onClose();
  return html`<${Dialog} title=${t("{name} readies an action", { name: creature.name })} onClose=${onClose}>
    <${Form} class="row ends" onSend=${ready}>
      <${Field} label=${t("Trigger")} name="trigger" placeholder=${t("the door opens")} required maxlength="200" autofocus />
      <button class="solid primary">${t("Ready")}</button>
    <//>
  <//>`;
}
