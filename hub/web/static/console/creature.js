// All that the GM can do with one creature.
import { Place } from "../lib/addons.js";
import { Form } from "../lib/forms.js";
import { html } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { ConditionList } from "../parts/conditions.js";
import { Dialog } from "../parts/dialog.js";
import { Keypad } from "../parts/keypad.js";
import { EntryLink } from "../parts/look-up.js";
import { Stress } from "../parts/stress.js";
import { TurnButtons } from "../parts/turns.js";
import { Armour, HitPoints, Tags } from "../parts/vitals.js";

/** @import { Creature } from "../lib/types.js" */
/** @import { ConsoleProps } from "./types.js" */

/** @param {ConsoleProps & { creature: Creature }} props */
export function CreatureDialog({ creature, ...props }) {
  const { view, send, open, onClose } = props;
  const { id, side } = creature;
  const inOrder = view.fight?.order.includes(id);
  /** @type {(label: string, type: string, more?: object, look?: string) => unknown} */
  const act = (label, type, more = { creature: id }, look = "") =>
    html`<button class=${look} onClick=${async () => (await send({ type, ...more })) && onClose()}>${label}</button>`;
  const name = side === "hero" ? creature.name : html`<${EntryLink} kind="creature" id=${id} name=${creature.name}>${creature.name}<//>`;
  const title = html`${name} <small><${HitPoints} creature=${creature} /> <${Armour} creature=${creature} /></small>`;

  return html`<${Dialog} title=${title} onClose=${onClose}>
    <${Tags} creature=${creature} />
    ${creature.player && html`<p class="muted">${t("Played by {name}", { name: view.players[creature.player]?.name })}</p>`}
    ${creature.notes && html`<p class="notes">${creature.notes}</p>`}
    <${ConditionList} ...${props} creature=${creature} />
    <${Stress} creature=${creature} send=${send} />
    <${Place} name="creature" ...${props} creature=${creature} />
    <div class="actions">
      <button onClick=${() => open("conditions", id)}>${t("Condition")}</button>
      ${(side !== "foe" || creature.player) && html`<button onClick=${() => open("whisper", id)}>${t("Whisper")}</button>`}
      <${TurnButtons} ...${props} creature=${creature} onReady=${() => open("ready", id)} />
      ${creature.hidden ? act(t("Reveal"), "creature.reveal") : act(t("Hide"), "creature.hide")}
      ${creature.alias && act(t("Show true name"), "creature.edit", { creature: id, alias: null })}
      ${side === "hero" && act(creature.away ? t("Back") : t("Away"), "creature.away", { creature: id, away: !creature.away })}
      ${inOrder && view.fight?.turn !== id && act(t("Give the turn"), "fight.edit", { turn: id })}
      ${(inOrder || creature.delayed) && act(t("Leave the fight"), "fight.leave")}
      <button onClick=${() => open("edit", id)}>${t("Correct")}</button>
      ${act(t("Remove"), "creature.remove", { creature: id }, "danger")}
    </div>
  <//>`;
}

/** @param {ConsoleProps & { creature: Creature }} props */
export function InitiativePad({ send, creature, onClose }) {
  const act = (/** @type {number} */ initiative) => send({ type: "creature.edit", creature: creature.id, initiative });
  return html`<${Keypad} title=${t("Initiative of {name}", { name: creature.name })} main=${{ label: t("Set"), act }} onClose=${onClose} />`;
}

/** @param {ConsoleProps & { creature: Creature }} props */
export function WhisperDialog({ view, send, creature, onClose }) {
  const earlier = Object.values(view.whispers).filter((whisper) => whisper.creature === creature.id);
  const whisper = async (/** @type {any} */ { text }) =>
    (await send({ type: "whisper", creature: creature.id, text })) && onClose();
  return html`<${Dialog} title=${t("Whisper to {name}", { name: creature.name })} onClose=${onClose}>
    <${Form} onSend=${whisper}>
      <textarea name="text" aria-label=${t("Whisper")} rows="3" maxlength="500" required autofocus></textarea>
      <button class="solid primary">${t("Whisper")}</button>
    <//>
    <ul class="list">
      ${earlier
        .sort((a, b) => b.at - a.at)
        .map(({ text, read }) => html`<li class="row"><span class="grow">${text}</span><small class="muted">${read ? t("read") : t("unread")}</small></li>`)}
    </ul>
  <//>`;
}
