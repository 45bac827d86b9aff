// The parts of the sheet where a name rolls or uses something, and a number tells why.
import { signed } from "../../../lib/creatures.js";
import { html } from "../../../lib/ui.js";
import { dice, N, t } from "../../../lib/words.js";
import { EntryLink } from "../../../parts/look-up.js";
import { Usables } from "../items/parts.js";
import { damageOf, headlines, Lists, particulars, SHORT } from "./summary.js";

/** @import { FeatureView, SpellView } from "views/fifth.js" */
/** @import { About, Known } from "../combat/types.js" */
/** @import { Explained } from "./why.js" */
/**
 * @typedef {About & { act: (type: string, fields?: object) => unknown,
 *   roll: (type: string, fields: object) => unknown, show: (kind: string, id: string) => void }} Section
 */

/** @type {Record<string, string>} */
const WAYS = { ritual: N("ritual"), at_will: N("at will"), daily: N("once a day"), daily_slot: N("once a day, with a slot") };

/** Each class that prepares spells, with its key in `why`. @param {Known["sheet"]} sheet */
function preparing({ classes = [] }) {
  const rows = classes.flatMap(({ id, name, prepared }) => (prepared ? [{ id, name, ...prepared }] : []));
  return rows.map((row, at) => ({ ...row, to: at ? `${row.id}/prepared` : "prepared", name: rows.length > 1 ? t("Prepared spells: {name}", { name: row.name }) : t("Prepared spells") }));
}

/**
 * Every number that can be tapped, by its key in `why`. Looked up afresh, so an open explanation follows an adjustment.
 * @param {Known} creature @returns {Record<string, Explained[]>}
 */
export function explanations(creature) {
  const { sheet } = creature;
  /** @type {[string, string, string | number][][]} */
  const all = headlines(creature).map((number) => [number]);
  for (const { id, name, score, check } of sheet.abilities) {
    /** @type {[string, string, string]} */
    const checked = [`checks.${id}`, t("{ability} check", { ability: name }), signed(check)];
    all.push(score === null ? [checked] : [[`scores.${id}`, name, score], checked]);
    all.push([[`saves.${id}`, t("{ability} save", { ability: name }), signed(sheet.saves[id])]]);
  }
  for (const { id, name, bonus } of sheet.skills) all.push([[`skills.${id}`, name, signed(bonus)]]);
  for (const { id, name, bonus, damage_bonus: more } of sheet.attacks) {
    all.push([[`attacks.${id}`, name, signed(bonus)], [`damage.${id}`, t("Added to damage"), signed(more)]]);
  }
  for (const [level, { max }] of Object.entries(sheet.slots)) all.push([[`slots.${level}`, t("Level {level} slots", { level }), max]]);
  for (const { id, name, max, dc } of sheet.features) {
    if (max !== null) all.push([[`uses.${id}`, name, max]]);
    if (dc !== null) all.push([[`dc.${id}`, t("{name} DC", { name: name }), dc]]);
  }
  if (sheet.hit_dice) all.push([["hit_dice", t("Hit dice"), sheet.hit_dice.max]]);
  for (const { to, name, max } of preparing(sheet)) all.push([[to, name, max]]);
  if (sheet.capacity !== undefined) all.push([["capacity", t("Carrying capacity"), sheet.capacity]]);
  return Object.fromEntries(all.map((numbers) => [numbers[0][0], numbers.map(([to, label, value]) => ({ to, label, value }))]));
}

/** @param {{ to: string, name: string, show: Section["show"], children: string | number }} props */
export const Why = ({ to, name, show, children }) =>
  html`<button class="number" aria-label=${t("{name} {value}: why?", { name, value: children })} onClick=${() => show("why", to)}>${children}</button>`;

/** @param {{ left: number | null, max: number }} counted */
const outOf = ({ left, max }) => `${left ?? max}/${max}`;

/** @param {Section} props */
export function Stats({ creature, act, roll, show }) {
  const { sheet } = creature;
  return html`
    <div class="tiles">
      ${headlines(creature).map(([to, label, value]) => html`<button class="tile" onClick=${() => show("why", to)}><b>${value}</b> <small>${label}</small></button>`)}
    </div>
    <ul class="lines">
      ${sheet.abilities.map(({ id, name, score, check, proficient }) => {
        const ability = name;
        return html`<li key=${id} class="ability">
          <${Why} to=${score === null ? `checks.${id}` : `scores.${id}`} name=${ability} show=${show}>${score ?? signed(check)}<//>
          <button class="act" onClick=${() => roll("check", { ability: id })}>${ability} <span class="muted">${signed(check)}</span></button>
          <button class="act save" aria-label=${t("{ability} save", { ability })} onClick=${() => roll("save", { ability: id })}>
            ${t("save")}${proficient && html`<i class="trained" aria-hidden="true">●</i>`}
          </button>
          <${Why} to="saves.${id}" name=${t("{ability} save", { ability })} show=${show}>${signed(sheet.saves[id])}<//>
        </li>`;
      })}
      ${sheet.hit_dice?.sizes.map(
        (size) =>
          html`<li key=${size.die}>
            <button class="act" disabled=${size.left === 0} onClick=${() => act("hit_die", { die: size.die })}>
              ${t("Spend a hit die")} <span class="muted">${dice(`d${size.die}`)}</span>
            </button>
            <${Why} to="hit_dice" name=${t("Hit dice")} show=${show}>${outOf(size)}<//>
          </li>`,
      )}
    </ul>
    <${Lists} lists=${particulars(sheet)} />
  `;
}

