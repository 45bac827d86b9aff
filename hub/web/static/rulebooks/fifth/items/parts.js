// What the Gear tab, the Actions tab and an item's dialog all show of a thing.
import { html } from "../../../lib/ui.js";
import { t } from "../../../lib/words.js";

/** @import { CarriedView, SheetView } from "views/fifth.js" */
/** @typedef {(kind: string, id: string) => void} Show */

export const ITEMS_STYLE = "/static/rulebooks/fifth/items/items.css";

/** @param {SheetView} sheet @param {CarriedView} item */
export const powersOf = (sheet, item) => (sheet.powers ?? []).filter((power) => power.item === item.id);

/** Straight to its one power, or else to the list of them. @param {SheetView} sheet @param {CarriedView} item @param {Show} show */
export function use(sheet, item, show) {
  const [first, second] = powersOf(sheet, item);
  show(second ? "item" : "power", second ? item.id : first.id);
}

/** @param {SheetView} sheet @param {CarriedView} item */
export const isSpent = (sheet, item) => powersOf(sheet, item).every(({ left }) => left === 0);

/** Its charges, or else how many there are. @param {CarriedView} item */
export function tally({ counters = [], count }) {
  const [left, max] = counters.reduce(([some, all], each) => [some + each.left, all + each.max], [0, 0]);
  const charges = counters.find(({ id }) => id === "charges");
  return charges ? `${charges.left}/${charges.max}` : max ? `${left}/${max}` : count > 1 ? `×${count}` : "";
}

/** For the Actions tab, so that a potion is at hand in a fight. @param {{ sheet: SheetView, show: Show }} props */
export function Usables({ sheet, show }) {
  const usable = (sheet.inventory ?? []).filter((item) => powersOf(sheet, item).length);
  return (
    usable.length > 0 &&
    html`<h3>${t("Items")}</h3>
      <ul class="lines">
        ${usable.map(
          (item) =>
            html`<li key=${item.id}>
              <button class="act" disabled=${isSpent(sheet, item)} onClick=${() => use(sheet, item, show)}>
                ${item.name} <span class="muted">${tally(item)}</span> <small>${item.text}</small>
              </button>
            </li>`,
        )}
      </ul>`
  );
}
