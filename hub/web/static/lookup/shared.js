// The button in the masthead, and what listens for `lookUp`. The dialog is fetched when it is first wanted.
import { lazy } from "../lib/addons.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { lookUp } from "../parts/look-up.js";

const LookUpDialog = lazy(() => import("./dialog.js"), "LookUpDialog");

const Button = () => html`<button class="quiet square icon look-up" aria-label=${t("Look up")} title=${t("Look up")} onClick=${() => lookUp()}></button>`;

/** @param {object} live */
function Overlay(live) {
  const [wanted, setWanted] = useState(null);
  useEffect(() => {
    const open = (/** @type {any} */ { detail }) => setWanted(detail);
    addEventListener("lookup", open);
    return () => removeEventListener("lookup", open);
  }, []);
  return wanted && html`<${LookUpDialog} key=${wanted} ...${live} wanted=${wanted} onClose=${() => setWanted(null)} />`;
}

export const addon = { places: { masthead: Button, overlay: Overlay } };
