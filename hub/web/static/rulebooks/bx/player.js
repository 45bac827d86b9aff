// What B/X adds to a player's phone. Exploring has no buttons here: players say what they do.
import { lazy } from "../../lib/addons.js";
import { actingIn, everyone } from "../../lib/creatures.js";
import { html } from "../../lib/ui.js";
import { N, t } from "../../lib/words.js";
import { Acted } from "./acted.js";
import { Clock, Meeting } from "./clock.js";
import { CHARACTER_DIALOGS } from "./dialogs.js";
import { ReadAloud } from "./module/read-aloud.js";

/** @import { Live, View } from "../../lib/types.js" */
/** @import { About, Opened } from "./types.js" */

/** @param {Live} props */
function Dungeon({ view }) {
  const { delve, fight } = view;
  return html`<${ReadAloud} view=${view} />
    ${delve &&
    !fight &&
    html`<section class="card stack" aria-label=${t("The delve")}>
      <${Clock} view=${view} delve=${delve} />
      <${Meeting} encounter=${delve.encounter} />
    </section>`}`;
}

/** @param {About} props */
function HeroActions({ view, open, creature }) {
  const { id, status, sheet } = creature;
  const place = view.delve?.order.indexOf(id) ?? -1;
  if (!view.fight) {
    return place >= 0 && html`<p class="muted">${t("Marching {place} of {count}", { place: place + 1, count: view.delve?.order.length })}</p>`;
  }
  if (status !== "up" || !view.fight.order.includes(id)) return null;
  return html`<${Acted} view=${view} creature=${creature} /><div class="row even">
    <button class=${view.bx?.acted[id] ? "" : "primary"} disabled=${!actingIn(view).includes(id)} onClick=${() => open("bx.attack", id)}>${t("Attack")}</button>
    ${sheet.magic && html`<button onClick=${() => open("bx.cast", id)}>${t("Cast")}</button>`}
  </div>`;
}

export default {
  styles: ["/static/rulebooks/bx/bx.css"],
  tabs: { [N("Sheet")]: lazy(() => import("./sheet.js"), "SheetPanel") },
  tabsWhen: { Sheet: (/** @type {View} */ view) => everyone(view).some(({ player, sheet }) => sheet && player === view.you.player) },
  dialogs: CHARACTER_DIALOGS,
  places: {
    top: Dungeon,
    hero: HeroActions,
    makeHero: (/** @type {Opened} */ { open }) => html`<button class="solid primary" onClick=${() => open("bx.create")}>${t("Make a character")}</button>`,
  },
};
