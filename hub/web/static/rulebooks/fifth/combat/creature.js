// One creature at the GM's hand, whether or not it is acting: all its actions, its spells, its saves and its state.
import { signed } from "../../../lib/creatures.js";
import { Field, Form, NumberField } from "../../../lib/forms.js";
import { html, useState } from "../../../lib/ui.js";
import { N, t, term } from "../../../lib/words.js";
import { Dialog } from "../../../parts/dialog.js";
import { ABILITIES, Select } from "./choices.js";
import { Actions, Casting, Moves, spellsOf } from "./moves.js";
import { Concentration, Dying, Endings, Exhaustion } from "./state.js";

/** @import { At } from "./moves.js" */

const TYPES = ["aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"];
const SIZES = ["tiny", "small", "medium", "large", "huge", "gargantuan"];

/** @param {At} props */
export function SpellsDialog({ open, creature, onClose }) {
  const spells = spellsOf(creature);
  const levels = [...new Set(spells.map(({ level }) => level))].sort();
  /** @param {import("views/fifth.js").SpellView} spell */
  function button(spell) {
    const daily = creature.combat?.pools[`spell.${spell.id}`];
    return html`<button class="small" onClick=${() => open("cast", creature.id, { spell })}>${spell.name}${daily && ` ${daily.left}/${daily.max}`}</button>`;
  }
  return html`<${Dialog} title=${t("Spells of {name}", { name: creature.name })} onClose=${onClose}>
    <${Casting} creature=${creature} />
    ${levels.map(
      (level) =>
        html`<h3>${level ? t("Level {level}", { level }) : t("Cantrips")}</h3>
          <div class="chips tight">${spells.filter((spell) => spell.level === level).map(button)}</div>`,
    )}
  <//>`;
}

/** @param {At} props */
function Saves({ send, creature: { id, sheet } }) {
  const [rolled, setRolled] = useState("");
  async function roll(/** @type {string} */ ability) {
    const reply = await send({ type: "save", creature: id, ability });
    if (reply) setRolled(t("{ability} save: {total}", { ability: t(ABILITIES[ability]), total: reply.result.total }));
  }
  return html`<h3 role="status">${rolled || t("Saves")}</h3>
    <div class="row spread six">
      ${Object.entries(ABILITIES).map(([ability, label]) => html`<button class="small two" onClick=${() => roll(ability)}>${t(label)}<small>${signed(sheet.saves[ability])}</small></button>`)}
    </div>`;
}

/** What spells and features that are meant for one kind of creature go by. @param {At} props */
function Kind({ send, creature: { id, sheet } }) {
  const set = (/** @type {string} */ member) => (/** @type {string} */ value) => send({ type: "sheet.edit", creature: id, sheet: { [member]: value || null } });
  const types = [...new Set([...TYPES, sheet.type ?? TYPES[0]])];
  const unsaid = { "": N("Not said") };
  return html`<div class="row even">
    <${Select} label=${t("Creature type")} options=${unsaid} named=${types.map((type) => [type, term("creature type", type)])} value=${sheet.type ?? ""} onPick=${set("type")} />
    <${Select} label=${t("Size")} options=${unsaid} named=${SIZES.map((size) => [size, term("size", size)])} value=${sheet.size ?? ""} onPick=${set("size")} />
  </div>`;
}

/** Its place in the creature's dialog. @param {At} at */
export function Details(at) {
  const { send, open, creature } = at;
  const { id, status, side, combat } = creature;
  const act = (/** @type {string} */ type, fields = {}) => send({ type, creature: id, ...fields });
  const traits = combat?.actions?.filter(({ group }) => group === "trait") ?? [];
  const resistance = combat?.pools.resistance;
  return html`
    <${Endings} ...${at} />
    <${Dying} ...${at} />
    ${(status === "dying" || (side === "foe" && status === "dead")) &&
    html`<button class="heal" onClick=${() => act("stabilise")}>${side === "foe" ? t("Only knocked out") : t("Stabilise")}</button>`}
    <${Concentration} ...${at} />
    <${Casting} creature=${creature} />
    <div class="moves whole">
      ${status === "up" && html`<${Moves} ...${at} />`}
      <${Actions} ...${at} groups=${["reaction", "trait"]} />
    </div>
    ${combat?.pools.legendary &&
    status === "up" &&
    html`<h3>${t("{left} legendary", combat.pools.legendary)}</h3>
      <div class="moves whole"><${Actions} ...${at} groups=${["legendary"]} /></div>`}
    <${Saves} ...${at} />
    ${creature.sheet.kind === "plain" && html`<${Kind} ...${at} />`}
    <div class="row even">
      <button onClick=${() => open("sheet", id)}>${t("Sheet")}</button>
      ${side === "foe" && html`<button aria-pressed=${combat?.lair} onClick=${() => act("lair", { on: !combat?.lair })}>${t("In its lair")}</button>`}
      ${side === "hero" && creature.sheet.kind !== "character" && html`<button onClick=${() => open("builder", id)}>${t("Build in full")}</button>`}
    </div>
    <details>
      <summary>${traits.length ? t("Traits, exhaustion, maximum") : t("Exhaustion, maximum, concentration")}</summary>
      <div class="stack">
        ${traits.map(({ name, text }) => html`<small><b>${name}</b> <span class="muted">${text}</span></small>`)}
        ${resistance &&
        html`<div class="row">
          <span class="grow">${t("Legendary resistance {left}/{max}", resistance)}</span>
          <button disabled=${!resistance.left} onClick=${() => act("feature.use", { feature: "resistance" })}>${t("Use")}</button>
        </div>`}
        <${Exhaustion} ...${at} />
        <${Form} class="row ends" onSend=${(/** @type {any} */ { change }) => act("maximum", { change })}>
          <${NumberField} label=${t("Raise or lower the maximum (now {change})", { change: signed(combat?.max_change ?? 0) })} name="change" min=${-999} required />
          <button>${t("Change")}</button>
        <//>
        <${Form} class="row ends" onSend=${(/** @type {any} */ { spell }) => act("concentrate", { spell })}>
          <${Field} label=${t("Concentrate on")} name="spell" required maxlength="60" />
          <button>${t("Start")}</button>
        <//>
      </div>
    </details>
  `;
}
