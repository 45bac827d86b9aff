// On the Packs tab: the way to the paste box, and what has been saved from it.
import { KINDS } from "../homebrew/kinds.js";
import { call } from "../lib/api.js";
import { Field } from "../lib/forms.js";
import { complain } from "../lib/notices.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { EDITORS } from "./kinds.js";

/** @import { ConsoleProps } from "../console/types.js" */
/** @import { Editing, Kept } from "./types.js" */

const MOST_SHOWN = 12;

/** @param {ConsoleProps & { shown: boolean, ownerKey: string | null, onEdit: (editing: Editing) => void, onChanged: () => void }} props */
export function PastedList({ view, seat, open, shown, ownerKey, onEdit, onChanged }) {
  const [kept, setKept] = useState(/** @type {Kept[]} */ ([]));
  const [typed, setTyped] = useState("");
  const path = `/api/tables/${seat.table}`;
  const load = () => call("GET", `${path}/pasted`, seat.key).then(setKept, complain);
  const changed = () => (load(), onChanged());
  useEffect(() => void (shown && load()), [shown, view.seq]);
  useEffect(() => {
    addEventListener("pasted", changed);
    return () => removeEventListener("pasted", changed);
  }, []);

  /** @param {Kept} one */
  function edit({ kind, id, key, where }) {
    const onSave = (/** @type {object} */ entry) => call("POST", `${path}/pasted`, seat.key, { entries: [{ kind, entry: { ...entry, id }, replaces: where === "table" ? key : null }], owner_key: where === "hub" ? ownerKey : null });
    call("GET", `${path}/packs/${kind}/${encodeURIComponent(key ?? "")}`, seat.key).then((start) => onEdit({ kind, start, own: true, stored: true, onSave }), complain);
  }
  /** @param {Kept} one */
  function forget({ kind, id, key, name, where }) {
    if (where === "table") call("DELETE", `${path}/pasted/${kind}/${encodeURIComponent(key ?? "")}`, seat.key).then(changed, complain);
    else if (confirm(t("Delete {name} from the hub?", { name }))) call("DELETE", `/api/pasted/${kind}/${encodeURIComponent(id)}`, ownerKey).then(changed, complain);
  }
  const matching = kept.filter(({ name }) => name.toLowerCase().includes(typed.trim().toLowerCase()));
  return html`<button class="primary" onClick=${() => open("paste")}>${t("Paste monsters, spells or items")}</button>
    ${kept.length > MOST_SHOWN &&
    html`<${Field} label=${t("Find among {count}", { count: kept.length })} type="search" onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => setTyped(event.currentTarget.value)} />`}
    <ul class="list" aria-label=${t("Pasted")} hidden=${!kept.length}>
      ${matching.slice(0, MOST_SHOWN).map(
        (one) =>
          html`<li key=${one.where + one.kind + one.id} class="row">
            <span class="grow"><b>${one.name}</b> <small class="block muted">${one.kind in KINDS && `${t(KINDS[one.kind].name)} · `}${one.where === "hub" ? t("Every table’s") : t("This table’s own")}</small></span>
            ${(one.where === "table" || ownerKey) &&
            html`${EDITORS[one.kind] && one.key && html`<button class="small" aria-label=${t("Edit {name}", { name: one.name })} onClick=${() => edit(one)}>${t("Edit")}</button>`}
              <button class="small quiet" aria-label=${t("Delete {name}", { name: one.name })} onClick=${() => forget(one)}>${t("Delete")}</button>`}
          </li>`,
      )}
    </ul>`;
}
