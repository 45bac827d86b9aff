// The GM types treasure into the stash. A tap on a suggestion adds it at once.
import { call } from "../lib/api.js";
import { Field, Form, useOnce, valuesOf } from "../lib/forms.js";
import { complain } from "../lib/notices.js";
import { suggested } from "../lib/suggest.js";
import { html, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";

/** @param {import("./types.js").Props} props */
export function Adding({ view, send, seat }) {
  const [names, setNames] = useState(/** @type {string[]} */ ([]));
  const [typed, setTyped] = useState("");
  const [unidentified, setUnidentified] = useState(false);
  const fetchNames = useOnce(() => call("GET", `/api/tables/${seat.table}/catalog/loot`, seat.key).then(setNames, complain));
  /** @param {Record<string, any>} values */
  async function add({ text, looks }) {
    const reply = await send({ type: "loot.add", text, unidentified, looks: looks?.trim() || null });
    if (reply) setTyped("");
    return reply;
  }
  const [, count = "", begun = ""] = /^(\d+ )?(.*)$/.exec(typed) ?? [];
  const pick = useOnce(async (/** @type {HTMLFormElement} */ form, /** @type {string} */ name) => (await add({ ...valuesOf(form), text: count + name })) && form.reset());
  const found = suggested(names, begun);
  return html`<${Form} onSend=${add}>
    <div class="row ends">
      <${Field}
        label=${t("Coins or things")}
        name="text"
        required
        maxlength="500"
        enterkeyhint="done"
        placeholder=${t("50 gold, 2 torches")}
        onFocus=${fetchNames}
        onInput=${(/** @type {any} */ event) => setTyped(event.currentTarget.value)}
      />
      <button class="primary">${t("Add")}</button>
    </div>
    ${found.length > 0 &&
    html`<div class="chips" role="group" aria-label=${t("Suggestions")}>
      ${found.map((name) => html`<button key=${name} type="button" class="small" onClick=${(/** @type {any} */ event) => pick(event.currentTarget.form, name)}>${count}${name}</button>`)}
    </div>`}
    ${view.loot?.veils &&
    html`<div class="row">
      <button type="button" class="small" aria-pressed=${unidentified} onClick=${() => setUnidentified(!unidentified)}>${t("Unidentified")}</button>
      ${unidentified && html`<input name="looks" maxlength="60" aria-label=${t("How it looks")} placeholder=${t("How it looks")} />`}
    </div>`}
  <//>`;
}
