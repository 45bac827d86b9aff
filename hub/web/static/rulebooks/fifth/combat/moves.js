// What a creature can do, as buttons: one tap here, and one on the target.
import { everyone, signed } from "../../../lib/creatures.js";
import { Form, useOnce } from "../../../lib/forms.js";
import { html } from "../../../lib/ui.js";
import { dice, t } from "../../../lib/words.js";
import { ABILITIES } from "./choices.js";
import { Dying, lentTo } from "./state.js";

/** @import { ConsoleProps } from "../../../console/types.js" */
/** @import { ActionView } from "views/fifth.js" */
/** @import { Known } from "./types.js" */
/** @typedef {ConsoleProps & { creature: Known }} At */

/** @param {{ name: string, note?: unknown } & Record<string, unknown>} props */
export const Move = ({ name, note, class: look = "", ...button }) =>
  html`<button class="two ${look}" ...${button}><span class="clip">${name}</span>${note && html`<small class="clip">${note}</small>`}</button>`;

/** @param {At & { action: ActionView }} props */
function ActionButton({ send, open, creature, action }) {
  const { id, bonus, save, damage, recharge, cost } = action;
  const { pools = {}, due = [] } = creature.combat ?? {};
  const [name, pool] = [action.name, pools[action.pool ?? ""]];
  const roll = useOnce(() => send({ type: "recharge", creature: creature.id, action: id }));
  if (due.includes(action.pool ?? "")) return html`<${Move} class="primary" name=${name} note=${t("Roll recharge {least}+", { least: recharge })} onClick=${roll} />`;
  const spent = pool?.left === 0;
  const notes = [
    action.group === "bonus" && t("bonus action"),
    bonus === null ? save && `${t(ABILITIES[save.ability])} ${save.dc}` : signed(bonus),
    damage && dice(damage),
    action.casts?.length === 1 && action.casts[0].name !== name && action.casts[0].name,
    pool && !recharge && `${pool.left}/${pool.max}`,
    cost && cost > 1 && t("costs {cost}", { cost }),
  ];
  const note = spent ? t("spent") : notes.filter(Boolean).join(" · ");
  return html`<${Move} name=${name} note=${note} disabled=${spent || (cost ?? 0) > (pools.legendary?.left ?? 0)} onClick=${() => open("action", creature.id, { action })} />`;
}

/** @param {At & { groups: string[] }} props */
export const Actions = ({ groups, ...at }) =>
  (at.creature.combat?.actions ?? [])
    .filter(({ group, aim, pool }) => groups.includes(group) && (group !== "trait" || aim || pool))
    .map((action) => html`<${ActionButton} key=${action.id} ...${at} action=${action} />`);

/** @param {Known} creature */
export const spellsOf = ({ combat, sheet }) => combat?.spells ?? sheet.spells;

/** What it does on its own turn. @param {At} at */
export function Moves(at) {
  const { send, open, creature } = at;
  const { id, sheet, combat } = creature;
  // A character's own are on its sheet.
  const features = sheet.kind === "character" ? lentTo(creature) : sheet.features.filter(({ use }) => use);
  const regenerate = () => send({ type: "feature.use", creature: id, feature: "regeneration" });
  return html`
    ${combat?.due.includes("regeneration") && html`<${Move} class="heal" name=${t("Regenerate")} note=${signed(combat.regeneration ?? 0)} onClick=${regenerate} />`}
    ${combat?.routines?.map((routine) => html`<${Move} class="hit" name=${t("Multiattack")} note=${routine.name} onClick=${() => open("action", id, { routine })} />`)}
    ${combat?.actions
      ? html`<${Actions} ...${at} groups=${["action", "bonus"]} />`
      : sheet.attacks.map(
          (attack) =>
            html`<${Move} name=${attack.name} note=${[signed(attack.bonus), dice(attack.damage[0]?.dice ?? "")].filter(Boolean).join(" · ")} onClick=${() => open("attack", id, { attack })} />`,
        )}
    ${features.map((feature) => html`<${Move} class="lent" name=${feature.name} onClick=${() => open("feature", id, { feature })} />`)}
    ${spellsOf(creature).length > 0 && html`<${Move} name=${t("Cast")} note=${sheet.spell_dc && t("DC {dc}", { dc: sheet.spell_dc })} onClick=${() => open("spells", id)} />`}
  `;
}

/** @param {{ creature: Known }} props */
export function Casting({ creature: { sheet } }) {
  const slots = Object.entries(sheet.slots).filter(([, { max }]) => max);
  return (
    (sheet.spell_dc || slots.length > 0) &&
    html`<small class="casting">
      ${sheet.spell_dc && html`<b>${t("Save DC {dc}", { dc: sheet.spell_dc })}</b>`}
      ${slots.map(
        ([level, { left, max }]) =>
          html`<span role="img" aria-label=${t("Level {level} slots: {left} of {max}", { level, left, max })}>
            ${level}${Array.from({ length: Math.min(max, 9) }, (_, at) => html`<i class=${at < left ? "left" : ""}></i>`)}
          </span>`,
      )}
    </small>`
  );
}

/** Each monster that could spend a legendary action as this turn ends. @param {ConsoleProps} props */
export const Legends = (props) =>
  everyone(props.view)
    .filter(({ id, status, combat }) => status === "up" && combat?.pools.legendary?.left && id !== props.view.fight?.turn && props.view.fight?.order.includes(id))
    .map(
      (creature) =>
        html`<div key=${creature.id} class="moves legend" role="group" aria-label=${t("Legendary actions of {name}", { name: creature.name })}>
          <small><span class="clip block">${creature.name}</span><b>${t("{left} legendary", creature.combat?.pools.legendary)}</b></small>
          <${Actions} ...${props} creature=${creature} groups=${["legendary"]} />
        </div>`,
    );

/** The rest of the acting creature's card. @param {At} at */
export function Acting(at) {
  const { send, creature } = at;
  const whisper = (/** @type {any} */ { text }) => send({ type: "whisper", creature: creature.id, text });
  return html`
    <${Dying} ...${at} />
    <${Casting} creature=${creature} />
    ${creature.status === "up" && html`<div class="moves ${creature.side === "hero" ? "line" : ""}"><${Moves} ...${at} /></div>`}
    ${creature.side === "hero" &&
    html`<${Form} key=${creature.id} class="row whisper" onSend=${whisper}>
      <input name="text" required maxlength="500" enterkeyhint="send" aria-label=${t("Whisper to {name}", { name: creature.name })} placeholder=${t("Whisper to {name}", { name: creature.name })} />
      <button>${t("Send")}</button>
    <//>`}
    <${Legends} ...${at} />
  `;
}
