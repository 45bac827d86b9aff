// What the console and a player's phone both have of loot. The rest is fetched when it is first wanted.
import { lazy } from "../lib/addons.js";
import { html } from "../lib/ui.js";
import { N, t } from "../lib/words.js";

/** @import { View } from "../lib/types.js" */

export const STYLE = "/static/loot/loot.css";
const Claims = lazy(() => import("./cards.js"), "Claims");

/** @param {View} view @param {Record<string, number>} coins */
export const coinsInWords = ({ loot }, coins) => (loot?.coins ?? []).flatMap(({ id, label }) => (coins[id] ? [`${coins[id]} ${label}`] : [])).join(", ");

/** Under the cards that were just drawn. @param {{ view: View }} props */
function Drawn(props) {
  const cards = props.view.loot?.cards.filter(({ draw }) => draw === props.view.drawn?.n);
  return !!cards?.length && html`<${Claims} ...${props} cards=${cards} />`;
}

/** On a sheet. @param {{ creature: import("../lib/types.js").Creature, open: Function }} props */
const HandOver = ({ creature, open }) => creature.belongings && html`<button onClick=${() => open("loot.belongings", creature.id)}>${t("Give, or put in the stash")}</button>`;

export const addon = {
  tabs: { [N("Loot")]: lazy(() => import("./panel.js"), "LootPanel") },
  tabsWhen: { Loot: (/** @type {View} */ view) => view.loot },
  dialogs: {
    "loot.move": lazy(() => import("./moving.js"), "MoveDialog"),
    "loot.split": lazy(() => import("./moving.js"), "SplitDialog"),
    "loot.belongings": lazy(() => import("./holdings.js"), "BelongingsDialog"),
  },
  places: { drawn: Drawn, gear: HandOver },
};
