// The Packs tab: which packs this table uses, what the hub has, what is wrong with it, and this table's copies.
import { Homebrew, Saved } from "../homebrew/section.js";
import { StartFrom } from "../homebrew/start_from.js";
import { useStyle } from "../lib/addons.js";
import { call, request, save } from "../lib/api.js";
import { Field, Form } from "../lib/forms.js";
import { recall, remember } from "../lib/keys.js";
import { complain } from "../lib/notices.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Choice, Counts } from "./choice.js";
import { EDITORS, isMonster } from "./kinds.js";
import { PastedList } from "./pasted.js";

/** @import { ConsoleProps } from "../console/types.js" */
/** @import { Editing, EntryRow, Named, PackRow, Shelf } from "./types.js" */

/** @param {string} file */
const pathOf = (file) => `/api/packs/${encodeURIComponent(file)}`;

/** @param {{ pack: PackRow, ownerKey: string | null, onChanged: () => void }} props */
function Pack({ pack: { file, name, counts, problem, suits }, ownerKey, onChanged }) {
  const download = async () => save(await (await request("GET", pathOf(file), ownerKey)).blob(), file);
  const remove = () =>
    confirm(t("Delete {file} from the hub? Tables keep what they have used.", { file })) && call("DELETE", pathOf(file), ownerKey).then(onChanged, complain);
  return html`<li>
    <b>${name}</b> ${name !== file && html`<small class="muted">${file}</small>`}
    ${problem ? html`<p class="warning">${t("Left out. {problem}", { problem })}</p>` : !suits && html`<${Counts} counts=${counts} />`}
    ${ownerKey &&
    html`<div class="row">
      <button class="small" aria-label=${t("Download {file}", { file })} onClick=${() => download().catch(complain)}>${t("Download")}</button>
      <button class="small danger" aria-label=${t("Remove {file}", { file })} onClick=${remove}>${t("Remove")}</button>
    </div>`}
  </li>`;
}

/** @param {{ ownerKey: string, packs: PackRow[], onAdded: (id: string) => void }} props */
function Upload({ ownerKey, packs, onAdded }) {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [busy, setBusy] = useState(false);
  const [outcome, setOutcome] = useState(/** @type {{ file?: string, refusal?: string, notes?: string[], more_notes?: number }} */ ({}));
  /** @param {{ currentTarget: HTMLInputElement }} event */
  async function upload({ currentTarget: input }) {
    const picked = input.files?.[0];
    if (!picked) return;
    const file = `${picked.name.replace(/\.[^.]*$/, "").replace(/[^\p{L}\p{N} ().,'+_-]/gu, "-").replace(/^[^\p{L}\p{N}]+/u, "").slice(0, 60) || "pack"}.json`;
    if (packs.every((pack) => pack.file !== file) || confirm(t("Replace the hub’s {file}?", { file }))) {
      setBusy(true);
      setOutcome({});
      const stored = await call("PUT", pathOf(file), ownerKey, picked).then((reply) => ({ file, ...reply }), (error) => ({ refusal: error.message }));
      setOutcome(stored);
      setBusy(false);
      if (stored.id) onAdded(stored.id);
    }
    input.value = "";
  }
  const { file, refusal, notes = [], more_notes } = outcome;
  return html`<input ref=${picker} type="file" accept=".json,application/json" hidden onChange=${upload} />
    <button class="primary" disabled=${busy} onClick=${() => picker.current?.click()}>${busy ? t("Reading the file…") : t("Upload a pack")}</button>
    <small class="muted">${t("A Tablekeep pack, or a JSON file of 5e-database, Open5e or Improved Initiative.")}</small>
    <p role="status">${file && t("Added {file}.", { file })}</p>
    ${refusal && html`<p class="warning" role="alert">${refusal}</p>`}
    ${notes.length > 0 &&
    html`<ul class="list card pack-notes" tabindex="0" aria-label=${t("What was corrected or could not be read")}>
      ${notes.map((note) => html`<li>${note}</li>`)} ${!!more_notes && html`<li>${t("And {count} more.", { count: more_notes })}</li>`}
    </ul>`}`;
}

/** @param {{ onKey: (key: string) => void }} props */
function OwnersOnly({ onKey }) {
  /** @param {Record<string, any>} values */
  async function unlock({ link }) {
    const key = link.trim().replace(/^.*owner=/, "");
    if (await call("GET", "/api/tables", key).catch(complain)) onKey(key);
  }
  return html`<div class="card stack">
    <p>${t("Only the hub’s owner can add, change or remove its packs.")}</p>
    <${Form} class="row ends" onSend=${unlock}>
      <${Field} label=${t("The owner’s link")} name="link" type="password" required />
      <button>${t("Unlock")}</button>
    <//>
  </div>`;
}

