// A character sheet. Tapping a number says why it is so, and rolls it if it can be rolled.
import { everyone, ownIn } from "../../lib/creatures.js";
import { Form } from "../../lib/forms.js";
import { html, useState } from "../../lib/ui.js";
import { dice, N, t, term } from "../../lib/words.js";
import { EntryLink } from "../../parts/look-up.js";
import { Gear } from "./gear.js";
import { opened } from "./phones.js";
import { Powers } from "./powers.js";
import { ageName, ATTRIBUTES, listed, named, useCatalog } from "./terms.js";
import { Adjustments } from "./why.js";
import { LastRoll } from "./rolls.js";

/** @import { About, Page } from "./types.js" */

/** @param {About} props */
function Numbers({ open, creature }) {
  const { id, sheet, conditions, willpower } = creature;
  /** @type {(title: string, value: unknown, of: string[], note?: string, look?: string) => unknown} */
  const number = (title, value, of, note, look = "") =>
    value !== null && html`<button class=${look} onClick=${() => open("why", id, { title, of, note })}><small>${title}</small><b>${value}</b></button>`;
  const bonuses = Object.entries(sheet.damage_bonus).flatMap(([name, bonus]) => (bonus ? `${t(ATTRIBUTES[name][0])} +${dice(bonus)}` : []));
  return html`
    <div class="db-grid" role="group" aria-label=${t("Attributes")}>
      ${Object.entries(ATTRIBUTES).map(([key, [name, condition]]) => {
        const score = sheet.attributes[key] ?? sheet.skill;
        const roll = () => open("attempt", id, { title: `${t(name)} ${score}`, intent: { type: "check", skill: key }, why: `attributes.${key}` });
        return html`<button class=${condition in conditions ? "hit" : ""} disabled=${!score} onClick=${roll}>
          <small>${t(name)}</small><span class="db-score">${score ?? "–"}</span>${condition in conditions && html`<small class="capital">${term("condition", condition)}</small>`}
        </button>`;
      })}
    </div>
    <div class="db-grid">
      ${number(t("Hit points"), `${creature.hp}/${creature.max_hp}`, ["max_hp"])}
      ${number(t("Willpower"), willpower ? `${willpower.left}/${willpower.max}` : null, ["willpower"])}
      ${number(t("Armour"), creature.ac ?? 0, ["ac"], t("It comes off the damage of every hit."))}
      ${number(t("Movement"), sheet.movement === null ? null : t("{metres} m", { metres: sheet.movement }), ["movement"], t("In one round. A dash doubles it."))}
      ${sheet.capacity && number(t("Damage bonus"), bonuses.length ? bonuses.map((bonus) => html`<span class="block">${bonus}</span>`) : "–", ["attributes.str", "attributes.agl"], t("STR and AGL each give one to their own weapons: 13 to 16 a d4, 17 or 18 a d6."))}
      ${sheet.capacity && number(t("Load"), `${sheet.load}/${sheet.capacity}`, ["load", "capacity"], t("What is worn, and three weapons at hand, weigh nothing."), sheet.overloaded ? "hit" : "")}
      ${sheet.ferocity > 1 && number(t("Ferocity"), sheet.ferocity, [], t("It draws that many initiative cards, and has a turn on each."))}
    </div>
  `;
}

/** @param {About} props */
function Skills({ open, seat, creature }) {
  const { id, sheet, marks, conditions } = creature;
  const catalog = useCatalog(seat);
  const unlisted = sheet.skill ? (catalog?.skills ?? []).filter((skill) => !(skill.id in sheet.skills)) : [];
  const skills = [...listed(sheet.skills), ...unlisted.map((skill) => ({ ...skill, key: skill.id, value: sheet.skill }))];
  /** @param {any} skill */
  function row({ key, name, attribute, value, trained, edge }) {
    const [short, condition] = ATTRIBUTES[attribute];
    const notes = [t(short), condition in conditions && term("condition", condition), edge < 0 && t("bane"), edge > 0 && t("boon"), marks?.includes(key) && t("marked")];
    const roll = () => open("attempt", id, { title: `${named(name)} ${value}`, intent: { type: "check", skill: key }, why: `skills.${key}` });
    return html`<button key=${key} class="db-line ${trained ? "trained" : ""}" onClick=${roll}>
      <span class="grow">${named(name)} <small class=${condition in conditions || edge < 0 ? "warning" : "muted"}>${notes.filter(Boolean).join(" · ")}</small></span><b>${value}</b>
    </button>`;
  }
  /** @type {(title: string, some: any[]) => unknown} */
  const group = (title, some) => some.length > 0 && html`<h3>${title}</h3><div class="db-grid two">${some.map(row)}</div>`;
  return html`
    ${group(t("Trained"), skills.filter(({ trained }) => trained))}
    ${group(t("Other skills"), skills.filter(({ trained }) => !trained))}
    ${!skills.length && html`<p class="empty">${t("No skills yet. Enter the attributes and skills, and they appear here.")}</p>`}
  `;
}

