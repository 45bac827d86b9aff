// What a character carries, and picking things up or putting them down.
import { Place } from "../../lib/addons.js";
import { Check, Field, Form, NumberField } from "../../lib/forms.js";
import { html, useState } from "../../lib/ui.js";
import { N, t } from "../../lib/words.js";
import { Dialog } from "../../parts/dialog.js";
import { Chips, closing, partyIn, Select, useCatalog } from "./choices.js";

/** @import { About } from "./types.js" */
/** @typedef {{ kind: keyof typeof KINDS, name: string | null, count: number, value: number, weight: number | null, load: number }} Item */
/** @typedef {{ kind: string, count?: number, metal?: string, value?: number, treasure?: string }} Find */

const SUPPLIES = { torches: N("Torches"), oil: N("Flasks of oil"), rations: N("Rations"), spikes: N("Iron spikes") };
const SPENT = " spent"; // no creature has such an id
const USED_UP = ["potion", "scroll"];
const METALS = { gp: N("gp"), sp: N("sp"), cp: N("cp"), ep: N("ep"), pp: N("pp") };
const KINDS = { gem: N("Gem"), jewellery: N("Jewellery"), potion: N("Potion"), scroll: N("Scroll"), wand: N("Wand"), rod: N("Rod"), staff: N("Staff"), gear: N("Heavy gear") };

/** @param {About} props */
export function Pack({ view, send, open, creature }) {
  const { id, sheet } = creature;
  const supply = (/** @type {string} */ supply, /** @type {number} */ amount) => () => send({ type: "delve.supply", creature: id, supply, amount });
  const coins = Object.entries(METALS).filter(([metal]) => sheet.purse[metal]);
  return html`<h3>${t("Pack")}</h3>
    <ul class="list">
      ${Object.entries(SUPPLIES).map(
        ([kind, name]) =>
          html`<li key=${kind} class="row">
            <span class="grow">${t(name)}</span>
            <button class="square repeats" disabled=${!sheet[kind]} aria-label=${t("{things}: one fewer", { things: t(name) })} onClick=${supply(kind, -1)}>−</button>
            <b class="bx-count">${sheet[kind]}</b>
            <button class="square repeats" aria-label=${t("{things}: one more", { things: t(name) })} onClick=${supply(kind, 1)}>+</button>
          </li>`,
      )}
      ${coins.length > 0 && html`<li>${coins.map(([metal, name]) => `${sheet.purse[metal]} ${t(name)}`).join(", ")}</li>`}
      ${sheet.items.map((/** @type {Item} */ { load, ...item }) => {
        const name = item.name ?? t(KINDS[item.kind]);
        return html`<li class="row">
          <span class="grow">${name} × ${item.count}</span>
          <small class="muted">${item.value ? t("{value} gp each, {load} cn", { value: item.value, load }) : t("{load} cn", { load })}</small>
          <button class="square" aria-label=${t("Use up or drop one: {name}", { name })} onClick=${() => send({ type: "delve.carry", creature: id, item: { ...item, count: 1 }, drop: true, spent: USED_UP.includes(item.kind) })}>−</button>
        </li>`;
      })}
    </ul>
    ${view.bx?.options.encumbrance === "basic" &&
    html`<${Check} label=${t("Carrying significant treasure")} checked=${sheet.laden} onChange=${() => send({ type: "sheet.edit", creature: id, sheet: { laden: !sheet.laden } })} />`}
    <div class="row even">
      <button onClick=${() => open("bx.equip", id)}>${view.you.role === "gm" ? t("Arms and scores") : t("Arms")}</button>
      <button class="primary" onClick=${() => open("bx.carry", id)}>${t("Pick up or drop")}</button>
    </div>
    <${Place} name="gear" creature=${creature} open=${open} />`;
}

/**
 * The treasure where the party stands, which only the referee's view has. A tap fills in the form.
 * @param {About & { onPick: (find: Find) => void }} props
 */
function TreasureHere({ view, onPick }) {
  return view.delve?.treasures?.map(
    ({ text, finds }) => html`<p class="bx-secret">${text}</p>
      <div class="chips">
        ${finds.map(({ id: treasure, metal, count, value, left }) => {
          const coins = metal && [count && (left || count), t(METALS[/** @type {"gp"} */ (metal)])].filter(Boolean).join(" ");
          const name = coins || (value ? t("Worth {value} gp", { value }) : t("This treasure"));
          const find = metal ? { kind: "coins", count: count ? left : undefined, metal } : { kind: "jewellery", value: value ?? undefined };
          return html`<button disabled=${!left} onClick=${() => onPick({ ...find, treasure })}>${left ? name : t("Taken: {name}", { name })}</button>`;
        })}
      </div>`,
  );
}

