// What B/X adds to the console.
import { lazy } from "../../lib/addons.js";
import { actingIn, everyone } from "../../lib/creatures.js";
import { useOnce } from "../../lib/forms.js";
import { html, useEffect } from "../../lib/ui.js";
import { N, t } from "../../lib/words.js";
import { Acted } from "./acted.js";
import { CHARACTER_DIALOGS } from "./dialogs.js";

/** @import { ConsoleProps } from "../../console/types.js" */
/** @import { View } from "../../lib/types.js" */
/** @import { About } from "./types.js" */

/** Opens the tab that the game is on, also when the console is opened next week. @param {ConsoleProps} props */
function FollowTheGame({ view, onTab }) {
  const tab = view.fight ? "Fight" : view.delve ? "Delve" : "";
  useEffect(() => void (tab && onTab(tab)), [tab]);
  return null;
}

/** The commonest next step, or null where that is the fight's own. @param {View} view @param {string} [tab] */
function nextStep(view, tab) {
  const { delve, fight } = view;
  const resolve = { label: t("End the encounter"), intent: { type: "delve.resolve" } };
  if (fight) {
    const standing = everyone(view).some(({ id, side, status }) => side === "foe" && status === "up" && fight.order.includes(id));
    return delve?.encounter?.fought && !standing ? resolve : null;
  }
  if (!delve) return tab === "Delve" ? { label: t("Start the delve"), intent: { type: "delve.start" } } : null;
  if (delve.encounter) return delve.encounter.fought || !delve.encounter.groups.length ? resolve : { label: t("Fight them"), intent: { type: "delve.fight" } };
  return tab === "Delve" ? { label: t("Move on"), intent: { type: "delve.act", action: "move" } } : null;
}

/** @param {ConsoleProps & { tab?: string, usual: unknown }} props */
function Thumb({ view, send, tab, usual }) {
  const step = nextStep(view, tab);
  const take = useOnce(async () => step && send(step.intent));
  return step ? html`<button class="solid primary next" onClick=${take}>${step.label}</button>` : usual;
}

/** A whole side acts at once, so each of its rows has the buttons. @param {About} props */
function RowActions({ view, open, creature }) {
  const { id, name, status, sheet } = creature;
  if (status !== "up" || !actingIn(view).includes(id)) return null;
  return html`<div class="row even bx-row">
    <${Acted} view=${view} creature=${creature} />
    <button class="small" aria-label=${t("Attack with {name}", { name })} onClick=${() => open("bx.attack", id)}>${t("Attack")}</button>
    ${sheet.magic && html`<button class="small" aria-label=${t("Cast with {name}", { name })} onClick=${() => open("bx.cast", id)}>${t("Cast")}</button>`}
  </div>`;
}

/** @param {About} props */
function CreatureActions({ open, creature: { id, sheet } }) {
  return html`<div class="row even">
    <button onClick=${() => open("bx.sheet", id)}>${t("Sheet")}</button>
    <button onClick=${() => open("bx.attack", id)}>${t("Attack")}</button>
    <button onClick=${() => open("bx.save", "", [id])}>${t("Save##a saving throw")}</button>
    ${sheet.magic && html`<button onClick=${() => open("bx.cast", id)}>${t("Cast")}</button>`}
  </div>`;
}

/** @param {ConsoleProps} props */
const MakeCharacter = ({ open }) => html`<button class="primary" onClick=${() => open("bx.create")}>${t("Make a B/X character")}</button>`;
const FightBar = lazy(() => import("./fight.js"), "FightBar");
const action = (/** @type {string} */ name) => lazy(() => import("./actions.js"), name);

export default {
  styles: ["/static/rulebooks/bx/bx.css"],
  tabs: {
    [N("Delve")]: lazy(() => import("./delve.js"), "DelvePanel"),
    [N("Module")]: lazy(() => import("./module/panel.js"), "ModulePanel"),
  },
  dialogs: {
    ...CHARACTER_DIALOGS,
    "bx.sheet": lazy(() => import("./sheet.js"), "SheetDialog"),
    "bx.save": lazy(() => import("./fight.js"), "SaveDialog"),
    "bx.trap": lazy(() => import("./fight.js"), "TrapDialog"),
    "bx.monsters": lazy(() => import("./encounter.js"), "MonstersDialog"),
    "bx.door": lazy(() => import("./ways.js"), "DoorDialog"),
    "bx.go": lazy(() => import("./ways.js"), "GoDialog"),
    "bx.clocks": lazy(() => import("./corrections.js"), "ClocksDialog"),
    "bx.more": action("MoreDialog"),
    "bx.light": action("LightDialog"),
    "bx.search": action("SearchDialog"),
  },
  places: {
    overlay: FollowTheGame,
    thumb: Thumb,
    row: RowActions,
    creature: CreatureActions,
    add: MakeCharacter,
    bonus: () => null,
    fightTop: (/** @type {ConsoleProps} */ props) => props.view.fight && html`<${FightBar} ...${props} />`,
    table: lazy(() => import("./corrections.js"), "Options"),
  },
};
