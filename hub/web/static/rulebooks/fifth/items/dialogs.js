// One thing: what it does, its charges, and whom to give it to. And using one of its powers.
import { useStyle } from "../../../lib/addons.js";
import { everyone, signed } from "../../../lib/creatures.js";
import { useOnce } from "../../../lib/forms.js";
import { html, useState } from "../../../lib/ui.js";
import { dice, N, t } from "../../../lib/words.js";
import { Dialog } from "../../../parts/dialog.js";
import { EntryLink } from "../../../parts/look-up.js";
import { Aim, aimOf, useOption } from "../combat/aim.js";
import { Pick } from "../forms/places.js";
import { ITEMS_STYLE, powersOf, tally } from "./parts.js";

/** @import { CarriedView, CounterView, PowerView } from "views/fifth.js" */
/** @import { About, Closing } from "../combat/types.js" */

const RARITIES = { common: N("Common"), uncommon: N("Uncommon"), rare: N("Rare"), "very rare": N("Very rare"), legendary: N("Legendary"), artifact: N("Artifact") };

/** @param {PowerView} power */
const numbersOf = ({ bonus, dc }) => [bonus !== null && t("{bonus} to hit", { bonus: signed(bonus) }), dc !== null && t("DC {dc}", { dc })].filter(Boolean);

/** @param {About & Closing & { power: PowerView }} props */
export function PowerDialog({ power, ...about }) {
  const { sheet, concentration } = about.creature;
  const item = sheet.inventory?.find(({ id }) => id === power.item);
  const left = item?.counters?.find(({ id }) => id === "charges")?.left ?? 0;
  const [charges, setCharges] = useState(power.charges[0]);
  const [asks, options] = useOption(power, power.asks);
  /** @param {number} count */
  const chip = (count) =>
    html`<button class="small two" disabled=${count > left} aria-pressed=${count === charges} onClick=${() => setCharges(count)}>
      ${t("{count} {count:charge|charges}", { count })}
      ${power.level !== null && html`<small>${t("Level {level}", { level: Math.min(9, power.level + count - power.charges[0]) })}</small>`}
    </button>`;
  return html`<${asks.picks ? Pick : Aim}
    ...${about}
    title=${html`${power.title || power.source} ${item && html`<small>${tally(item)}</small>`}`}
    intent=${{ type: "item.use", item: power.item, power: power.id, charges, option: asks.option }}
    ...${aimOf(asks, charges)}
    dead=${asks.who === "friend" && power.level !== null}
    alone=${{ self: t("Use"), friend: t("Use on {name}", { name: about.creature.name }), foe: t("Use with no target") }[asks.who]}
  >
    <p class="muted">${numbersOf(power).map((each) => html`<b class="tag">${each}</b> `)}${power.text}</p>
    ${item?.by_hand && html`<small class="muted">${t("By hand: {what}", { what: item.by_hand })}</small>`}
    ${power.concentration && concentration && html`<p class="warning">${t("This ends {spell}.", { spell: concentration })}</p>`}
    ${power.charges.length > 1 && html`<div class="chips tight">${power.charges.filter((count, at) => !at || count <= left).map(chip)}</div>`}
    ${options}
  <//>`;
}

/** @param {{ label: unknown, name: string, value: string, onLess: (() => void) | false, onMore: (() => void) | false }} props */
const Stepper = ({ label, name, value, onLess, onMore }) =>
  html`<div class="row stepper">
    <span class="grow">${label}</span>
    <button class="square repeats" aria-label=${t("One fewer: {name}", { name })} disabled=${!onLess} onClick=${onLess || null}>−</button>
    <b>${value}</b>
    <button class="square repeats" aria-label=${t("One more: {name}", { name })} disabled=${!onMore} onClick=${onMore || null}>+</button>
  </div>`;

/** @param {CounterView} counter */
function comesBack({ rest, regain }) {
  if (rest === "never") return t("They never come back.");
  if (rest === "short") return t("Back after a short rest.");
  return regain ? t("{dice} back at dawn.", { dice: dice(regain) }) : t("Back at dawn.");
}

