// Abilities and spells, and the willpower that they cost.
import { everyone } from "../../lib/creatures.js";
import { Check, Field, Form, NumberField, useOnce } from "../../lib/forms.js";
import { html, useState } from "../../lib/ui.js";
import { t } from "../../lib/words.js";
import { Dialog } from "../../parts/dialog.js";
import { EntryLink } from "../../parts/look-up.js";
import { WillpowerRow } from "./hero.js";
import { listed, named, useCatalog } from "./terms.js";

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
  /** @param {string} key */
  function use(key) {
    const { name, cost, options, targets } = sheet.powers[key];
    const press = () => (options.length || targets ? open("power", id, key) : act({ type: "ability.use", ability: key }));
    return html`<button aria-label=${cost ? t("Use {ability} for {cost} WP", { ability: named(name), cost }) : t("Use {name}", { name: named(name) })} disabled=${key in sheet.adjustments && !targets} onClick=${press}>${cost ? price(cost) : t("Use")}</button>`;
  }
  // An item's activity, and an ability's second, have rows of their own.
  const rows = listed({ ...sheet.powers, ...sheet.abilities });
  const ability = (/** @type {any} */ { key, name, note, times }) =>
    html`<li key=${key} class="row">
      <span class="grow"><b><${EntryLink} kind="feature" id=${key} name=${named(name)}>${named(name)}<//>${times > 1 && ` ×${times}`}</b><small class="muted block">${named(note)}</small></span>
      ${key in sheet.powers && use(key)}
      ${learnt.includes(key) &&
      html`<button class="square quiet" aria-label=${t("Remove {name}", { name: named(name) })} onClick=${() => write(learnt.filter((_, at) => at !== learnt.indexOf(key)))}>✕</button>`}
    </li>`;
  /** @param {any} spell */
  function spell({ key, name, note, cost, trick, school }) {
    const intent = { type: "cast", spell: key };
    return html`<div key=${key} class="row">
      <button class="db-line grow" onClick=${() => open("spell", id, key)}><span class="grow"><b>${name}</b><small class="muted block">${note}</small></span></button>
      <button class="primary" aria-label=${t("Cast {name} for {cost} WP", { name, cost })} onClick=${() => (trick ? act(intent) : open("attempt", id, { title: name, intent, why: `skills.${school}` }))}>${price(cost)}</button>
    </div>`;
  }
  return html`
    <${WillpowerRow} ...${props} />
    <h3>${t("Abilities")}</h3>
    <ul class="list">${rows.map(ability)}</ul>
    <${Form} class="row ends" onSend=${(/** @type {any} */ { ability }) => write([...learnt, ability])} keep>
      <label class="field">
        <span>${t("A heroic ability")}</span>
        <select name="ability">${catalog?.abilities.map(({ id, name, innate }) => !innate && html`<option value=${id}>${named(name)}</option>`)}</select>
      </label>
      <button>${t("Learn")}</button>
    <//>
    <h3>${t("Spells")}</h3>
    ${listed(sheet.spells).map(spell)}
    <button onClick=${() => open("spell", id)}>${t("Write down a spell")}</button>
  `;
}

/** Asks for an ability's option and targets. @param {About & { data: string }} props */
export function PowerDialog({ view, send, creature, data: key, onClose }) {
  /** @type {import("views/dragonbane.js").PowerView | undefined} */
  const power = creature.sheet.powers[key];
  const side = (/** @type {{ side: string }} */ other) => Number(((other.side === "foe") === (creature.side === "foe")) === (power?.targets?.who === "foe"));
  const near = everyone(view).filter(({ status, away }) => status !== "dead" && !away).sort((a, b) => side(a) - side(b));
  const [option, setOption] = useState(power?.options[0]);
  const [chosen, setChosen] = useState(power?.targets?.most === null ? near.flatMap(({ id, hidden }) => (hidden ? [] : id)) : []);
  const use = useOnce(async () => (await send({ type: "ability.use", creature: creature.id, ability: key, option, targets: chosen })) && onClose());
  if (!power) return null;
  const { name, note, cost, options, targets } = power;
  const toggle = (/** @type {string} */ id) => setChosen(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id].slice(-(targets?.most ?? Infinity)));
  return html`<${Dialog} title=${named(name)} onClose=${onClose}>
    <p class="muted">${named(note)}</p>
    <div class="chips db-actions">${options.map((each) => html`<button aria-pressed=${each === option} onClick=${() => setOption(each)}>${named(each)}</button>`)}</div>
    ${targets &&
    html`<h3>${t("Within its reach")}</h3>
      <div class="chips">${near.map(({ id, name }) => html`<button key=${id} aria-pressed=${chosen.includes(id)} onClick=${() => toggle(id)}>${name}</button>`)}</div>`}
    <button class="solid primary" disabled=${targets && !chosen.length} onClick=${use}>${t("Use {ability} for {cost} WP", { ability: named(name), cost })}</button>
  <//>`;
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
            ${schools.map(({ key, name }) => html`<option value=${key} defaultSelected=${key === was.school}>${named(name)}</option>`)}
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
