// What fifth edition adds to a player's phone.
import { lazy } from "../../lib/addons.js";
import { html } from "../../lib/ui.js";
import { N, t } from "../../lib/words.js";
import { AwaitingApproval, BringButtons, BringDialog } from "./bringing/places.js";
import { dialogs, places, styles } from "./combat/shared.js";
import { OnItsCard } from "./forms/places.js";

/** @import { Addon } from "../../lib/addons.js" */

const Prompts = lazy(() => import("./combat/player.js"), "Prompts");

/** @param {any} props */
const MakeHero = ({ view, open }) =>
  html`<button class="solid primary" onClick=${() => open("builder")}>${t("Build a character")}</button><${BringButtons} view=${view} open=${open} />`;

/** @param {any} props */
const Hero = ({ view, send, creature, onTab }) =>
  creature.sheet &&
  html`<${Prompts} view=${view} send=${send} creature=${creature} />
    <button class="primary" onClick=${() => onTab("Sheet")}>${t("Attack, cast or roll")}</button>`;

/** @param {any} props */
const HeroMore = ({ view, creature, open }) =>
  creature.side === "hero" &&
  creature.sheet?.kind === "plain" &&
  html`<button onClick=${() => open("builder", creature.id)}>${t("Build a full character for {name}", { name: creature.name })}</button>
    <${BringButtons} view=${view} open=${open} creature=${creature} />`;

/** @type {Addon} */
export default {
  tabs: { [N("Sheet")]: lazy(() => import("./sheet/sheet.js"), "SheetPanel") },
  tabsWhen: { Sheet: ({ creatures, you }) => Object.values(creatures).some(({ player, sheet }) => sheet && player === you.player) },
  dialogs: { ...dialogs, bring: BringDialog, builder: lazy(() => import("./builder/table.js"), "BuilderDialog") },
  places: { ...places, top: AwaitingApproval, makeHero: MakeHero, hero: [OnItsCard, Hero], heroMore: HeroMore },
  styles,
};
