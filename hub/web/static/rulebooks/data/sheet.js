// The sheet of any rulebook, as its layout has it.
import { Place } from "../../lib/addons.js";
import { everyone, ownIn } from "../../lib/creatures.js";
import { html, useState } from "../../lib/ui.js";
import { dice, t, term } from "../../lib/words.js";
import { Armour, HitPoints, Tags } from "../../parts/vitals.js";
import { EntryLink } from "../../parts/look-up.js";
import { Boxes, onTheCard, Value } from "./marks.js";

/** @import { About, Carried, Page, Part } from "./types.js" */
/** @typedef {About & { part: Part }} Placed */

const MOST_DOTS = 5;
/** Whose sheet the tab shows. */
let opened = "";

/** A rating from none to a few is shown as dots. @param {Part} part */
export const inDots = ({ least, most = Infinity }) => least === 0 && most <= MOST_DOTS;

/** @param {any} sheet @param {(item: Carried) => unknown} wanted @returns {[string, Carried][]} */
const itemsOf = (sheet, wanted) => Object.entries(sheet.items).filter(([, item]) => wanted(item)).sort(([, a], [, b]) => a.label.localeCompare(b.label));

/** @param {Placed} props */
function NumberTile({ creature: { id, sheet }, part, open }) {
  const tapped = () => (part.roll ? open("check", id, { skill: part.id }) : open("number", id, { id: part.id }));
  return html`<button class="rb-tile ${part.roll ? "rolls" : ""}" onClick=${tapped}>
    <small>${part.label}</small>
    ${part.roll && inDots(part) ? html`<${Boxes} filled=${sheet[part.id]} of=${part.most} look="dots" />` : html`<${Value} sheet=${sheet} id=${part.id} />`}
  </button>`;
}

/** @param {Placed} props */
function Track({ creature: { id, sheet }, part: { id: track, label }, send, open }) {
  const [filled, size] = [sheet[track], sheet.max[track]];
  const mark = (/** @type {number} */ amount) => () => send({ type: "track.mark", creature: id, track, amount });
  return html`<div class="row rb-wide">
    <button class="quiet grow rb-line" onClick=${() => open("number", id, { id: track })}><small>${label}</small><${Boxes} filled=${filled} of=${size} /></button>
    <button class="square repeats" aria-label=${t("Less {label}", { label })} disabled=${!filled} onClick=${mark(-1)}>−</button>
    <button class="square repeats" aria-label=${t("More {label}", { label })} disabled=${filled >= size} onClick=${mark(1)}>+</button>
  </div>`;
}

/** @param {About & { itemKey: string, item: Carried, named?: boolean }} props */
function ItemRoll({ view, creature, open, itemKey, item, named }) {
  const skill = view.rulebook.parts[item.slots]?.roll;
  const label = term(view.rulebook.id, item.label);
  if (!skill || !item.dice) return null;
  return html`<button class="primary" onClick=${() => open("check", creature.id, { skill, item: itemKey })}>
    <span class=${named ? "" : "unseen"}>${label}</span> ${dice(item.dice.replace(/[{}]/g, ""))}
  </button>`;
}

/** @param {About & { items: [string, Carried][] }} props */
function Items({ items, ...props }) {
  const { view, creature, open } = props;
  return html`<ul class="rb-items">
    ${items.map(([key, item]) => {
      const marks = [item.size !== 1 && t("{size} {size:slot|slots}", item), item.uses !== null && t("{uses} {uses:use|uses}", item), !item.in_use && t("put away")];
      return html`<li key=${key} class="row">
        <button class="grow rb-line" onClick=${() => open("item", creature.id, { key })}>
          <span>${term(view.rulebook.id, item.label)}</span><small class="muted">${marks.filter(Boolean).join(" · ")}</small>
        </button>
        ${view.rulebook.items.some((id) => view.rulebook.parts[id].text && view.rulebook.parts[id].label === term(view.rulebook.id, item.label)) &&
        html`<${EntryLink} kind="item" name=${term(view.rulebook.id, item.label)} />`}
        <${ItemRoll} ...${props} itemKey=${key} item=${item} />
      </li>`;
    })}
  </ul>`;
}

/** @param {Placed} props */
function Slots({ part, ...props }) {
  const { creature: { id, sheet }, open } = props;
  return html`<div class="rb-wide rb-slots-list">
    <div class="row">
      <button class="quiet grow rb-line" onClick=${() => open("number", id, { id: part.id })}>
        <small>${part.label}</small>${part.id in sheet.max && html`<${Value} sheet=${sheet} id=${part.id} always />`}
      </button>
      <button aria-label=${t("Add to {label}", { label: part.label })} onClick=${() => open("item", id, { slots: part.id })}>${t("Add")}</button>
    </div>
    <${Items} ...${props} items=${itemsOf(sheet, (item) => item.slots === part.id)} />
    ${part.text && (sheet[part.id] > 0 || part.card) && html`<small class="muted">${part.text}</small>`}
  </div>`;
}