/** @param {Section} props */
export function Skills({ creature: { sheet }, roll, show }) {
  const ranks = ["", t("proficient"), t("expertise")];
  return html`<ul class="lines">
    ${sheet.skills.map(
      ({ id, name, ability, proficient, bonus }) =>
        html`<li key=${id}>
          <button class="act" onClick=${() => roll("check", { skill: id })}>
            ${name} <span class="muted">${t(SHORT[ability])}</span> ${proficient > 0 && html`<span class="trained">${ranks[proficient]}</span>`}
          </button>
          <${Why} to="skills.${id}" name=${name} show=${show}>${signed(bonus)}<//>
        </li>`,
    )}
  </ul>`;
}

/** @param {Pick<Section, "creature" | "show">} props */
export const Attacks = ({ creature: { sheet }, show }) =>
  html`<ul class="lines">
    ${sheet.attacks.map(
      (attack) =>
        html`<li key=${attack.id}>
          <button class="act" onClick=${() => show("attack", attack.id)}>
            ${attack.name} <small>${[damageOf(attack), attack.note].filter(Boolean).join(" · ")}</small>
          </button>
          <${Why} to="attacks.${attack.id}" name=${attack.name} show=${show}>${signed(attack.bonus)}<//>
        </li>`,
    )}
  </ul>`;

/** @param {Section} props */
export function Actions({ creature, show }) {
  const { sheet } = creature;
  const { features } = sheet;
  const passive = features.filter(({ use }) => !use);
  /** @param {FeatureView} feature */
  const numbers = ({ id, name, max, left, dc }) => [
    dc !== null && html`<${Why} to="dc.${id}" name=${name} show=${show}>${t("DC {dc}", { dc })}<//>`,
    max !== null && html`<${Why} to="uses.${id}" name=${name} show=${show}>${outOf({ left, max })}<//>`,
  ];
  /** @param {FeatureView} feature */
  function usable(feature) {
    const { id, name, text, roll, max, rest } = feature;
    const back = max !== null && (rest === "short" ? t("Back after a short rest.") : t("Back after a long rest."));
    return html`<li key=${id}>
      <button class="act" onClick=${() => show("feature", id)}>${name} <span class="muted">${dice(roll ?? "")}</span> <small>${text} ${back}</small></button>
      ${numbers(feature)}<${EntryLink} kind="feature" id=${id} name=${name} />
    </li>`;
  }
  return html`
    ${sheet.attacks.length > 0 && html`<h3>${sheet.attacks_per_action > 1 ? t("Attacks: {count} for an action", { count: sheet.attacks_per_action }) : t("Attacks")}</h3>`}
    <${Attacks} creature=${creature} show=${show} />
    ${features.length > passive.length && html`<h3>${t("Features")}</h3>`}
    <ul class="lines">${features.filter((feature) => feature.use).map(usable)}</ul>
    <${Usables} sheet=${sheet} show=${show} />
    ${passive.length > 0 && html`<h3>${t("Other features")}</h3>`}
    <ul class="list">
      ${passive.map(
        (feature) =>
          html`<li key=${feature.id} class="row">
            <span class="grow"><b>${feature.name}</b> ${dice(feature.roll ?? "")} <small class="block muted">${feature.text}</small></span>
            ${numbers(feature)}<${EntryLink} kind="feature" id=${feature.id} name=${feature.name} />
          </li>`,
      )}
    </ul>
  `;
}

/** @param {Section} props */
export function Spells({ creature: { sheet }, act, show }) {
  const { spells, pact_slots: pact } = sheet;
  const levels = [...new Set([...spells.map(({ level }) => level), ...Object.keys(sheet.slots).map(Number)])].sort();
  /** @param {SpellView} spell */
  function row({ id, name, text, time, range, concentration, ways }) {
    const marks = [time, range, concentration && t("concentration"), ...ways.map((way) => (way === "daily" && ways.includes("slot") ? t("free once a day") : WAYS[way] && t(WAYS[way])))];
    return html`<li key=${id}>
      <button class="act" onClick=${() => show("cast", id)}>${name} <small>${marks.filter(Boolean).join(" · ")}</small> <small>${text}</small></button>
      <${EntryLink} kind="spell" id=${id} name=${name} />
    </li>`;
  }
  /** @param {number} level */
  function heading(level) {
    const slots = sheet.slots[level];
    return html`<div class="row slots">
      <h3 class="grow">${!level ? t("Cantrips") : sheet.pact && slots ? t("Level {level}: pact slots", { level }) : t("Level {level}", { level })}
        ${!sheet.pact && pact?.level === level && html`<small class="block">${t("Pact slots: {left} of {max}", { left: pact.left, max: pact.max })}</small>`}
      </h3>
      ${slots &&
      html`<button class="square" aria-label=${t("Use a level {level} slot", { level })} disabled=${slots.left === 0} onClick=${() => act("slot.use", { level })}>−</button>
        <${Why} to="slots.${level}" name=${t("Level {level} slots", { level })} show=${show}>${outOf(slots)}<//>
        <button class="square" aria-label=${t("Regain a level {level} slot", { level })} disabled=${slots.left === slots.max} onClick=${() => act("slot.use", { level, count: -1 })}>+</button>`}
    </div>`;
  }
  return html`
    ${sheet.prepared &&
    html`<ul class="lines">
      <li>
        <button class="act primary" onClick=${() => show("prepare", "")}>${t("Prepare spells")}</button>
        ${preparing(sheet).map(({ to, name, count, max }) => html`<${Why} to=${to} name=${name} show=${show}>${`${count}/${max}`}<//>`)}
      </li>
    </ul>`}
    ${levels.map((level) => html`${heading(level)}<ul class="lines">${spells.filter((spell) => spell.level === level).map(row)}</ul>`)}
  `;
}
