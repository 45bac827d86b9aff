// The GM's dialogs for the whole table: an area effect, a call for a roll, and a rest.
import { everyone } from "../../../lib/creatures.js";
import { Check, Field, Form, NumberField, useOnce } from "../../../lib/forms.js";
import { complain } from "../../../lib/notices.js";
import { html, useState } from "../../../lib/ui.js";
import { N, t, term } from "../../../lib/words.js";
import { Dialog } from "../../../parts/dialog.js";
import { ABILITIES, damageTypes, Select, Sides, Targets, toggled, Toggles } from "./choices.js";

/** @import { ConsoleProps } from "../../../console/types.js" */

/** @param {ConsoleProps["view"]} view */
const present = (view) => everyone(view).filter(({ away, status }) => !away && status !== "dead");

/** @param {ConsoleProps} props */
export function AreaDialog({ view, send, onClose }) {
  const [creatures, setCreatures] = useState(/** @type {string[]} */ ([]));
  const [save, setSave] = useState("dex");
  /** @param {Record<string, any>} values */
  async function roll({ damage, damage_type, dc, half, condition, spell }) {
    const dice = damage.replace(/\s/g, "").toLowerCase().replace(/^d/, "1d");
    if (!dice && !condition) return complain(t("Give the damage, or a condition."));
    const harm = /^\d+$/.test(dice) ? { amount: Number(dice) } : { dice: dice || null };
    const reply = await send({ type: "area", creatures, ...harm, damage_type: damage_type || null, save, dc, half, spell, condition: condition || null });
    if (reply) onClose();
  }
  const conditions = Object.keys(view.table.conditions).map((name) => [name, term("condition", name)]);
  return html`<${Dialog} title=${t("Area effect")} onClose=${onClose}>
    <${Form} onSend=${roll} keep>
      <div class="row ends">
        <${Field} label=${t("Damage")} name="damage" placeholder="8d6" maxlength="12" autocapitalize="off" />
        <${Select} label=${t("Type")} name="damage_type" options=${{ "": N("untyped") }} named=${damageTypes()} />
        <${NumberField} label=${t("DC")} name="dc" min=${1} max=${40} required />
      </div>
      <div class="row spread six" role="group" aria-label=${t("Save##a saving throw")}>
        <${Toggles} options=${ABILITIES} value=${save} onPick=${(/** @type {string} */ ability) => ability && setSave(ability)} />
      </div>
      <div class="row even">
        <${Check} label=${t("Half on a save")} name="half" defaultChecked />
        <${Check} label=${t("A spell")} name="spell" />
      </div>
      <${Select} label=${t("On a failure")} name="condition" options=${{ "": N("No condition") }} named=${conditions} />
      <div class="row spread"><${Sides} creatures=${present(view)} onPick=${setCreatures} /></div>
      <${Targets} creatures=${present(view)} picked=${creatures} onPick=${(/** @type {string} */ id) => setCreatures(toggled(creatures, id))} />
      <button class="solid primary go" disabled=${!creatures.length}>${t("Roll for {count}", { count: creatures.length })}</button>
    <//>
  <//>`;
}

/** @param {ConsoleProps} props */
export function CallDialog({ view, send, onClose }) {
  const heroes = present(view).filter(({ side }) => side !== "foe");
  const [creatures, setCreatures] = useState(heroes.filter(({ side }) => side === "hero").map(({ id }) => id));
  const [dc, setDc] = useState(/** @type {number | null} */ (null));
  const [secret, setSecret] = useState(false);
  const call = useOnce(async (/** @type {object} */ what) => (await send({ type: "call", creatures, dc, secret, ...what })) && onClose());
  /** @type {(heading: string, field: string) => unknown} */
  const abilities = (heading, field) =>
    html`<h3>${heading}</h3>
      <div class="row spread six" role="group" aria-label=${heading}>
        ${Object.entries(ABILITIES).map(([ability, label]) => html`<button class="small" onClick=${() => call({ [field]: ability })}>${t(label)}</button>`)}
      </div>`;
  /** @type {{ id: string, name: string }[]} */
  const skills = heroes.map(({ sheet }) => sheet.skills).sort((a, b) => b.length - a.length)[0] ?? [];
  return html`<${Dialog} title=${t("Call for a roll")} onClose=${onClose}>
    <div class="chips tight" role="group" aria-label=${t("Who rolls")}>
      ${heroes.map(({ id, name }) => html`<button class="small" aria-pressed=${creatures.includes(id)} onClick=${() => setCreatures(toggled(creatures, id))}>${name}</button>`)}
    </div>
    <div class="row ends">
      <${NumberField} label=${t("DC")} min=${1} max=${40} placeholder=${t("optional")} onInput=${(/** @type {any} */ event) => setDc(event.currentTarget.valueAsNumber || null)} />
      <${Check} label=${t("Only I see the rolls")} checked=${secret} onChange=${() => setSecret(!secret)} />
    </div>
    <div class="skill-calls">${skills.map(({ id, name }) => html`<button class="small" onClick=${() => call({ skill: id })}>${name}</button>`)}</div>
    ${abilities(t("Saves"), "save")}${abilities(t("Ability checks"), "ability")}
  <//>`;
}

/** @param {ConsoleProps} props */
export function RestDialog({ view, send, onClose }) {
  const [fed, setFed] = useState(true);
  const rest = useOnce(async (/** @type {string} */ kind) => (await send({ type: "rest", kind, fed })) && onClose());
  return html`<${Dialog} title=${t("Rest")} onClose=${onClose}>
    <button onClick=${() => rest("short")}>${t("Short rest")}</button>
    <small class="muted">${t("Pact slots and some features return. Players spend hit dice from their sheets.")}</small>
    <button onClick=${() => rest("long")}>${t("Long rest")}</button>
    <small class="muted">
      ${view.table.rulebook === "fifth" ? t("Hit points, slots, features and half of the hit dice return. Once in 24 hours.") : t("Hit points, slots, features and all hit dice return. Once in 24 hours.")}
    </small>
    <${Check} label=${t("They have food and water")} checked=${fed} onChange=${() => setFed(!fed)} />
  <//>`;
}
