// What packs add to the console.
import { lazy } from "../lib/addons.js";
import { html } from "../lib/ui.js";
import { N, t } from "../lib/words.js";

/** @import { ConsoleProps } from "../console/types.js" */

/** @param {ConsoleProps} props */
const Paste = ({ open }) => html`<button onClick=${() => open("paste")}>${t("Paste a stat block")}</button>`;

export default {
  tabs: { [N("Packs")]: lazy(() => import("./panel.js"), "PacksPanel") },
  dialogs: { paste: lazy(() => import("./paste.js"), "PasteDialog") },
  places: { add: Paste },
};
