// Weapons, armour, the rest of the inventory, and coins.
import { Place } from "../../lib/addons.js";
import { Check, Field, Form, NumberField } from "../../lib/forms.js";
import { html, useState } from "../../lib/ui.js";
import { dice, N, t } from "../../lib/words.js";
import { Dialog } from "../../parts/dialog.js";
import { listed, named, useCatalog } from "./terms.js";

/** @import { About } from "./types.js" */

/** @typedef {{ selector: string[], mode: string, when: string | null }} Rule */

/** The dialog edits only the rules that always hinder named skills. @param {Rule} rule */
const isBane = ({ selector, mode, when }) => mode === "disadvantage" && !when && selector.every((each) => each.startsWith("skills."));
/** @param {Rule[]} rules */
const hindered = (rules) => rules.filter(isBane).flatMap(({ selector }) => selector.map((each) => each.slice("skills.".length)));

const KINDS = { weapon: N("Weapon"), armour: N("Armour"), helmet: N("Helmet"), item: N("Item") };

/** @param {{ damage: string | null, rating: number, ours: boolean }} thing */
const numbersOf = ({ damage, rating, ours }) => [damage && dice(damage), rating && t("armour {rating}", { rating }), ours && t("our numbers")].filter(Boolean).join(" · ");

/** @param {About} props */
export function Gear({ send, open, seat, creature }) {
  const { id, sheet } = creature;
  const catalog = useCatalog(seat);
  const coins = { gold: t("Gold"), silver: t("Silver"), copper: t("Copper") };
  /** @param {any} weapon */
  function attack({ key, name, skill, value, damage, bonus }) {
    const roll = () => (sheet.monster && !skill ? send({ type: "attack", creature: id, weapon: key }) : open("attempt", id, { title: named(name), intent: { type: "attack", weapon: key }, why: `skills.${skill}` }));
    return html`<button key=${key} class="db-line" onClick=${roll}>
      <span class="grow">${named(name)} <small class="muted">${dice([damage, bonus].filter(Boolean).join(" + "))}</small></span><b>${!(sheet.monster && !skill) && value}</b>
    </button>`;
  }
  const item = (/** @type {any} */ thing) =>
    html`<div key=${thing.key} class="row">
      <button class="db-line grow" onClick=${() => open("item", id, thing.key)}>
        <span class="grow">${named(thing.name)}${thing.count > 1 && ` ×${thing.count}`} <small class="muted block">${numbersOf(thing)}</small></span>
      </button>
      ${thing.kind !== "item" &&
      html`<button class="small" aria-pressed=${thing.ready} onClick=${() => send({ type: "item.edit", creature: id, key: thing.key, ready: !thing.ready })}>
        ${thing.kind === "weapon" ? t("At hand") : t("Worn")}
      </button>`}
    </div>`;
  return html`
    <h3>${t("Attacks")}</h3>
    ${listed(sheet.weapons).map(attack)}
    <h3>${t("Inventory")}</h3>
    ${sheet.overloaded && html`<p class="warning">${t("That is more than you can carry.")}</p>`}
    ${listed(sheet.items).map(item)}
    <${Form} class="row ends" onSend=${(/** @type {any} */ { gear }) => send({ type: "item.add", creature: id, gear })} keep>
      <label class="field">
        <span>${t("Common gear")}</span>
        <select name="gear">${catalog?.gear.map((gear) => html`<option value=${gear.id}>${[named(gear.name), numbersOf(gear)].filter(Boolean).join(": ")}</option>`)}</select>
      </label>
      <button>${t("Add")}</button>
    <//>
    <button onClick=${() => open("item", id)}>${t("Add something else")}</button>
    <${Place} name="gear" creature=${creature} open=${open} />
    <small class="muted">${t("“Our numbers” are Tablekeep’s own, not the book’s. Tap an item to put the book’s in.")}</small>
    <${Form} class="row ends" onSend=${(/** @type {object} */ purse) => send({ type: "sheet.edit", creature: id, sheet: purse, base: { gold: sheet.gold, silver: sheet.silver, copper: sheet.copper } })} keep>
      ${Object.entries(coins).map(([name, label]) => html`<${NumberField} key=${name + sheet[name]} label=${label} name=${name} value=${sheet[name]} max="999999" required />`)}
      <button>${t("Save")}</button>
    <//>
  `;
}

