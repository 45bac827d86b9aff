// The paste box: text or files in, a preview to correct, and then into the table's lists or straight into the fight.
import { useStyle } from "../lib/addons.js";
import { call } from "../lib/api.js";
import { Dialog } from "../parts/dialog.js";
import { useDraft } from "../lib/drafts.js";
import { Check, Field, useOnce } from "../lib/forms.js";
import { recall } from "../lib/keys.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { EDITORS, isMonster } from "./kinds.js";
import { Numbers, Summary } from "./preview.js";

/** @import { ConsoleProps } from "../console/types.js" */
/** @import { Kept, Pasted, Preview } from "./types.js" */
/** @typedef {{ text: string, read: Pasted | null }} Work */

const MOST_SHOWN = 30;
const LARGEST_MB = 5;

/** @param {File} file @returns {Promise<{ name: string, data: string }>} */
const encoded = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name.slice(-200), data: String(reader.result).split(",").pop() ?? "" });
    reader.onerror = () => reject(new Error(t("{file} could not be opened.", { file: file.name })));
    reader.readAsDataURL(file);
  });

/** @param {{ text: string, busy: boolean, onText: (text: string) => void, onRead: (source: string | File[]) => void }} props */
function Box({ text, busy, onText, onRead }) {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** What is pasted into an empty box is read at once. @param {InputEvent & { currentTarget: HTMLTextAreaElement }} event */
  function onInput({ currentTarget: { value }, inputType }) {
    onText(value);
    if (!text && inputType === "insertFromPaste") onRead(value);
  }
  /** @param {{ currentTarget: HTMLInputElement }} event */
  function onPick({ currentTarget: input }) {
    if (input.files?.length) onRead([...input.files]);
    input.value = "";
  }
  return html`<label class="field">
      <span>${t("A stat block, a whole bestiary, a spell or an item")}</span>
      <textarea rows="9" autofocus spellcheck=${false} autocapitalize="off" value=${text} onInput=${onInput}></textarea>
    </label>
    <input ref=${picker} type="file" multiple hidden onChange=${onPick} />
    <div class="row even">
      <button disabled=${busy} onClick=${() => picker.current?.click()}>${t("Pick files")}</button>
      <button class="solid primary" disabled=${busy || !text.trim()} onClick=${() => onRead(text)}>${busy ? t("Reading…") : t("Read it")}</button>
    </div>
    <small class="muted">${t("From a PDF, a web page, Markdown, Homebrewery, Obsidian or Open5e. Fifth edition, B/X and Cairn.")}</small>`;
}

/** @param {{ notes: string[], more?: number }} props */
const Notes = ({ notes, more }) =>
  notes.length > 0 &&
  html`<ul class="paste-notes" aria-label=${t("What was corrected or could not be read")}>
    ${notes.map((note) => html`<li>${note}</li>`)} ${!!more && html`<li>${t("And {count} more.", { count: more })}</li>`}
  </ul>`;

/** @param {{ one: Preview, alone: boolean, onFight: () => void, onCorrect: () => void, onDrop: () => void }} props */
function Entry({ one, alone, onFight, onCorrect, onDrop }) {
  const { name } = one.entry;
  return html`<details class="card paste-entry" open=${alone}>
    <summary><span class="grow"><b>${name}</b> <small class="block muted"><${Summary} ...${one} /></small></span>
      ${one.notes.length > 0 && html`<small class="warning">${t("{count} {count:note|notes}", { count: one.notes.length })}</small>`}
    </summary>
    <div class="stack">
      <div class="row" hidden=${!EDITORS[one.kind]}>
        ${isMonster(one.kind) && html`<button class="solid primary grow" onClick=${onFight}>${t("Add to the fight")}</button>`}
        ${EDITORS[one.kind] && html`<button aria-label=${t("Correct {name}", { name })} onClick=${onCorrect}>${t("Correct")}</button>`}
      </div>
      <${Notes} notes=${one.notes} />
      ${one.saved ? html`<small class="muted">${t("Saving replaces the one that was pasted before.")}</small>` : one.namesake && html`<small class="muted">${t("A pack has one of this name. That stays as it is, and this is offered beside it.")}</small>`}
      <${Numbers} ...${one} />
      ${!alone && html`<button class="small quiet" onClick=${onDrop}>${t("Leave out {name}", { name })}</button>`}
    </div>
  </details>`;
}

