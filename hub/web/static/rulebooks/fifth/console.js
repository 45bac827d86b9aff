// What fifth edition adds to the GM's console.
import { lazy } from "../../lib/addons.js";
import { Check } from "../../lib/forms.js";
import { html } from "../../lib/ui.js";
import { t } from "../../lib/words.js";
import { BringButtons, BringDialog, ToApprove, WaitingDialog } from "./bringing/places.js";
import { LogCard } from "./combat/card.js";
import { DeathMarks } from "./combat/marks.js";
import { Acting } from "./combat/moves.js";
import { dialogs, places, styles } from "./combat/shared.js";
import { Top } from "./combat/top.js";
import { CompanionDialog, InItsDialog, OnItsTurn, ShapeDialog } from "./forms/places.js";

/** @import { ConsoleProps } from "../../console/types.js" */
/** @import { Addon } from "../../lib/addons.js" */

const ofTable = (/** @type {string} */ name) => lazy(() => import("./combat/table.js"), name);
const ofCreature = (/** @type {string} */ name) => lazy(() => import("./combat/creature.js"), name);
const Difficulty = lazy(() => import("./combat/difficulty.js"), "Difficulty");

/** A dialog that picks targets. Its `data` is more of its props. @param {string} name */
function aiming(name) {
  const Dialog = lazy(() => import("./combat/aim.js"), name);
  return (/** @type {any} */ { data, ...props }) => html`<${Dialog} ...${props} ...${data} />`;
}

/** @param {ConsoleProps} props */
const OwnRolls = ({ view, send }) =>
  html`<h3>${t("Fifth edition")}</h3>
    <${Check} label=${t("Players roll their own initiative and saves")} checked=${view.own_rolls} onChange=${() => send({ type: "table.rolls", own: !view.own_rolls })} />`;

/** @param {ConsoleProps} props */
const Build = ({ open }) => html`<button onClick=${() => open("builder")}>${t("Build a character")}</button>`;

/** @param {any} props */
const Row = ({ creature }) => creature.status === "dying" && html`<div class="row extra"><${DeathMarks} creature=${creature} /></div>`;

/** @type {Addon} */
export default {
  dialogs: {
    ...dialogs,
    action: aiming("ActionDialog"),
    attack: aiming("AttackDialog"),
    cast: aiming("CastDialog"),
    feature: aiming("FeatureDialog"),
    shape: ShapeDialog,
    companion: CompanionDialog,
    spells: ofCreature("SpellsDialog"),
    area: ofTable("AreaDialog"),
    call: ofTable("CallDialog"),
    rest: ofTable("RestDialog"),
    bring: BringDialog,
    waiting: WaitingDialog,
    builder: lazy(() => import("./builder/table.js"), "BuilderDialog"),
    sheet: lazy(() => import("./sheet/sheet.js"), "SheetDialog"),
  },
  places: { ...places, acting: [Acting, OnItsTurn], fightTop: Top, creature: [ofCreature("Details"), InItsDialog], row: Row, alerts: ToApprove, add: [BringButtons, Build], addMore: Difficulty, plan: Difficulty, table: OwnRolls },
  cards: { attack: LogCard },
  styles,
};
