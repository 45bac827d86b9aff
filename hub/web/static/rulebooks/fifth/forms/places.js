// Where shapes and summons show on the console and on a phone. The rest is fetched once a creature has any.
import { lazy } from "../../../lib/addons.js";
import { html } from "../../../lib/ui.js";

const panel = (/** @type {string} */ name) => lazy(() => import("./panel.js"), name);
const picker = (/** @type {string} */ name) => lazy(() => import("./pick.js"), name);

/** @param {Function} Panel */
const ifAny = (Panel) => (/** @type {any} */ props) => (props.creature.shape || props.creature.bond || props.creature.picks) && html`<${Panel} ...${props} />`;

export const [OnItsCard, OnItsTurn] = ["OnItsCard", "OnItsTurn"].map(panel).map(ifAny);
export const InItsDialog = panel("InItsDialog");
export const [Pick, CompanionDialog, ShapeDialog] = ["Pick", "CompanionDialog", "ShapeDialog"].map(picker);
