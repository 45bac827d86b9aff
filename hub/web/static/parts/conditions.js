// A creature's conditions, and the way to add one.
import { Field, Form, useOnce } from "../lib/forms.js";
import { html, useState } from "../lib/ui.js";
import { t, term } from "../lib/words.js";
import { Dialog } from "./dialog.js";
import { EntryLink } from "./look-up.js";

/** @import { Creature, Live } from "../lib/types.js" */

const LENGTHS = [null, 1, 2, 3, 5, 10];

/** @param {Live & { creature: Creature }} props */
export function ConditionList({ view, send, creature }) {
  const held = Object.entries(creature.conditions);
  const reminders = new Map(Object.entries(view.table.conditions));
  const shown = (/** @type {string} */ name) => creature.condition_names?.[name] ?? term("condition", name);
  if (!held.length) return null;
  return html`<ul class="list">
    ${held.map(
      ([name, { turns }]) =>
        html`<li key=${name} class="row">
          <span class="grow">
            <${EntryLink} kind="condition" id=${name} name=${shown(name)}><b class="capital">${shown(name)}</b><//>${turns && `, ${turns === 1 ? t("1 turn left") : t("{turns} turns left", { turns })}`}
            <small class="muted block">${term("reminder", reminders.get(name))}</small>
          </span>
          <button
            aria-label=${t("End {name}", { name: shown(name) })}
            onClick=${() => send({ type: "condition.remove", creature: creature.id, name })}
          >
            ${t("End")}
          </button>
        </li>`,
    )}
  </ul>`;
}

/** @param {Live & { creature: Creature, onClose: () => void }} props */
export function ConditionDialog({ view, send, creature, onClose }) {
  const [turns, setTurns] = useState(/** @type {number | null} */ (null));
  const add = useOnce(
    async (/** @type {string} */ name) =>
      (await send({ type: "condition.add", creature: creature.id, name, turns })) && onClose(),
  );
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onTyped = ({ currentTarget }) => setTurns(currentTarget.valueAsNumber || null);
  return html`<${Dialog} title=${t("Conditions of {name}", { name: creature.name })} onClose=${onClose}>
    <${ConditionList} view=${view} send=${send} creature=${creature} />
    <h3>${t("For how many turns?")}</h3>
    <div class="row lengths">
      ${LENGTHS.map(
        (length) =>
          html`<button aria-pressed=${turns === length} aria-label=${length ? null : t("Until ended")} onClick=${() => setTurns(length)}>
            ${length ?? "∞"}
          </button>`,
      )}
    </div>
    <div class="chips">
      ${Object.keys(view.table.conditions).map(
        (name) => html`<button class="capital" onClick=${() => add(name)}>${term("condition", name)}</button>`,
      )}
    </div>
    <${Form} class="row ends" onSend=${(/** @type {any} */ { name }) => add(name)}>
      <${Field} label=${t("Another")} name="name" required maxlength="60" />
      <label class="field narrow">
        <span>${t("Turns")}</span>
        <input type="number" min="1" max="9999" inputmode="numeric" value=${turns ?? ""} onInput=${onTyped} />
      </label>
      <button>${t("Add")}</button>
    <//>
  <//>`;
}
