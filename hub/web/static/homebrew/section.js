// On the Packs tab: a button for each kind of entry, and the hub's homebrew of those kinds.
import { call } from "../lib/api.js";
import { recallDraft } from "../lib/drafts.js";
import { complain } from "../lib/notices.js";
import { html, useEffect, useRef } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { draftName, KINDS } from "./kinds.js";

/** @import { Seat } from "../lib/types.js" */
/** @import { Editing, Shelf } from "../packs/types.js" */
/** @typedef {Shelf["homebrew"][0]} Row */

/** It takes the focus, and so brings the top of the tab into view, where a changed entry's refresh is offered. @param {{ name: string }} props */
export function Saved({ name }) {
  const line = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => line.current?.focus(), []);
  return html`<p role="status" tabindex="-1" ref=${line}>${t("Saved {name}.", { name })}</p>`;
}

/** @param {{ seat: Seat, shelf: Shelf, ownerKey: string | null, onEdit: (editing: Editing) => void, onForget: (row: Row) => void }} props */
export function Homebrew({ seat, shelf, ownerKey, onEdit, onForget }) {
  const write = (/** @type {string} */ kind) => () => onEdit({ kind, start: {}, own: false });
  /** @param {Row} row */
  function edit({ kind, id }) {
    const onSave = (/** @type {object} */ entry) => call("POST", `/api/homebrew/${kind}`, ownerKey, entry);
    call("GET", `/api/tables/${seat.table}/packs/${kind}/${encodeURIComponent(`homebrew:${id}`)}`, seat.key).then((start) => onEdit({ kind, start, own: true, stored: true, onSave }), complain);
  }
  const rows = shelf.homebrew.filter(({ kind }) => kind in KINDS);
  const begun = Object.keys(KINDS).flatMap((kind) => {
    const draft = recallDraft(draftName(seat.table, kind));
    return draft ? [[kind, draft.value.entry.name || t(KINDS[kind].title)]] : [];
  });
  return html`<h3>${t("Write your own")}</h3>
    ${begun.map(([kind, name]) => html`<button class="primary" onClick=${write(kind)}>${t("Carry on with {name}", { name })}</button>`)}
    <div class="chips">${Object.entries(KINDS).map(([kind, { name, title }]) => html`<button class="small" aria-label=${t(title)} onClick=${write(kind)}>${t(name)}</button>`)}</div>
    <ul class="list" hidden=${!rows.length}>
      ${rows.map(
        (row) =>
          html`<li key=${row.kind + row.id} class="row">
            <span class="grow"><b>${row.name}</b> <small class="block muted">${t("Every table’s")}</small></span>
            ${ownerKey &&
            html`<button class="small" aria-label=${t("Edit {name}", row)} onClick=${() => edit(row)}>${t("Edit")}</button>
              <button class="small quiet" aria-label=${t("Delete {name}", row)} onClick=${() => onForget(row)}>${t("Delete")}</button>`}
          </li>`,
      )}
    </ul>`;
}