/** @param {About} props */
function Story({ send, seat, creature: { id, sheet } }) {
  const fields = { weakness: t("Weakness"), memento: t("Memento"), notes: t("Notes, which the whole party can read") };
  const base = { weakness: sheet.weakness, memento: sheet.memento, notes: sheet.notes };
  return html`<${Form} draft="${seat.table} story ${id}" onSend=${(/** @type {object} */ values) => send({ type: "sheet.edit", creature: id, sheet: values, base })} keep>
    ${Object.entries(fields).map(
      ([name, label]) => html`<label key=${name} class="field"><span>${label}</span><textarea name=${name} rows=${name === "notes" ? 5 : 2} maxlength="4000" defaultValue=${sheet[name]}></textarea></label>`,
    )}
    <button>${t("Save")}</button>
  <//>`;
}

/** @type {Record<string, Function>} */
const PARTS = { [N("Skills")]: Skills, [N("Gear")]: Gear, [N("Powers")]: Powers, [N("Story")]: Story };

/** @param {About} props */
function Sheet(props) {
  const { view, open, creature } = props;
  const { id, name, sheet } = creature;
  const [part, setPart] = useState("Skills");
  const gm = view.you.role === "gm";
  const link = (/** @type {string} */ kind, /** @type {string | null} */ origin) => origin && html`<${EntryLink} kind=${kind} name=${named(origin)}>${named(origin)}<//>`;
  const about = [link("species", sheet.kin), link("class", sheet.profession), sheet.kin && ageName(sheet.age), sheet.monster && t("Monster")];
  return html`
    <div class="row">
      <div class="grow"><h2>${name}</h2><small class="muted">${about.filter(Boolean).map((part, at) => [at ? " · " : "", part])}</small></div>
      <button onClick=${() => open("rest", id)}>${t("Rest")}</button>
    </div>
    <${LastRoll} ...${props} offersOnly />
    ${creature.may_advance && html`<button class="solid primary" onClick=${() => open("advance", id)}>${t("Roll for advancement")}</button>`}
    <${Numbers} ...${props} />
    <${Adjustments} ...${props} />
    ${(gm || !sheet.profession) && html`<button onClick=${() => open("numbers", id)}>${t("Enter attributes and skills")}</button>`}
    <div class="chips db-actions">${Object.keys(PARTS).map((name) => html`<button aria-pressed=${part === name} onClick=${() => setPart(name)}>${t(name)}</button>`)}</div>
    <${PARTS[part]} ...${props} />
  `;
}

/** @param {Page} props */
export function SheetPanel(props) {
  const { view, open } = props;
  const gm = view.you.role === "gm";
  const [, redraw] = useState("");
  const mine = (gm ? everyone(view) : ownIn(view)).filter(({ sheet }) => sheet);
  const creature = mine.find(({ id }) => id === opened.creature) ?? mine[0];
  const pick = (/** @type {{ currentTarget: HTMLSelectElement }} */ event) => redraw((opened.creature = event.currentTarget.value));
  return html`<div class="stack">
    ${gm &&
    html`<div class="chips db-actions">
      <button onClick=${() => open("builder")}>${t("New character")}</button>
      <button onClick=${() => open("rest")}>${t("Party rests")}</button>
      <button onClick=${() => open("endSession")}>${t("End session")}</button>
    </div>`}
    ${mine.length > 1 &&
    html`<select aria-label=${t("Whose sheet")} value=${creature.id} onChange=${pick}>${mine.map(({ id, name }) => html`<option key=${id} value=${id}>${name}</option>`)}</select>`}
    ${creature ? html`<${Sheet} key=${creature.id} ...${props} creature=${creature} />` : html`<p class="empty">${t("No character yet. A player makes one under Table, and the GM under Add.")}</p>`}
    ${!creature && !gm && html`<button class="solid primary" onClick=${() => open("builder")}>${t("Make a character")}</button>`}
  </div>`;
}
