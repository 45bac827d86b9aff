// A B/X sheet. A tap on a number says what it is made of.
import { ownIn, signed } from "../../lib/creatures.js";
import { html, useState } from "../../lib/ui.js";
import { dice, t } from "../../lib/words.js";
import { Dialog } from "../../parts/dialog.js";
import { HitPoints } from "../../parts/vitals.js";
import { EntryLink } from "../../parts/look-up.js";
import { ABILITIES, SAVES } from "./choices.js";
import { Pack } from "./pack.js";

/** @import { About, Opened } from "./types.js" */

/** @param {About} props */
function Numbers({ view, creature: { ac, max_hp, sheet, why = {} } }) {
  const [asked, setAsked] = useState("");
  const numbers = [
    ["ac", t("Armour class"), ac ?? "–"],
    view.bx?.options.ascending ? ["max_hp", t("Hit points"), max_hp] : ["thac0", t("THAC0"), sheet.thac0],
    ["speed", t("Speed"), t("{speed} ({encounter_speed})", sheet)],
    ["melee", t("Melee"), signed(sheet.melee)],
    ["missile", t("Missile"), signed(sheet.missile)],
    ["load", t("Load, cn"), sheet.load],
  ];
  const parts = why[asked] ?? [];
  return html`<div class="bx-scores">
      ${numbers.map(
        ([id, label, value]) =>
          html`<button key=${id} class="bx-number" aria-pressed=${asked === id} onClick=${() => setAsked(asked === id ? "" : id)}>
            <small>${label}</small><b>${value}</b>
          </button>`,
      )}
    </div>
    ${asked &&
    html`<ul class="list bx-why" aria-label=${t("Why")}>
      ${parts.map(({ label, value }, at) => html`<li class="row"><span class="grow">${label}</span><b>${at || value < 0 ? signed(value) : value}</b></li>`)}
      ${!parts.length && html`<li class="muted">${t("Nothing adds to it.")}</li>`}
    </ul>`}`;
}

/** Saves and skills, with how the last one came out. @param {About} props */
function Rolls({ view, send, creature: { id, sheet } }) {
  const [last, setLast] = useState({ label: "", success: false });
  /** @type {(label: string, intent: any) => () => Promise<void>} */
  const roll = (label, intent) => async () => {
    const reply = await send({ ...intent, creature: id });
    if (reply) setLast({ label, success: reply.result.success ?? reply.result.saved[id] });
  };
  const gm = view.you.role === "gm";
  return html`<h3>${t("Saving throws")}</h3>
    <div class="bx-scores">
      ${Object.entries(SAVES).map(
        ([against, name]) =>
          html`<button key=${against} class="bx-number" onClick=${roll(t(name), { type: "save", against })}><small>${t(name)}</small><b>${sheet.saves[against]}</b></button>`,
      )}
    </div>
    <p role="status" class="bx-outcome">${last.label && (last.success ? t("{label}: success", last) : t("{label}: failure", last))}</p>
    ${sheet.skills &&
    html`<h3>${t("Chances")}</h3>
      <div class="bx-scores">
        ${sheet.skills.map((/** @type {any} */ skill) => {
          const shown = html`<small>${skill.name}</small><b>${skill.die === 6 ? t("{chance} in 6", skill) : `${skill.chance}%`}</b>`;
          return skill.secret && !gm
            ? html`<div key=${skill.id} class="bx-number">${shown}</div>`
            : html`<button key=${skill.id} class="bx-number" onClick=${roll(skill.name, { type: "skill.roll", skill: skill.id })}>${shown}</button>`;
        })}
      </div>`}`;
}

