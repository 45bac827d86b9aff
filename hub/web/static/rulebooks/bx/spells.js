// Memorising spells and casting them.
import { everyone } from "../../lib/creatures.js";
import { Field, Form, NumberField } from "../../lib/forms.js";
import { html, useState } from "../../lib/ui.js";
import { said, t } from "../../lib/words.js";
import { Dialog } from "../../parts/dialog.js";
import { Anyway } from "./acted.js";
import { Chips, closing, useCatalog } from "./choices.js";

/** @import { About, Catalog } from "./types.js" */
/** @typedef {{ id: string, name: string, level: number, left: number, max: number }} Memorised */

/** @param {Catalog | null} catalog @param {string} magic @param {string} level */
const listed = (catalog, magic, level) => catalog?.spells.filter((spell) => spell.magic === magic && `${spell.level}` === level) ?? [];

/** @param {About} props */
export function CastDialog(props) {
  const { view, seat, creature, onClose } = props;
  const { id, name, sheet } = creature;
  const send = closing(props);
  const catalog = useCatalog(seat);
  const [healing, setHealing] = useState("");
  const [declaring, setDeclaring] = useState(false);
  const [anyway, setAnyway] = useState(false);
  const declared = catalog?.spells.find((spell) => spell.id === view.bx?.declared[id]);
  /** @param {string} spell */
  function cast(spell) {
    if (declaring) send({ type: "spell.declare", creature: id, spell });
    else if (catalog?.spells.find((other) => other.id === spell)?.heals) setHealing(spell);
    else send({ type: "spell.cast", creature: id, anyway, spell });
  }
  if (healing) {
    const friends = everyone(view).filter(({ side, status }) => side !== "foe" && status === "up");
    return html`<${Dialog} title=${t("Heal whom?")} onClose=${onClose}>
      <${Chips} label=${t("Heal whom?")} among=${friends} picked=${[]} onPick=${(/** @type {string} */ target) => send({ type: "spell.cast", creature: id, anyway, spell: healing, target })} />
    <//>`;
  }
  const slots = Object.entries(sheet.slots);
  return html`<${Dialog} title=${t("{name} casts", { name })} onClose=${onClose}>
    ${view.fight &&
    html`<div class="row even">
      <button aria-pressed=${declaring} onClick=${() => setDeclaring(true)}>${t("Declare")}</button>
      <button aria-pressed=${!declaring} onClick=${() => setDeclaring(false)}>${t("Cast now")}</button>
    </div>`}
    ${!declaring && html`<${Anyway} view=${view} creature=${creature} checked=${anyway} onChange=${() => setAnyway(!anyway)} />`}
    ${declared && html`<p>${t("Declared: {spell}. A hit or a failed save now loses it.", { spell: said(declared.name) })}</p>`}
    ${!slots.length && html`<p class="empty">${t("No spells at this level.")}</p>`}
    ${slots.map(
      ([level, { left, max, open }]) =>
        html`<h3>${t("Level {level}: {left} of {max} left", { level, left, max })}</h3>
          <div class="chips">
            ${listed(catalog, sheet.magic, level).map((spell) => {
              const held = sheet.spells.find((/** @type {Memorised} */ other) => other.id === spell.id);
              if (!held && !open) return null;
              return html`<button key=${spell.id} class=${held?.left ? "primary" : ""} disabled=${!held?.left && !open} onClick=${() => cast(spell.id)}>
                ${said(spell.name)}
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
              const name = said(spell.name);
              return html`<li key=${spell.id} class="row">
                <span class="grow">${name}</span>
                ${held && html`<button class="square" aria-label=${t("Forget {name}", { name })} onClick=${() => forget(spell.id)}>−</button><b>${held}</b>`}
                <button class="square" aria-label=${t("Memorise {name}", { name })} onClick=${() => write([...memorised, spell.id])}>+</button>
              </li>`;
            })}
          </ul>`,
    )}
  <//>`;
}
