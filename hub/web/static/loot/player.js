// Loot on a player's phone. While the stash holds anything, the Table tab says so.
import { html } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { addon, coinsInWords } from "./shared.js";

/** @param {import("../lib/types.js").Live & { onTab: (tab: string) => void }} props */
function Glimpse({ view, onTab }) {
  if (!view.loot || view.fight) return null;
  const { coins, things } = view.loot.stash;
  const what = [coinsInWords(view, coins), ...Object.values(things).map(({ name }) => name)].filter(Boolean).join(", ");
  return what && html`<button class="clip" onClick=${() => onTab("Loot")}>${t("In the stash: {what}", { what })}</button>`;
}

export default { ...addon, places: { ...addon.places, top: Glimpse } };
