// Loot and experience on the GM's console.
import { lazy } from "../lib/addons.js";
import { html } from "../lib/ui.js";
import { addon } from "./shared.js";

const experience = (/** @type {string} */ name) => lazy(() => import("./experience.js"), name);
const Offer = experience("Offer");

/** @param {import("../lib/types.js").GmLive} props */
function Latest(props) {
  const offer = props.view.experience?.offers[0];
  return offer && !props.view.fight && html`<${Offer} key=${offer.id} ...${props} offer=${offer} />`;
}

export default {
  ...addon,
  dialogs: { ...addon.dialogs, "xp.award": experience("AwardDialog"), "xp.set": experience("TotalDialog") },
  places: { ...addon.places, fightTop: Latest },
};