/** @param {About} props */
function Spells({ open, creature: { id, sheet } }) {
  const slots = Object.entries(sheet.slots);
  if (!slots.length) return null;
  return html`<h3>${t("Spells")}</h3>
    <ul class="list">
      ${slots.map(([level, { left, max }]) => html`<li class="row"><b class="grow">${t("Level {level}", { level })}</b>${left}/${max}</li>`)}
      ${sheet.spells.map((/** @type {any} */ spell) => html`<li class="row ${spell.left ? "" : "muted"}"><span class="grow"><${EntryLink} kind="spell" id=${spell.id} name=${spell.name}>${spell.name}<//></span>${spell.left}/${spell.max}</li>`)}
    </ul>
    <div class="row even">
      <button onClick=${() => open("bx.memorise", id)}>${t("Memorise")}</button>
      <button class="primary" onClick=${() => open("bx.cast", id)}>${t("Cast")}</button>
    </div>`;
}

/** @param {About} props */
function Sheet(props) {
  const { send, creature } = props;
  const { id, sheet, why } = creature;
  const { monster, xp, next_level, xp_percent, infravision } = sheet;
  const facts = monster
    ? [t("Morale {morale}", monster), t("{xp} XP", monster)]
    : [
        next_level === null ? t("{xp} XP", { xp }) : t("{xp} of {next_level} XP", { xp, next_level }),
        xp_percent && t("{percent}% XP", { percent: signed(xp_percent) }),
        infravision && t("infravision {infravision} ft", { infravision }),
      ];
  const hitPoints = why?.max_hp?.map(({ label, value }) => `${label}: ${value}`).join(", ");
  return html`<div class="stack">
    <p>
      <b>${sheet.title}</b> <span class="muted">· ${facts.filter(Boolean).join(" · ")}</span>
      ${hitPoints && html`<small class="muted block">${t("Hit points from {parts}", { parts: hitPoints })}</small>`}
    </p>
    ${monster?.special && html`<p class="bx-secret">${monster.special}</p>`}
    ${sheet.may_advance && html`<button class="solid primary" onClick=${() => send({ type: "character.advance", creature: id })}>${t("Go up a level")}</button>`}
    <${Numbers} ...${props} />
    ${!monster &&
    html`<dl class="bx-abilities">
      ${Object.entries(ABILITIES).map(([ability, name]) => {
        const { score, modifier } = sheet.abilities[ability];
        return html`<div key=${ability}><dt>${t(name)}</dt><dd><b>${score}</b><small class="muted block">${signed(modifier)}</small></dd></div>`;
      })}
    </dl>`}
    <h3>${t("Attacks")}</h3>
    <ul class="list">
      ${sheet.attacks.map(
        (/** @type {any} */ { name, bonus, damage, count, slow, send: { weapon, thrown } }) =>
          html`<li class="row">
            <span class="grow">${weapon ? html`<${EntryLink} kind="item" id=${weapon} name=${name}>${name}<//>` : name} ${count > 1 && `×${count}`} ${slow && html`<span class="tag">${t("slow")}</span>`}</span>
            ${weapon &&
            !thrown &&
            weapon !== sheet.weapons[0] &&
            html`<button class="small" onClick=${() => send({ type: "character.wield", creature: id, weapon })}>${t("Take in hand")}</button>`}
            <span>${bonus !== undefined && signed(bonus)}</span><b>${damage && dice(damage)}</b>
          </li>`,
      )}
    </ul>
    <${Rolls} ...${props} />
    ${!monster && html`<${Spells} ...${props} /><${Pack} ...${props} />`}
  </div>`;
}

/** On a player's phone. @param {Opened} props */
export function SheetPanel(props) {
  const mine = ownIn(props.view).filter(({ sheet }) => sheet);
  return mine.map(
    (creature) =>
      html`<article key=${creature.id} class="stack bx-sheet">
        <div class="row"><h2 class="grow">${creature.name}</h2><${HitPoints} creature=${creature} /></div>
        <${Sheet} ...${props} creature=${creature} />
      </article>`,
  );
}

/** On the console. @param {About} props */
export function SheetDialog(props) {
  const { creature, open, onClose } = props;
  return html`<${Dialog} title=${html`${creature.name} <small><${HitPoints} creature=${creature} /></small>`} onClose=${onClose}>
    <div class="row even">
      <button class="heal" onClick=${() => open("heal", creature.id)}>${t("Heal")}</button>
      <button class="hit" onClick=${() => open("hit", creature.id)}>${t("Hit")}</button>
    </div>
    <${Sheet} ...${props} />
  <//>`;
}
