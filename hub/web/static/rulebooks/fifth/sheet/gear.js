// Inventory and coins.
import { lazy, useStyle } from "../../../lib/addons.js";
import { Form, NumberField, valuesOf } from "../../../lib/forms.js";
import { html } from "../../../lib/ui.js";
import { N, t, term } from "../../../lib/words.js";
import { Adding } from "../items/adding.js";
import { isSpent, ITEMS_STYLE, powersOf, tally, use } from "../items/parts.js";
import { Why } from "./sections.js";

/** @import { CarriedView } from "views/fifth.js" */
/** @import { Seat } from "../../../lib/types.js" */
/** @import { Section } from "./sections.js" */

export const [ItemDialog, PowerDialog] = ["ItemDialog", "PowerDialog"].map((name) => lazy(() => import("../items/dialogs.js"), name));

/** @type {Record<string, string>} */
const COINS = { pp: N("platinum"), gp: N("gold"), ep: N("electrum"), sp: N("silver"), cp: N("copper") };

/** A tap on its name opens it. Beside that is whatever is most often done with it. @param {Section & { item: CarriedView }} props */
function Thing({ item, creature: { sheet, unidentified }, act, show }) {
  const { id, name, count, equipped, attuned, needs } = item;
  /** @param {string} label @param {string} spoken @param {object} props */
  const quick = (label, spoken, props) => html`<button class="small quick" aria-label=${spoken} ...${props}>${label}</button>`;
  function usual() {
    if (attuned === false) return quick(t("Attune"), t("Attune to {name}", { name }), { onClick: () => act("character.attune", { item: id }) });
    if (powersOf(sheet, item).length && (equipped || !item.wearable)) {
      return quick(t("Use"), t("Use {name}", { name }), { disabled: isSpent(sheet, item), onClick: () => use(sheet, item, show) });
    }
    if (item.wearable) {
      const props = { "aria-pressed": equipped, disabled: !!needs && !equipped, onClick: () => act("character.equip", { item: id, on: !equipped }) };
      return quick(`${equipped ? "✓ " : ""}${t("Equip")}`, t("Equip {name}", { name }), props);
    }
    // One slip of the thumb should not throw a magic item away.
    if ((item.magic || item.unidentified) && count === 1) return null;
    return html`<button class="square ${count > 1 ? "repeats" : ""}" aria-label=${t("One fewer: {name}", { name })} onClick=${() => act("character.carry", { item: id, count: -1 })}>−</button>
      <button class="square repeats" aria-label=${t("One more: {name}", { name })} onClick=${() => act("character.carry", { item: id })}>+</button>`;
  }
  const marks = [
    item.unidentified && t("Unidentified"),
    unidentified?.[id],
    attuned && t("Attuned"),
    needs && t("Needs {proficiency}.", { proficiency: needs }),
  ].filter(Boolean);
  return html`<li>
    <button class="act ${item.unidentified ? "unknown" : item.magic ? "magic" : ""}" onClick=${() => show("item", id)}>
      ${name} <span class="muted">${tally(item)}</span> ${marks.length > 0 && html`<small>${marks.join(" · ")}</small>`}
    </button>
    ${usual()}
  </li>`;
}

/** @param {Section & { seat: Seat }} props */
export function Gear({ seat, ...section }) {
  const { view, creature, act, show } = section;
  const { inventory = [], coins = {}, attunements, load, capacity } = creature.sheet;
  /** @param {{ currentTarget: HTMLButtonElement }} event */
  async function pay({ currentTarget: { form } }) {
    if (!form?.reportValidity()) return;
    const { coin, amount } = valuesOf(form);
    if (await act("character.coins", { coin, amount: -amount })) form.reset();
  }
  /** @param {CarriedView[]} items */
  const list = (items) => html`<ul class="lines things">${items.map((item) => html`<${Thing} key=${item.id} ...${section} item=${item} />`)}</ul>`;
  const special = inventory.filter(({ magic, unidentified }) => magic || unidentified);
  const plain = inventory.filter((item) => !special.includes(item));
  const attuned = inventory.filter((item) => item.attuned).length;
  if (!useStyle(ITEMS_STYLE)) return null;
  return html`
    <${Adding} seat=${seat} gm=${view.you.role === "gm"} act=${act} />
    ${special.length > 0 &&
    html`<div class="row">
        <h3 class="grow">${t("Magic items")}</h3>
        <small class="muted">${t("Attuned to {count} of {most}", { count: attuned, most: attunements })}</small>
      </div>
      ${list(special)}`}
    <div class="tiles five" role="group" aria-label=${t("Coins")}>
      ${Object.entries(COINS).map(([coin, label]) => html`<p class="tile"><b>${coins[coin]}</b> <small>${t(label)}</small></p>`)}
    </div>
    <${Form} class="row ends purse" onSend=${async (/** @type {object} */ values) => act("character.coins", values)}>
      <${NumberField} label=${t("Amount")} name="amount" min=${1} max="9999999" required />
      <label class="field"><span>${t("Coin")}</span><select name="coin">${Object.keys(COINS).map((coin) => html`<option value=${coin} defaultSelected=${coin === "gp"}>${term("treasure", coin)}</option>`)}</select></label>
      <button class="heal">${t("Gain")}</button>
      <button type="button" class="hit" onClick=${pay}>${t("Pay")}</button>
    <//>
    <div class="row">
      <h3 class="grow">${t("Carrying {load} lb", { load })}</h3>
      <${Why} to="capacity" name=${t("Carrying capacity")} show=${show}>${t("of {capacity}", { capacity })}<//>
    </div>
    ${list([...plain.filter(({ wearable }) => wearable), ...plain.filter(({ wearable }) => !wearable)])}
  `;
}
