// A character as it would come in, under all that there is to say of it.
import { useStyle } from "../../../lib/addons.js";
import { call } from "../../../lib/api.js";
import { complain } from "../../../lib/notices.js";
import { html, useEffect, useState } from "../../../lib/ui.js";
import { t } from "../../../lib/words.js";
import { Dialog } from "../../../parts/dialog.js";
import { BUILDER_STYLE } from "../builder/wizard.js";
import { Identity, Summary } from "../sheet/summary.js";
import { BRINGING_STYLE } from "./buttons.js";

/** @import { Live, Seat } from "../../../lib/types.js" */
/** @import { Sheeted } from "../sheet/summary.js" */
/** @typedef {{ creature: Sheeted, notes: string[], copy: any, replaces: string | null, waits: boolean }} Preview */

/** @param {{ creature: Sheeted, notes: string[], children?: unknown }} props */
export const Previewed = ({ creature, notes, children }) =>
  html`<${Identity} creature=${creature} />
    ${children}
    ${notes.length > 0 && html`<ul class="reading-notes" aria-label=${t("Notes")}>${notes.map((note) => html`<li>${note}</li>`)}</ul>`}
    <${Summary} creature=${creature} whole />`;

/** For the GM. @param {Live & { seat: Seat, data: string, onClose: () => void }} props */
export function WaitingDialog({ view, send, seat, data: waiting, onClose }) {
  const sent = view.waiting_characters?.[waiting];
  const [creature, setCreature] = useState(/** @type {Sheeted | null} */ (null));
  const styled = [useStyle(BUILDER_STYLE), useStyle(BRINGING_STYLE)].every(Boolean);
  // Its player may send it again while the GM is looking.
  useEffect(() => void (sent ? call("GET", `/api/tables/${seat.table}/waiting-characters/${waiting}`, seat.key).then(setCreature, complain) : onClose()), [JSON.stringify(sent)]);
  const replaced = view.creatures[sent?.replaces ?? ""];
  return html`<${Dialog} title=${t("From {player}", { player: view.players[sent?.player ?? ""]?.name ?? "?" })} onClose=${onClose}>
    ${styled && sent && creature &&
    html`<div class="wizard bringing">
      <div class="pane stack" tabindex="0">
        <${Previewed} creature=${creature} notes=${sent.notes}>
          ${replaced && html`<p>${t("It updates {name}, who now has {hp} hit points and armour class {ac}.", { name: replaced.name, hp: replaced.max_hp, ac: replaced.ac ?? "–" })}</p>`}
        <//>
      </div>
      <footer class="thumb">
        <button class="danger" onClick=${() => send({ type: "character.reject", waiting })}>${t("Turn down")}</button>
        <button class="solid primary grow" onClick=${() => send({ type: "character.approve", waiting })}>${t("Approve")}</button>
      </footer>
    </div>`}
  <//>`;
}
