// Memorising spells and casting them.
import { everyone } from "../../lib/creatures.js";
import { Field, Form, NumberField } from "../../lib/forms.js";
import { html, useState } from "../../lib/ui.js";
import { t, term } from "../../lib/words.js";
import { Dialog } from "../../parts/dialog.js";
import { EntryLink } from "../../parts/look-up.js";
import { Anyway } from "./acted.js";
import { Chips, closing, useCatalog, useSeveral } from "./choices.js";

/** @import { About, Catalog, Spell } from "./types.js" */
/** @import { MemorisedView as Memorised } from "views/bx.js" */

/** @param {Catalog | null} catalog @param {string} magic @param {string} level */
const listed = (catalog, magic, level) => catalog?.spells.filter((spell) => spell.magic === magic && `${spell.level}` === level) ?? [];

/**
 * A spell for one target is cast by a tap on them.
 * @param {About & { spell: Spell, onCast: (aim: object) => unknown }} props
 */
function Aim({ view, creature, spell, onCast, onClose }) {
  const { options = [], targets: { who, count, area } = {} } = spell.activity ?? {};
  const [option, setOption] = useState(options[0]);
  const [targets, toggle] = useSeveral([]);
  const single = count === "1" && !area;
  const present = everyone(view).filter(({ status, away }) => status === "up" && !away);
  const isFriend = (/** @type {{ side: string }} */ { side }) => (side === "foe") === (creature.side === "foe");
  const friends = { label: t("Friends"), among: present.filter(isFriend) };
  const foes = { label: t("Foes"), among: present.filter((other) => !isFriend(other)) };
  const pick = single ? (/** @type {string} */ target) => onCast({ target, option }) : toggle;
  return html`<${Dialog} title=${t("{spell}: on whom?", { spell: term("spell", spell.name) })} onClose=${onClose}>
    ${options.length > 1 && html`<${Chips} label=${t("Which use")} among=${options.map((id) => ({ id, name: term("rule", id) }))} picked=${[option]} onPick=${setOption} />`}
    ${(who === "foe" ? [foes, friends] : [friends, foes]).map(
      ({ label, among }) => among.length > 0 && html`<h3>${label}</h3><${Chips} label=${label} among=${among} picked=${targets} onPick=${pick} />`,
    )}
    <div class="row even">
      <button onClick=${() => onCast({ option })}>${t("Leave it to the referee")}</button>
      ${!single && html`<button class="solid primary" disabled=${!targets.length} onClick=${() => onCast({ targets, option })}>${t("Cast")}</button>`}
    </div>
  <//>`;
}

/** @param {About} props */
export function CastDialog(props) {
  const { view, seat, creature, onClose } = props;
  const { id, name, sheet } = creature;
  const send = closing(props);
  const catalog = useCatalog(seat);
  const [aimed, setAimed] = useState(/** @type {Spell | null} */ (null));
  const [declaring, setDeclaring] = useState(false);
  const [anyway, setAnyway] = useState(false);
  const declared = catalog?.spells.find((spell) => spell.id === view.bx?.declared[id]);
  /** @type {(spell: Spell, aim?: object) => unknown} */
  const cast = (spell, aim) => send({ type: "spell.cast", creature: id, anyway, spell: spell.id, ...aim });
  /** @param {Spell} spell */
  function choose(spell) {
    if (declaring) send({ type: "spell.declare", creature: id, spell: spell.id });
    else if (spell.activity && spell.activity.targets.who !== "self") setAimed(spell);
    else cast(spell);
  }
  if (aimed) return html`<${Aim} ...${props} spell=${aimed} onCast=${(/** @type {object} */ aim) => cast(aimed, aim)} />`;
  const slots = Object.entries(sheet.slots);
  return html`<${Dialog} title=${t("{name} casts", { name })} onClose=${onClose}>
    ${view.fight &&
    html`<div class="row even">
      <button aria-pressed=${declaring} onClick=${() => setDeclaring(true)}>${t("Declare")}</button>
      <button aria-pressed=${!declaring} onClick=${() => setDeclaring(false)}>${t("Cast now")}</button>
    </div>`}
    ${!declaring && html`<${Anyway} view=${view} creature=${creature} checked=${anyway} onChange=${() => setAnyway(!anyway)} />`}
    ${declared && html`<p>${t("Declared: {spell}. A hit or a failed save now loses it.", { spell: term("spell", declared.name) })}</p>`}
    ${!slots.length && html`<p class="empty">${t("No spells at this level.")}</p>`}
    ${slots.map(
      ([level, { left, max, open }]) =>
        html`<h3>${t("Level {level}: {left} of {max} left", { level, left, max })}</h3>
          <div class="chips">
            ${listed(catalog, sheet.magic, level).map((spell) => {
              const held = sheet.spells.find((/** @type {Memorised} */ other) => other.id === spell.id);
              if (!held && !open) return null;
              return html`<button key=${spell.id} class=${held?.left ? "primary" : ""} disabled=${!held?.left && !open} onClick=${() => choose(spell)}>
                ${term("spell", spell.name)}
              </button>`;
            })}
          </div>
          ${open > 0 &&
          !declaring &&
          html`<${Form} class="row ends" onSend=${(/** @type {object} */ values) => send({ type: "spell.cast", creature: id, anyway, level: Number(level), ...values })}>
            <${Field} label=${t("Another spell")} name="name" required maxlength="60" />
            <${NumberField} label=${t("Turns")} name="turns" min=${1} />
            <button>${t("Cast")}</button>
          <//>`}`,
    )}
  <//>`;
}

/** @param {About} props */
export function MemoriseDialog({ seat, send, creature: { id, sheet }, onClose }) {
  const catalog = useCatalog(seat);
  /** @type {string[]} */
  const memorised = sheet.memorised;
  const write = (/** @type {string[]} */ memorised) => send({ type: "sheet.edit", creature: id, sheet: { memorised } });
  const forget = (/** @type {string} */ spell) => write(memorised.filter((_, at) => at !== memorised.indexOf(spell)));
  return html`<${Dialog} title=${t("Memorise spells")} onClose=${onClose}>
    <p class="muted">${t("A slot left empty can be spent on any spell of its level.")}</p>
    ${Object.entries(sheet.slots).map(
      ([level, { max }]) =>
        html`<h3>${t("Level {level}, slots: {max}", { level, max })}</h3>
          <ul class="list">
            ${listed(catalog, sheet.magic, level).map((spell) => {
              const held = sheet.spells.find((/** @type {Memorised} */ other) => other.id === spell.id)?.max;
              const name = term("spell", spell.name);
              return html`<li key=${spell.id} class="row">
                <span class="grow"><${EntryLink} kind="spell" id=${spell.id} name=${name}>${name}<//></span>
                ${held && html`<button class="square" aria-label=${t("Forget {name}", { name })} onClick=${() => forget(spell.id)}>−</button><b>${held}</b>`}
                <button class="square" aria-label=${t("Memorise {name}", { name })} onClick=${() => write([...memorised, spell.id])}>+</button>
              </li>`;
            })}
          </ul>`,
    )}
  <//>`;
}
