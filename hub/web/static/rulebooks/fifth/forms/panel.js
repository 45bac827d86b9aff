// A creature's shape, its last shape or summons to have again, and on a phone the actions of a shape or a summons.
import { useStyle } from "../../../lib/addons.js";
import { stillActing } from "../../../lib/creatures.js";
import { useOnce } from "../../../lib/forms.js";
import { html, useState } from "../../../lib/ui.js";
import { t } from "../../../lib/words.js";
import { useDialog } from "../../../parts/dialog.js";
import { ActionDialog } from "../combat/aim.js";
import { Actions, Move } from "../combat/moves.js";

/** @import { PickView } from "views/fifth.js" */
/** @import { About } from "../combat/types.js" */
/** @typedef {About & { open: (kind: string, id: string) => void }} At */

const STYLE = "/static/rulebooks/fifth/forms/forms.css";

/** What a tap would do again, if it needs no target, can be paid for, and is not in force already. @param {About} about @param {PickView} pick */
function repeatable({ view, creature: { id, player, sheet, shape, concentration } }, pick) {
  const fields = { creature: id, entry: pick.entry, how_many: pick.count, option: pick.option, level: pick.level };
  const here = Object.values(view.creatures).some((other) => other.player === player && other.bond?.entry === pick.entry);
  const feature = pick.way === "feature" && sheet.features.find((each) => each.id === pick.id);
  const spell = pick.way === "spell" && sheet.spells.find((each) => each.id === pick.id);
  if (here || shape) return null;
  if (feature) return feature.use === "self" && feature.left !== 0 && { name: feature.name, intent: { type: "feature.use", feature: pick.id, ...fields } };
  if (!spell || spell.asks[0].who !== "self" || (spell.concentration && concentration)) return null;
  const ritual = spell.ways.includes("ritual") && !view.fight;
  const payable = ritual || pick.level === null || sheet.slots[pick.level]?.left > 0;
  return payable && { name: spell.name, intent: { type: "cast", spell: pick.id, ...fields, ritual } };
}

/** @param {About & { pick: PickView }} props */
function Again({ pick, ...about }) {
  const again = repeatable(about, pick);
  const go = useOnce(async () => again && about.send(again.intent));
  return again && html`<${Move} class="lent" name=${again.name} note=${pick.name} onClick=${go} />`;
}

/** As buttons among a creature's moves. @param {About} about */
function Changes(about) {
  const { view, send, creature } = about;
  const { id, shape, bond, picks = [], status } = creature;
  const act = useOnce((/** @type {string} */ type) => send({ type, creature: id }));
  const own = shape?.own_hp && t("back to {hp}/{max} hp", { hp: shape.own_hp, max: shape.own_max_hp });
  return html`
    ${status === "up" && picks.map((pick) => html`<${Again} key=${pick.id} ...${about} pick=${pick} />`)}
    ${shape && (shape.willing || view.you.role === "gm") && html`<${Move} name=${t("Leave the shape")} note=${own} onClick=${() => act("shape.drop")} />`}
    ${bond && html`<${Move} class="quiet" name=${t("Dismiss")} onClick=${() => act("companion.dismiss")} />`}
  `;
}

/** On the console, for the acting creature. @param {About} about */
export const OnItsTurn = (about) => html`<div class="moves line"><${Changes} ...${about} /></div>`;

/** On the console, in a creature's dialog. @param {At} props */
export const InItsDialog = ({ open, ...about }) =>
  html`<div class="moves whole">
    <${Changes} ...${about} />
    <${Move} name=${t("Put in a shape")} onClick=${() => open("shape", about.creature.id)} />
    <${Move} name=${t("Add a companion")} onClick=${() => open("companion", about.creature.id)} />
  </div>`;

/** On its player's phone. A summons' card is folded until its turn, since there may be many. @param {About} about */
export function OnItsCard(about) {
  const { view, creature } = about;
  const { dialog, open, close } = useDialog(view);
  const [unfolded, setUnfolded] = useState(false);
  if (!useStyle(STYLE)) return null;
  const { id, bond, combat, status } = creature;
  const owed = status === "dying" || Object.values(view.calls ?? {}).some(({ waiting }) => waiting.includes(id));
  const foldable = bond && !owed && !stillActing(view).includes(id);
  const fold = foldable && html`<button class="small unfold" aria-expanded=${unfolded} onClick=${() => setUnfolded(!unfolded)}>${unfolded ? t("Fold") : t("Open")}</button>`;
  return html`${fold}
    <div class="moves whole">
      ${status === "up" &&
      html`${combat?.routines?.map((routine) => html`<${Move} class="hit" name=${t("Multiattack")} note=${routine.name} onClick=${() => open("action", id, { routine })} />`)}
        <${Actions} ...${about} open=${open} groups=${["action", "bonus", "reaction", "trait"]} />`}
      <${Changes} ...${about} />
    </div>
    ${dialog.kind && html`<${ActionDialog} ...${about} ...${dialog.data} onClose=${close} />`}`;
}
