// Typing a thing into the pack. A tap on a suggestion adds it at once.
import { call } from "../../../lib/api.js";
import { Field, Form, NumberField, useOnce, valuesOf } from "../../../lib/forms.js";
import { complain } from "../../../lib/notices.js";
import { suggested } from "../../../lib/suggest.js";
import { html, useRef, useState } from "../../../lib/ui.js";
import { t } from "../../../lib/words.js";

/** @import { Seat } from "../../../lib/types.js" */

/** @param {{ seat: Seat, gm: boolean, act: (type: string, fields?: object) => any }} props */
export function Adding({ seat, gm, act }) {
  const [names, setNames] = useState(/** @type {string[] | null} */ (null));
  const [typed, setTyped] = useState("");
  const [veiled, setVeiled] = useState(false);
  const [note, setNote] = useState("");
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  const fetchNames = useOnce(async () => names ?? call("GET", `/api/tables/${seat.table}/catalog/items`, seat.key).then(setNames, complain));
  /** @param {Record<string, any>} values */
  async function add({ name, count, looks }) {
    const reply = await act("character.carry", { name, count: count ?? 1, unidentified: veiled, looks: looks?.trim() || null });
    if (!reply) return false;
    const { name: added, known } = reply.result ?? {};
    setTyped("");
    setNote(known === false ? t("Added {name} as text: no pack has it.", { name: added }) : t("Added {name}.", { name: added ?? name }));
    return true;
  }
  const pick = useOnce(async (/** @type {string} */ name) => {
    const form = /** @type {HTMLFormElement} */ (box.current?.querySelector("form"));
    if (await add({ ...valuesOf(form), name })) form.reset();
  });
  /** @param {{ currentTarget: HTMLInputElement }} event */
  function onInput({ currentTarget: { value } }) {
    setTyped(value);
    setNote("");
  }
  const found = suggested(names ?? [], typed);
  return html`<div class="adding" ref=${box}>
    <${Form} class="fields" onSend=${add}>
      <div class="row ends">
        <${Field} label=${t("Item")} name="name" required maxlength="60" enterkeyhint="done" placeholder=${t("Longsword +1")} onFocus=${fetchNames} onInput=${onInput} />
        <div class="amount-field"><${NumberField} label=${t("Count")} name="count" min=${1} placeholder="1" /></div>
        <button class="primary">${t("Add")}</button>
      </div>
      ${found.length > 0 &&
      html`<div class="suggested" role="group" aria-label=${t("Suggestions")}>
        ${found.map((name) => html`<button key=${name} type="button" onClick=${() => pick(name)}>${name}</button>`)}
      </div>`}
      ${gm &&
      html`<div class="row">
        <button type="button" class="small" aria-pressed=${veiled} onClick=${() => setVeiled(!veiled)}>${t("Unidentified")}</button>
        ${veiled && html`<input name="looks" maxlength="60" aria-label=${t("How it looks")} placeholder=${t("How it looks")} />`}
      </div>`}
    <//>
    <small class="muted" role="status">${note}</small>
  </div>`;
}