/** What the party has put down here. A tap picks it up again. @param {About} props */
function Piles(props) {
  const piles = props.view.delve?.piles ?? [];
  if (!piles.length) return null;
  const nameOf = (/** @type {(typeof piles)[0]} */ { coins, metal, item }) =>
    item ? `${item.name ?? t(KINDS[/** @type {"gem"} */ (item.kind)])} × ${item.count}` : `${coins} ${t(METALS[/** @type {"gp"} */ (metal)])}`;
  return html`<h3>${t("Dropped here")}</h3>
    <div class="chips">
      ${piles.map((pile) => html`<button onClick=${() => closing(props)({ type: "delve.carry", creature: props.creature.id, ...pile, back: true })}>${nameOf(pile)}</button>`)}
    </div>`;
}

/** @param {About} props */
export function CarryDialog(props) {
  const { view, creature, onClose } = props;
  const { id, name, sheet } = creature;
  const [find, setFind] = useState(/** @type {Find} */ ({ kind: "coins" }));
  const { kind } = find;
  const magic = useCatalog(props.seat)?.items ?? [];
  const [way, setWay] = useState("take");
  const drop = way !== "take";
  /** @param {Record<string, any>} values */
  function carry({ count, metal, name, value, weight, entry, to }) {
    const what = kind === "coins" ? { coins: drop ? -count : count, metal } : { item: { kind, count, name: name.trim() || null, value: value ?? 0, weight, entry: entry || null }, drop };
    const where = drop ? { to: to && to !== SPENT ? to : null, spent: to === SPENT } : { treasure: find.treasure };
    return closing(props)({ type: "delve.carry", creature: id, ...what, ...where });
  }
  const named = (/** @type {Record<string, string>} */ names) => Object.entries(names).map(([id, name]) => [id, t(name)]);
  const others = partyIn(view).filter((other) => other.id !== id);
  const ways = [{ id: "take", name: t("Picks up") }, { id: "drop", name: t("Drops or hands over") }];
  return html`<${Dialog} title=${html`${name} <small>${t("{load} cn, {speed} ft", { load: sheet.load, speed: sheet.speed })}</small>`} onClose=${onClose}>
    <${Chips} label=${t("Which way")} among=${ways} picked=${[way]} onPick=${setWay} />
    ${!drop && html`<${TreasureHere} ...${props} onPick=${setFind} /><${Piles} ...${props} />`}
    <${Select}
      key=${`what ${find.count} ${find.value}`}
      label=${t("What")}
      options=${[["coins", t("Coins")], ...named(KINDS)]}
      value=${kind}
      onChange=${(/** @type {any} */ event) => setFind({ ...(kind === "coins" || event.currentTarget.value === "coins" ? {} : find), kind: event.currentTarget.value })}
    />
    <${Form} key=${JSON.stringify(find)} onSend=${carry} keep>
      <div class="row ends">
        <${NumberField} label=${t("How many")} name="count" min=${1} max="999999" value=${kind === "coins" ? find.count : 1} required />
        ${kind === "coins"
          ? html`<${Select} label=${t("Coin")} name="metal" options=${named(METALS)} value=${find.metal ?? "gp"} />`
          : html`<${NumberField} label=${t("Worth each, gp")} name="value" max="999999" value=${find.value} /><${NumberField} label=${t("Weight each, cn")} name="weight" required=${kind === "gear"} />`}
      </div>
      ${kind !== "coins" && html`<${Field} label=${t("Name")} name="name" maxlength="60" />`}
      ${kind !== "coins" && magic.length > 0 && html`<${Select} label=${t("Magic item")} name="entry" options=${[["", t("None")], ...magic.map(({ id, name }) => [id, name])]} />`}
      ${drop && html`<${Select} label=${t("To")} name="to" options=${[["", t("The floor")], [SPENT, t("Spent or used up")], ...others.map((other) => [other.id, other.name])]} />`}
      <button class="solid primary">${drop ? t("Drop") : t("Pick up")}</button>
    <//>
  <//>`;
}