/** It is stored as the field is left. @param {{ part: Part, value: string, onChange: (value: string) => void }} props */
export function NoteField({ part: { label, choices = [] }, value, onChange }) {
  const changed = (/** @type {{ currentTarget: HTMLInputElement }} */ event) => onChange(event.currentTarget.value);
  return html`<label class="field rb-wide">
    <span>${label}</span>
    ${choices.length
      ? html`<select value=${value} onChange=${changed}>
          ${!choices.some((choice) => choice.value === value) && html`<option value=${value}>${value}</option>`}
          ${choices.map((choice) => html`<option value=${choice.value}>${choice.label}</option>`)}
        </select>`
      : html`<input key=${value} defaultValue=${value} maxlength="300" onChange=${changed} />`}
  </label>`;
}

/** @param {Placed} props */
const Note = ({ creature: { id, sheet }, part, send }) =>
  html`<${NoteField} part=${part} value=${sheet[part.id]} onChange=${(/** @type {string} */ text) => send({ type: "sheet.edit", creature: id, sheet: { [part.id]: text } })} />`;

/** @param {Placed} props */
function RollOrActivity({ creature: { id, sheet }, part, open, send }) {
  if (part.kind === "activity" && !sheet.offers.includes(part.id)) return null;
  function tapped() {
    if (part.kind === "roll") open("check", id, { skill: part.id });
    else if (part.targets || part.choices?.length) open("activity", id, { id: part.id });
    else send({ type: "activity.use", creature: id, activity: part.id });
  }
  return html`<button class="rb-wide rb-do ${part.kind === "roll" ? "rolls" : ""}" onClick=${tapped}>${part.label}${part.text && html`<small class="muted block">${part.text}</small>`}</button>`;
}

/** @type {Record<string, Function>} */
const DRAWN = { number: NumberTile, track: Track, slots: Slots, note: Note, roll: RollOrActivity, activity: RollOrActivity };

/** @param {About & { parts: Part[] }} props */
const Parts = ({ parts, ...props }) => html`<div class="rb-parts">${parts.map((part) => html`<${DRAWN[part.kind]} key=${part.id} ...${props} part=${part} />`)}</div>`;

/** On a creature's card: what the rulebook puts there, its weapons, and the way to the rest. @param {About} props */
export function CardParts(props) {
  const { view, creature, onTab, onClose } = props;
  if (!creature.sheet) return null;
  function toSheet() {
    opened = creature.id;
    onClose();
    onTab(view.you.role === "gm" ? "Sheets" : "Sheet");
  }
  return html`<${Parts} ...${props} parts=${onTheCard(view).filter(({ kind }) => kind !== "slots")} />
    <div class="chips">
      ${itemsOf(creature.sheet, (item) => item.in_use).map(([key, item]) => html`<${ItemRoll} key=${key} ...${props} itemKey=${key} item=${item} named />`)}
      <button class="grow" onClick=${toSheet}>${t("Open the sheet")}</button>
    </div>`;
}

/** What a changed rulebook has no place for. @param {About} props */
function SetAside(props) {
  const { view, creature: { sheet } } = props;
  const values = Object.entries(sheet.set_aside).filter(([, value]) => value !== "");
  const items = itemsOf(sheet, (item) => view.rulebook.parts[item.slots]?.kind !== "slots");
  if (!values.length && !items.length) return null;
  return html`<details>
    <summary>${t("Set aside from an earlier rulebook")}</summary>
    <p>${values.map(([id, value]) => `${id}: ${value}`).join(" · ")}</p>
    <${Items} ...${props} items=${items} />
  </details>`;
}

/** @param {Page} props */
export function SheetPanel(props) {
  const { view, open } = props;
  const [, redraw] = useState("");
  const held = (view.you.role === "gm" ? everyone(view) : ownIn(view)).filter(({ sheet }) => sheet);
  const creature = held.find(({ id }) => id === opened) ?? held[0];
  if (!creature) {
    return html`<div class="stack">
      <p class="empty">${t("There is no sheet here yet.")}</p>
      <button class="solid primary" onClick=${() => open("builder")}>${t("Make a hero")}</button>
    </div>`;
  }
  const about = { ...props, creature };
  const pick = (/** @type {{ currentTarget: HTMLSelectElement }} */ event) => redraw((opened = event.currentTarget.value));
  return html`<div class="stack rb-sheet" key=${creature.id}>
    <div class="row">
      ${held.length > 1
        ? html`<select class="grow" aria-label=${t("Whose sheet")} value=${creature.id} onChange=${pick}>${held.map(({ id, name }) => html`<option value=${id}>${name}</option>`)}</select>`
        : html`<h2 class="grow">${creature.name}</h2>`}
      <button onClick=${() => open("number", creature.id, { id: "max_hp" })}><span class="unseen">${view.rulebook.hit_points}</span> <${HitPoints} creature=${creature} /></button>
      ${!view.rulebook.armour && html`<${Armour} creature=${creature} />`}
    </div>
    <${Tags} creature=${creature} />
    ${view.rulebook.sheet.map(
      ({ title, parts }) =>
        html`<section class="card stack" aria-label=${title}><h3>${title}</h3><${Parts} ...${about} parts=${parts.map((id) => view.rulebook.parts[id])} /></section>`,
    )}
    <${Place} name="gear" creature=${creature} open=${open} />
    <${SetAside} ...${about} />
  </div>`;
}