/** @param {About & { data: string | null }} props */
export function ItemDialog({ send, seat, creature, data: key, onClose }) {
  const catalog = useCatalog(seat);
  const was = (key && creature.sheet.items[key]) || { kind: "item", weight: 1, holds: 0, rating: 0, rules: [], bonus: true, count: 1 };
  const [kind, setKind] = useState(was.kind);
  const [banes, setBanes] = useState(hindered(was.rules));
  const change = async (/** @type {{ type: string }} */ intent) => (await send({ ...intent, creature: creature.id })) && onClose();
  /** @param {Record<string, any>} values */
  function save({ count, ...typed }) {
    const ours = !!was.ours && ["damage", "rating", "weight"].every((name) => !(name in typed) || typed[name] === was[name]);
    const others = was.rules.filter((/** @type {Rule} */ rule) => !isBane(rule));
    const changed = banes.join() !== hindered(was.rules).join();
    const rules = [...others, ...banes.map((skill) => ({ selector: [`skills.${skill}`], mode: "disadvantage" }))];
    const item = { ...typed, kind, ours, ...(changed ? { rules } : {}) };
    return change(key ? { type: "item.edit", ...{ key, count, item } } : { type: "item.add", ...{ item } });
  }
  const toggle = (/** @type {string} */ skill) => setBanes(banes.includes(skill) ? banes.filter((other) => other !== skill) : [...banes, skill]);
  return html`<${Dialog} title=${key ? named(was.name) : t("A new item")} onClose=${onClose}>
    <${Form} onSend=${save} keep>
      <${Field} label=${t("Name")} name="name" value=${was.name} required maxlength="60" />
      <div class="chips db-actions">${Object.entries(KINDS).map(([name, label]) => html`<button type="button" aria-pressed=${kind === name} onClick=${() => setKind(name)}>${t(label)}</button>`)}</div>
      <div class="row ends">
        <${NumberField} label=${t("Weight")} name="weight" value=${was.weight} max="99" required />
        ${key && html`<${NumberField} label=${t("How many")} name="count" value=${was.count} min=${1} max="999" required />`}
        ${kind === "item" && html`<${NumberField} label=${t("Room it adds")} name="holds" value=${was.holds} max="99" required />`}
        ${["armour", "helmet"].includes(kind) && html`<${NumberField} label=${t("Armour rating")} name="rating" value=${was.rating} max="99" required />`}
      </div>
      ${(["armour", "helmet"].includes(kind) || was.rules.some(isBane)) &&
      html`<details>
        <summary>${t("Skills that it hinders")}</summary>
        <div class="chips">${catalog?.skills.map(({ id, name }) => html`<button type="button" class="small" aria-pressed=${banes.includes(id)} onClick=${() => toggle(id)}>${named(name)}</button>`)}</div>
      </details>`}
      ${kind === "weapon" &&
      html`<div class="row ends">
          <label class="field">
            <span>${t("Skill")}</span>
            <select name="skill" required>${catalog?.skills.map(({ id, name, kind }) => kind === "weapon" && html`<option value=${id} defaultSelected=${id === was.skill}>${named(name)}</option>`)}</select>
          </label>
          <${Field} label=${t("Damage")} name="damage" value=${was.damage} placeholder=${dice("1d8")} required maxlength="60" autocapitalize="off" />
        </div>
        <div class="row wrap">
          <${Check} label=${t("Ranged")} name="ranged" defaultChecked=${was.ranged} />
          <${Check} label=${t("Piercing")} name="piercing" defaultChecked=${was.piercing} />
          <${Check} label=${t("Damage bonus")} name="bonus" defaultChecked=${was.bonus} />
        </div>`}
      <button class="solid primary">${t("Save")}</button>
    <//>
    ${key && html`<button class="danger" onClick=${() => change({ type: "item.edit", ...{ key, count: 0 } })}>${t("Remove")}</button>`}
  <//>`;
}
