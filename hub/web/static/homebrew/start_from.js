// Finds an entry of the table's, for an editor to start from.
import { call } from "../lib/api.js";
import { Field } from "../lib/forms.js";
import { complain } from "../lib/notices.js";
import { html, useEffect, useState } from "../lib/ui.js";

/** @import { Seat } from "../lib/types.js" */
/** @import { EntryRow } from "../packs/types.js" */

const MOST_OFFERED = 6;

/** @param {{ seat: Seat, kind: string, edition: string | null, label: string, none: string, onPick: (row: EntryRow) => void }} props */
export function StartFrom({ seat, kind, edition, label, none, onPick }) {
  const [typed, setTyped] = useState("");
  const [found, setFound] = useState(/** @type {EntryRow[] | null} */ (null));
  useEffect(() => {
    let current = true;
    const path = `/api/tables/${seat.table}/packs/${kind}?q=${encodeURIComponent(typed)}`;
    if (typed.trim()) call("GET", path, seat.key).then((reply) => current && setFound(reply), complain);
    else setFound(null);
    return () => void (current = false);
  }, [typed]);
  const onInput = (/** @type {{ currentTarget: HTMLInputElement }} */ event) => setTyped(event.currentTarget.value);
  return html`<${Field} label=${label} type="search" maxlength="60" onInput=${onInput} />
    ${found?.slice(0, MOST_OFFERED).map(
      (row) =>
        html`<button key=${row.id} class="pick" onClick=${() => onPick(row)}>${row.name} ${row.pack !== edition && row.id !== row.full_name && html`<small class="muted">${row.pack}</small>`}</button>`,
    )}
    ${found?.length === 0 && html`<small class="muted">${none}</small>`}`;
}
