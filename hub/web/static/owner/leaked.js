// A console's link is its key, so one that was pasted in the wrong chat has to be ended.
import { call } from "../lib/api.js";
import { Form } from "../lib/forms.js";
import { complain } from "../lib/notices.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";

/** @param {{ ownerKey: string }} props */
export function LeakedLink({ ownerKey }) {
  const [tables, setTables] = useState(/** @type {{ table: string, name: string, code: string }[] | null} */ (null));
  const [done, setDone] = useState(/** @type {{ name: string, still_run_by: string[] } | null} */ (null));
  useEffect(() => void call("GET", "/api/tables", ownerKey).then(setTables, complain), [ownerKey]);
  if (!tables) return null;
  if (!tables.length) return html`<p class="muted">${t("This hub has no table yet.")}</p>`;

  /** @param {Record<string, any>} values */
  async function withdraw({ table }) {
    const name = tables?.find((listed) => listed.table === table)?.name ?? "";
    if (!confirm(t("Consoles and TVs that opened {name} by a link are shut out. The game is kept. Go on?", { name }))) return;
    await call("DELETE", `/api/tables/${table}/keys`, ownerKey).then((reply) => setDone({ name, ...reply }), complain);
  }

  return html`<${Form} onSend=${withdraw} keep>
      <label class="field">
        <span>${t("Table")}</span>
        <select name="table">${tables.map(({ table, name, code }) => html`<option value=${table} translate=${false}>${name} · ${code}</option>`)}</select>
      </label>
      <button class="danger">${t("Withdraw the links")}</button>
    <//>
    ${done &&
    html`<div class="stack" role="status">
      <p>${t("The old links to {name} have ended. Open it from the start page, change its code, and look over its co-GMs and tokens.", { name: done.name })}</p>
      ${done.still_run_by.length > 0 &&
      html`<p class="warning">${t("These accounts still run it: {emails}. Delete any that should not.", { emails: done.still_run_by.join(", ") })}</p>`}
    </div>`}`;
}
