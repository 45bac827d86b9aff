// Abilities and spells, and the willpower that they cost.
import { Check, Field, Form, NumberField, useOnce } from "../../lib/forms.js";
import { html } from "../../lib/ui.js";
import { said, t } from "../../lib/words.js";
import { Dialog } from "../../parts/dialog.js";
import { WillpowerRow } from "./hero.js";
import { listed, useCatalog } from "./terms.js";

/** @import { About } from "./types.js" */

/** @param {About} props */
export function Powers(props) {
  const { send, open, seat, creature } = props;
  const { id, sheet } = creature;
  const catalog = useCatalog(seat);
  /** @type {string[]} */
  const learnt = sheet.entered.abilities;
  const write = (/** @type {string[]} */ abilities) => send({ type: "sheet.edit", creature: id, sheet: { abilities }, base: { abilities: learnt } });
  const act = useOnce((/** @type {{ type: string } & Record<string, unknown>} */ intent) => send({ ...intent, creature: id }));
  const price = (/** @type {number} */ cost) => t("{cost} WP", { cost });
  const ability = (/** @type {any} */ { key, name, note, cost, times, effect }) =>
    html`<li key=${key} class="row">
      <span class="grow"><b>${said(name)}${times > 1 && ` ×${times}`}</b><small class="muted block">${said(note)}</small></span>
      ${cost > 0 && !effect?.startsWith("free_") && html`<button aria-label=${t("Use {name}", { name: said(name) })} onClick=${() => act({ type: "ability.use", ability: key })}>${price(cost)}</button>`}
      ${learnt.includes(key) &&
      html`<button class="square quiet" aria-label=${t("Remove {name}", { name: said(name) })} onClick=${() => write(learnt.filter((_, at) => at !== learnt.indexOf(key)))}>✕</button>`}
    </li>`;
  /** @param {any} spell */
  function spell({ key, name, note, cost, trick, school }) {
    const intent = { type: "cast", spell: key };
    return html`<div key=${key} class="row">
      <button class="db-line grow" onClick=${() => open("spell", id, key)}><span class="grow"><b>${name}</b><small class="muted block">${note}</small></span></button>
      <button class="primary" aria-label=${t("Cast {name}", { name })} onClick=${() => (trick ? act(intent) : open("attempt", id, { title: name, intent, why: `skills.${school}` }))}>${price(cost)}</button>
    </div>`;
  }
  return html`
    <${WillpowerRow} ...${props} />
    <h3>${t("Abilities")}</h3>
    <ul class="list">${listed(sheet.abilities).map(ability)}</ul>
    <${Form} class="row ends" onSend=${(/** @type {any} */ { ability }) => write([...learnt, ability])} keep>
      <label class="field">
        <span>${t("A heroic ability")}</span>
        <select name="ability">${catalog?.abilities.map(({ id, name, innate }) => !innate && html`<option value=${id}>${said(name)}</option>`)}</select>
      </label>
      <button>${t("Learn")}</button>
    <//>
    <h3>${t("Spells")}</h3>
    ${listed(sheet.spells).map(spell)}
    <button onClick=${() => open("spell", id)}>${t("Write down a spell")}</button>
  `;
}

/** @param {About & { data: string | null }} props */
export function SpellDialog({ send, creature, data: key, onClose }) {
  const schools = listed(creature.sheet.skills).filter(({ kind }) => kind === "magic");
  const was = (key && creature.sheet.spells[key]) || { cost: 2, school: schools[0]?.key };
  const write = async (/** @type {object | null} */ spell) => (await send({ type: "spell.write", creature: creature.id, key, spell })) && onClose();
  const save = (/** @type {any} */ { school, note, ...spell }) => write({ ...spell, school: school || null, note: note.trim() || null });
  return html`<${Dialog} title=${was.name ?? t("A new spell")} onClose=${onClose}>
    <${Form} onSend=${save} keep>
      <${Field} label=${t("Name")} name="name" value=${was.name} required maxlength="60" />
      <div class="row ends">
        <label class="field">
          <span>${t("School")}</span>
          <select name="school">
            <option value="">${t("General")}</option>
            ${schools.map(({ key, name }) => html`<option value=${key} defaultSelected=${key === was.school}>${said(name)}</option>`)}
          </select>
        </label>
        <${NumberField} label=${t("WP for each power level")} name="cost" value=${was.cost} max="99" required />
      </div>
      <${Check} label=${t("A trick, which needs no roll")} name="trick" defaultChecked=${was.trick} />
      <${Field} label=${t("Your reminder, or its page")} name="note" value=${was.note} maxlength="200" />
      <button class="solid primary">${t("Save")}</button>
    <//>
    ${key && html`<button class="danger" onClick=${() => write(null)}>${t("Remove")}</button>`}
  <//>`;
}