/** @param {ConsoleProps & { onClose: () => void }} props */
export function PasteDialog({ view, send, seat, onClose, onTab }) {
  const styled = useStyle("/static/packs/packs.css");
  const draft = useDraft(`paste ${seat.table}`, /** @type {Work} */ ({ text: "", read: null }));
  const { text, read } = draft.value;
  const [busy, setBusy] = useState(false);
  const [said, setSaid] = useState(/** @type {{ refusal?: string, done?: string }} */ ({}));
  const [editing, setEditing] = useState(/** @type {Preview | null} */ (null));
  const [ownerKey, setOwnerKey] = useState(/** @type {string | null} */ (null));
  const [options, setOptions] = useState({ everywhere: false, hidden: false, typed: "" });
  useEffect(() => {
    const key = recall("owner");
    if (key) call("GET", "/api/tables", key).then(() => setOwnerKey(key), () => {});
  }, []);
  const path = `/api/tables/${seat.table}`;
  const entries = read?.entries ?? [];
  const refused = (/** @type {Error} */ error) => void setSaid({ refusal: error.message });
  const setEntries = (/** @type {Preview[]} */ now) => read && draft.set({ text, read: { ...read, entries: now } });

  /** @param {string | File[]} source */
  async function onRead(source) {
    const typed = typeof source === "string";
    if (!typed && source.reduce((sum, file) => sum + file.size, 0) > LARGEST_MB * 2 ** 20) return setSaid({ refusal: t("That file is larger than {most} MB.", { most: LARGEST_MB }) });
    setBusy(true);
    setSaid({});
    const body = async () => (typed ? { text: source } : { files: await Promise.all(source.map(encoded)) });
    /** @type {Pasted | undefined} */
    const found = await body().then((sent) => call("POST", `${path}/paste`, seat.key, sent)).catch(refused);
    setBusy(false);
    if (found && !found.entries.length) setSaid({ refusal: found.notes.slice(0, 3).join(" · ") });
    else if (found) draft.set({ text: typed ? source : text, read: found });
    if (found?.entries.some(({ saved }) => saved === "hub")) setOptions({ ...options, everywhere: true });
  }
  /** @param {Preview[]} some @returns {Promise<Kept[] | undefined>} */
  async function save(some) {
    const body = { entries: some.map(({ kind, entry }) => ({ kind, entry })), owner_key: options.everywhere ? ownerKey : null };
    const kept = await call("POST", `${path}/pasted`, seat.key, body).catch(refused);
    if (kept) dispatchEvent(new Event("pasted"));
    return kept;
  }
  const saveAll = useOnce(async () => {
    const kept = await save(entries);
    if (!kept) return;
    draft.discard();
    setSaid({ done: kept.length === 1 ? t("Saved {name}.", { name: kept[0].name }) : t("Saved {count} entries.", { count: kept.length }) });
  });
  const fight = useOnce(async (/** @type {Preview} */ one) => {
    const casts = (/** @type {Preview} */ { kind, entry }) => kind === "fifth.spells" && one.entry.casting?.spells?.some((/** @type {any} */ known) => known.spell === entry.id);
    const [kept] = (await save([one, ...entries.filter(casts)])) ?? [];
    if (kept && !kept.key) return setSaid({ refusal: t("Saved {name}. Turn Pasted on under Packs to use it at this table.", { name: kept.name }) });
    const { hidden } = options;
    if (!kept || !(await send({ type: "creature.spawn", entry: kept.key, count: 1, hidden, until_seen: !hidden && !!view.map?.fogged }))) return;
    if (entries.length > 1) return setSaid({ done: t("Added {names}.", { names: kept.name }) });
    draft.discard();
    onClose();
    onTab("Fight");
  });
  /** A new name makes it another entry. @param {Record<string, any>} entry */
  async function corrected(entry) {
    const renamed = entry.name !== editing?.entry.name;
    setEntries(entries.map((one) => (one !== editing ? one : renamed ? { ...one, entry: { ...entry, id: undefined }, saved: null, namesake: false } : { ...one, entry })));
  }

  const matching = entries.filter(({ entry }) => entry.name.toLowerCase().includes(options.typed.trim().toLowerCase()));
  const option = (/** @type {"everywhere" | "hidden"} */ name, /** @type {string} */ label) =>
    html`<${Check} label=${label} checked=${options[name]} onChange=${() => setOptions({ ...options, [name]: !options[name] })} />`;
  const news = html`${said.refusal && html`<p class="warning" role="alert">${said.refusal}</p>`}<p role="status" hidden=${!said.done}>${said.done}</p>`;
  const preview = () =>
    html`<${Notes} notes=${read?.notes} more=${read?.more_notes} />
      ${entries.length > MOST_SHOWN / 2 &&
      html`<${Field} label=${t("Find among {count}", { count: entries.length })} type="search" onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => setOptions({ ...options, typed: event.currentTarget.value })} />`}
      ${matching.slice(0, MOST_SHOWN).map(
        (one) =>
          html`<${Entry} key=${`${one.kind} ${one.entry.id ?? one.entry.name}`} one=${one} alone=${entries.length === 1} onFight=${() => fight(one)} onCorrect=${() => setEditing(one)} onDrop=${() => setEntries(entries.filter((other) => other !== one))} />`,
      )}
      ${matching.length > MOST_SHOWN && html`<small class="muted">${t("And {count} more.", { count: matching.length - MOST_SHOWN })}</small>`}
      ${entries.some(({ kind }) => isMonster(kind)) && option("hidden", t("Monsters arrive hidden"))}
      ${ownerKey && option("everywhere", t("Keep for every table of this hub"))}
      <div class="saving stack">
        ${news}
        <div class="row even">
          <button onClick=${() => (setSaid({}), draft.set({ text, read: null }))}>${t("Back")}</button>
          <button class="primary" onClick=${saveAll}>${entries.length > 1 ? t("Save all {count}", { count: entries.length }) : t("Save")}</button>
        </div>
      </div>`;
  return html`<${Dialog} title=${t("Paste anything")} onClose=${onClose}>
    <div class="packs paste stack" ref=${draft.element} hidden=${!styled}>
      ${editing
        ? html`<${EDITORS[editing.kind]} seat=${seat} kind=${editing.kind} start=${editing.entry} own onSave=${corrected} onDone=${() => setEditing(null)} />`
        : read
          ? preview()
          : html`${news}<${Box} text=${text} busy=${busy} onText=${(/** @type {string} */ now) => draft.set({ text: now, read: null })} onRead=${onRead} />`}
    </div>
  <//>`;
}
