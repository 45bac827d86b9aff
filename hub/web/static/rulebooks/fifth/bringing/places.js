// The ways in for a character that was made elsewhere, and the notices of one that waits for the GM.
import { lazy } from "../../../lib/addons.js";
import { html } from "../../../lib/ui.js";
import { t } from "../../../lib/words.js";

/** @import { Live } from "../../../lib/types.js" */
/** @typedef {Live & { open: (kind: string, id?: string, data?: unknown) => void }} Page */

export const BringButtons = lazy(() => import("./buttons.js"), "BringButtons");
export const BringDialog = lazy(() => import("./dialog.js"), "BringDialog");
export const WaitingDialog = lazy(() => import("./preview.js"), "WaitingDialog");

/** @param {Page} props */
export const ToApprove = ({ view, send, open }) =>
  Object.entries(view.waiting_characters ?? {}).slice(0, 2).map(([waiting, { player, name, standing }]) => {
    const sender = view.players[player]?.name ?? "?";
    return html`<div class="alert" key=${waiting}>
      <span class="grow">${t("{player} sends {name}, {standing}.", { player: sender, name, standing })}</span>
      <button class="primary" aria-label=${t("Approve {name}", { name })} onClick=${() => send({ type: "character.approve", waiting })}>${t("Approve")}</button>
      <button aria-label=${t("Look at {name}", { name })} onClick=${() => open("waiting", "", waiting)}>${t("Look")}</button>
    </div>`;
  });

/** @param {Page} props */
export const AwaitingApproval = ({ view, send }) =>
  Object.entries(view.waiting_characters ?? {}).map(
    ([waiting, { name }]) =>
      html`<p class="card row" role="status" key=${waiting}>
        <span class="grow">${t("{name} is waiting for the GM’s approval.", { name })}</span>
        <button onClick=${() => send({ type: "character.reject", waiting })}>${t("Take back")}</button>
      </p>`,
  );