/** @param {ConsoleProps & { shown: boolean }} props */
export function PacksPanel(props) {
  const { view, send, seat, shown } = props;
  const styled = useStyle("/static/packs/packs.css");
  const [shelf, setShelf] = useState(/** @type {Shelf | null} */ (null));
  const [ownerKey, setOwnerKey] = useState(/** @type {string | null} */ (recall("owner")));
  const [editing, setEditing] = useState(/** @type {Editing | null} */ (null));
  const [saved, setSaved] = useState("");
  const [written, setWritten] = useState("");
  const load = () => call("GET", `/api/tables/${seat.table}/packs`, seat.key).then(setShelf, complain);
  useEffect(() => void (shown && load()), [shown, JSON.stringify(view.packs)]);
  useEffect(() => {
    if (ownerKey) call("GET", "/api/tables", ownerKey).catch((error) => error.status === 401 && setOwnerKey(null));
  }, []);
  if (!styled || !shelf) return null;

  const ours = view.table.rulebook.startsWith("fifth") ? "fifth.monsters" : "monsters";
  const monsters = shelf.homebrew.filter(({ kind }) => kind === "fifth.monsters" || kind === "monsters");
  /** @param {string} kind @param {string} id Its full name. */
  const edit = (kind, id) =>
    call("GET", `/api/tables/${seat.table}/packs/${kind}/${encodeURIComponent(id)}`, seat.key).then(
      (start) => setEditing({ kind, start, own: id.startsWith("homebrew:") }),
      complain,
    );
  /** @param {Shelf["homebrew"][0]} monster */
  const forget = ({ kind, id, name }) =>
    confirm(t("Delete {name} from the hub?", { name })) && call("DELETE", `/api/homebrew/${kind}/${encodeURIComponent(id)}`, ownerKey).then(load, complain);
  /** @param {Named} [entry] */
  function finish(entry) {
    const monster = isMonster(editing?.kind ?? "");
    setSaved((monster && entry?.name) || "");
    setWritten((!monster && entry?.name) || "");
    setEditing(null);
    load();
  }
  /** Whoever uploads a pack at a table means to use it there. @param {string} id */
  async function added(id) {
    /** @type {Shelf | undefined} */
    const now = await call("GET", `/api/tables/${seat.table}/packs`, seat.key).catch(complain);
    if (now?.packs.some((pack) => pack.id === id && pack.suits && !pack.used)) await send({ type: "pack.choose", packs: { [id]: true } });
    load();
  }
  /** @param {string} key */
  function unlock(key) {
    remember("owner", key);
    setOwnerKey(key);
  }

  if (editing) return html`<div class="packs"><${EDITORS[editing.kind]} seat=${seat} ownerKey=${ownerKey} ...${editing} onDone=${finish} /></div>`;
  const own = shelf.packs.filter((pack) => !pack.built_in);
  const usesHomebrew = own.every((pack) => pack.id !== "homebrew" || pack.used);
  const row = (/** @type {PackRow} */ pack) => html`<${Pack} key=${pack.file} pack=${pack} ownerKey=${ownerKey} onChanged=${load} />`;
  return html`<div class="packs stack">
    ${written && html`<${Saved} name=${written} />`}
    ${shelf.changed.length > 0 &&
    html`<div class="card stack">
      <p>${t("The packs have changed since this table took its copy of: {names}.", { names: shelf.changed.join(", ") })}</p>
      <button class="primary" onClick=${() => send({ type: "pack.refresh" }).then(load)}>${t("Refresh this table’s copies")}</button>
    </div>`}
    ${ours === "fifth.monsters" && html`<${Homebrew} seat=${seat} shelf=${shelf} ownerKey=${ownerKey} onEdit=${setEditing} onForget=${forget} />`}
    <${PastedList} ...${props} ownerKey=${ownerKey} onEdit=${setEditing} onChanged=${load} />
    <${Choice} shelf=${shelf} chosen=${view.packs} send=${send} />
    ${shelf.gone.length > 0 &&
    html`<p class="muted">${t("None of its packs has these now, and this table plays on with its own copies: {names}.", { names: shelf.gone.join(", ") })}</p>`}
    ${!ownerKey && html`<${OwnersOnly} onKey=${unlock} />`}

    <h3>${t("Homebrew monsters")}</h3>
    ${saved && html`<p role="status">${usesHomebrew ? t("Saved {name}. Find it under Add.", { name: saved }) : t("Saved {name}. Turn Homebrew on to use it at this table.", { name: saved })}</p>`}
    ${monsters.length === 0 && html`<p class="muted">${t("None yet. The hub’s owner can write a monster here.")}</p>`}
    <ul class="list" hidden=${monsters.length === 0}>
      ${monsters.map(
        (monster) =>
          html`<li key=${monster.kind + monster.id} class="row">
            <b class="grow">${monster.name}</b>
            ${ownerKey &&
            html`<button class="small" aria-label=${t("Edit {name}", { name: monster.name })} onClick=${() => edit(monster.kind, `homebrew:${monster.id}`)}>${t("Edit")}</button>
              <button class="small quiet" aria-label=${t("Delete {name}", { name: monster.name })} onClick=${() => forget(monster)}>${t("Delete")}</button>`}
          </li>`,
      )}
    </ul>
    ${ownerKey &&
    html`<button onClick=${() => setEditing({ kind: ours, start: {}, own: false })}>${t("New monster")}</button>
      <${StartFrom} seat=${seat} kind=${ours} edition=${shelf.edition} label=${t("Or start from a monster")} none=${t("No monster has that name.")} onPick=${(/** @type {EntryRow} */ row) => edit(ours, row.full_name)} />`}

    <h3>${t("The hub’s files")}</h3>
    ${own.length ? html`<ul class="list">${own.map(row)}</ul>` : html`<p class="muted">${t("None yet. The hub’s owner can add a pack’s file here.")}</p>`}
    ${ownerKey && html`<${Upload} ownerKey=${ownerKey} packs=${own} onAdded=${added} />`}
    <a class="button" href="/credits" target="_blank">${t("Credits")}</a>
  </div>`;
}