/** @param {About & Closing & { item: CarriedView }} props */
export function ItemDialog({ item, ...about }) {
  const { view, send, creature, onClose } = about;
  const { id, name, count, equipped, attuned, needs, counters = [] } = item;
  const [using, setUsing] = useState("");
  const [giving, setGiving] = useState(1);
  const [refused, setRefused] = useState(false);
  const act = (/** @type {string} */ type, fields = {}) => send({ type, creature: creature.id, item: id, ...fields });
  const leaving = useOnce(async (/** @type {string} */ type, /** @type {object} */ fields) => (await act(type, fields)) && onClose());
  const powers = powersOf(creature.sheet, item);
  const power = powers.find((each) => each.id === using);
  if (!useStyle(ITEMS_STYLE)) return null;
  if (power) return html`<${PowerDialog} ...${about} power=${power} />`;

  const gm = view.you.role === "gm";
  const given = Math.min(giving, count);
  const others = everyone(view).filter((each) => each.id !== creature.id && !each.away && each.carries);
  const attune = async (anyway = false) => setRefused(!(await act("character.attune", { on: !attuned, anyway })));
  /** @param {PowerView} each */
  function powerRow(each) {
    const [count] = each.charges;
    const marks = [count > 0 && t("{count} {count:charge|charges}", { count }), ...numbersOf(each)].filter(Boolean).join(" · ");
    return html`<li key=${each.id}>
      <button class="act ${powers.length > 1 ? "" : "primary"}" disabled=${each.left === 0} onClick=${() => setUsing(each.id)}>
        ${each.title || t("Use")} <span class="muted">${marks}</span>
      </button>
    </li>`;
  }
  /** @param {CounterView} counter */
  function counterRow(counter) {
    const { left, max } = counter;
    const title = counter.id === "charges" ? t("Charges") : counter.name;
    const set = (/** @type {number} */ to) => to >= 0 && to <= max && (() => act("item.charges", { counter: counter.id, left: to }));
    const label = html`${title} <small class="block muted">${comesBack(counter)}</small>`;
    return html`<${Stepper} key=${counter.id} label=${label} name=${title} value="${left}/${max}" onLess=${set(left - 1)} onMore=${set(left + 1)} />`;
  }

  return html`<${Dialog} title=${name} onClose=${onClose}>
    ${(item.item || item.unidentified) &&
    html`<div class="row about-item">
      <p class="grow">
        ${item.rarity && html`<b class="tag gold">${t(RARITIES[item.rarity])}</b> `}
        ${item.unidentified && html`<b class="tag secret">${t("Unidentified")}</b> ${creature.unidentified?.[id] ?? t("Only the GM knows what it is.")}`}
        ${item.text}
        ${item.by_hand && html`<small class="block muted">${t("By hand: {what}", { what: item.by_hand })}</small>`}
        ${needs && html`<small class="block muted">${t("Needs {proficiency}.", { proficiency: needs })}</small>`}
      </p>
      ${item.item && html`<${EntryLink} kind="item" id=${item.item} name=${name} />`}
    </div>`}
    <div class="row even choices">
      ${item.wearable && html`<button aria-pressed=${equipped} disabled=${!!needs && !equipped} onClick=${() => act("character.equip", { on: !equipped })}>${equipped && "✓ "}${t("Equip")}</button>`}
      ${attuned !== undefined && html`<button aria-pressed=${attuned} onClick=${() => attune()}>${attuned && "✓ "}${t("Attune")}</button>`}
      ${gm && refused && html`<button onClick=${() => attune(true)}>${t("Attune anyway")}</button>`}
      ${item.unidentified && !gm && html`<button onClick=${() => leaving("item.use", {})}>${t("Try it, and ask the GM")}</button>`}
      ${item.unidentified && gm && html`<button class="solid primary" onClick=${() => leaving("character.identify", {})}>${t("Identify")}</button>`}
    </div>
    ${counters.filter(({ id }) => id === "charges").map(counterRow)}
    <ul class="lines powers">${powers.map(powerRow)}</ul>
    ${counters.filter(({ id }) => id !== "charges").map(counterRow)}
    ${!counters.length &&
    attuned === undefined &&
    html`<${Stepper} label=${t("Carried")} name=${name} value=${count} onLess=${count > 1 && (() => act("character.carry", { count: -1 }))} onMore=${() => act("character.carry")} />`}
    ${creature.carries &&
    html`<h3>${t("Give to")}</h3>
      ${count > 1 &&
      html`<label class="field row give-count">
        <span class="grow">${t("How many")}</span>
        <input type="number" inputmode="numeric" min="1" max=${count} defaultValue="1" onInput=${(/** @type {any} */ event) => setGiving(Math.max(1, event.currentTarget.valueAsNumber || 1))} />
      </label>`}
      <div class="chips takers">
        ${others.map((each) => html`<button key=${each.id} onClick=${() => leaving("character.give", { to: each.id, count: given })}>${each.name}</button>`)}
        <button onClick=${() => leaving("stash.put", { count: given })}>${t("Party stash")}</button>
      </div>`}
    <div class="row partings">
      <button class="small" onClick=${() => leaving("character.carry", { count: -count })}>${count > 1 ? t("Drop all") : t("Drop")}</button>
      ${gm && item.magic && html`<button class="small" onClick=${() => leaving("character.identify", { on: false })}>${t("Make it unidentified")}</button>`}
    </div>
  <//>`;
}
