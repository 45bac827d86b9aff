// The editor of an item, a spell, a feat, a subclass, a species or a background. What it has no field for stays as it was.
import { useStyle } from "../lib/addons.js";
import { call } from "../lib/api.js";
import { mayDiscard, mayReplace, Restored, useDraft } from "../lib/drafts.js";
import { Check, useOnce } from "../lib/forms.js";
import { complain } from "../lib/notices.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { StartFrom } from "./start_from.js";
import { Faults, faultsUnder, Fields, Fold, pathOf } from "../rulebooks/data/editor/fields.js";
import { formOf, freshEntry, withLines, withoutLines } from "./forms.js";
import { draftName, KINDS } from "./kinds.js";

/** @import { Seat } from "../lib/types.js" */
/** @import { Editing, EntryRow, Named } from "../packs/types.js" */
/** @import { Fault } from "../rulebooks/data/editor/fields.js" */
/** @import { About, Doc } from "./types.js" */
/** @typedef {Editing & { seat: Seat, ownerKey?: string | null, onDone: (saved?: Named) => void }} Props */
/** @typedef {Pick<About, "lists" | "selectors" | "revised"> & { edition: string | null }} Words */
/** @typedef {{ entry: Doc, faults: Fault[], namesake: boolean }} Judged */

const PAUSE_MS = 500;

/** The hub's word on the entry, a moment after the typing stops. @param {Doc} entry @param {() => Promise<Judged>} judge */
function useJudged(entry, judge) {
  const [judged, setJudged] = useState(/** @type {Judged} */ ({ entry, faults: [], namesake: false }));
  useEffect(() => {
    let current = true;
    const waiting = setTimeout(() => judge().then((now) => current && setJudged(now), () => null), PAUSE_MS); // saving says if the hub is out of reach
    return () => ((current = false), clearTimeout(waiting));
  }, [entry]);
  return /** @type {const} */ ([judged, setJudged]);
}

/** @param {Props & { words: Words }} props */
function Editor({ seat, ownerKey, kind, start, own, stored, onSave, onDone, words }) {
  const path = `/api/tables/${seat.table}`;
  const aboutOf = (/** @type {Doc} */ entry) => ({ ...words, kind: kind.replace("fifth.", ""), entry });
  const opened = (/** @type {Doc} */ entry, /** @type {EntryRow | null} */ from = null) => ({ entry: withoutLines(aboutOf(entry)), from });
  const [first] = useState(() => opened(own ? start : freshEntry(kind.replace("fifth.", ""), words.revised)));
  const draft = useDraft(draftName(seat.table, kind, own ? `${stored ? "" : "pasted "}${start.id ?? start.name}` : ""), first);
  const { entry, from } = draft.value;
  const [state, setState] = useState({ tried: false, everywhere: false, refusal: "" });
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  const root = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => heading.current?.focus(), []);
  const fetchEntry = (/** @type {string} */ key) => call("GET", `${path}/packs/${kind}/${encodeURIComponent(key)}`, seat.key);

  /** @param {boolean} isNew @returns {Promise<Judged>} */
  const judge = (isNew) => call("POST", `${path}/editors/${kind}/preview`, seat.key, { entry: withLines(aboutOf(entry)), new: isNew });
  const [judged, setJudged] = useJudged(entry, () => judge(!own));
  // What has not been come to yet is no fault until Save is pressed.
  const faults = judged.faults.filter(({ place }) => state.tried || !["name", "of_class"].includes(place));

  /** @param {Doc} sound @param {boolean} isNew */
  async function keep(sound, isNew) {
    if (own && !isNew) {
      if (stored && draft.overtakenBy(opened(await fetchEntry(start.id))) && !mayReplace(start.name)) return false;
      return onSave?.(sound).then(() => true);
    }
    const replaces = isNew ? undefined : from?.id;
    // In place of a pack's entry at every table, which is how the monster editor does it.
    if (replaces && state.everywhere && from?.pack !== "table") return call("POST", `/api/homebrew/${kind}`, ownerKey, { ...sound, id: from?.full_name });
    return call("POST", `${path}/pasted`, seat.key, { entries: [{ kind, entry: sound, replaces }], owner_key: state.everywhere ? ownerKey : null });
  }
  const store = useOnce(async (/** @type {boolean} */ isNew) => {
    setState({ ...state, tried: true, refusal: "" });
    try {
      const now = await judge(isNew);
      setJudged(now);
      // A pasted item may cast a spell that was pasted with it. Saving them together checks that.
      const blocking = now.faults.filter(({ place }) => !(own && !stored && place.endsWith(".spell")));
      if (blocking.length) return void setTimeout(() => root.current?.querySelector(".rb-fault")?.scrollIntoView({ block: "center" }), 50);
      if (!(await keep(now.entry, isNew))) return;
      draft.discard();
      onDone({ id: now.entry.id, name: now.entry.name });
    } catch (error) {
      setState({ ...state, tried: true, refusal: /** @type {Error} */ (error).message });
    }
  });
  /** @param {EntryRow} row */
  const startFrom = (row) => mayDiscard(root.current) && fetchEntry(row.id).then((found) => draft.set(opened(found, row)), complain);
  const cancel = () => mayDiscard(root.current) && onDone();

  const fields = formOf(aboutOf(entry));
  const stray = faults.filter((fault) => !fields.some((field) => faultsUnder([fault], pathOf([], field)).length));
  const editing = { doc: entry, change: (/** @type {Doc} */ now) => draft.set({ entry: now, from }), faults, reserved: [] };
  return html`<div class="homebrew rb-editor stack" ref=${root}>
    <div class="row">
      <h2 class="grow" ref=${heading} tabindex="-1">${own ? start.name : from ? t("From {name}", from) : t(KINDS[kind].title)}</h2>
      <button class="quiet" onClick=${cancel}>${t("Cancel")}</button>
    </div>
    <${Restored} draft=${draft} />
    ${!own &&
    !from &&
    html`<${Fold} look="rb-more" summary=${t("Start from one that exists")}>
      <div class="stack"><${StartFrom} seat=${seat} kind=${kind} edition=${words.edition} label=${t("Find it by name")} none=${t("Nothing has that name.")} onPick=${startFrom} /></div>
    <//>`}
    <${Fields} key="${draft.restored} ${from?.id}" editing=${editing} path=${[]} fields=${fields} />
    <${Faults} placed faults=${stray} />
    ${kind === "fifth.spells" && !entry.classes?.length && html`<small class="muted">${t("It is on no class’s list, so only an item or a feature can give it.")}</small>`}
    ${!own && judged.namesake && html`<small class="muted">${t("The table has one of this name. A new one is offered beside it.")}</small>`}
    ${!own && ownerKey && html`<${Check} label=${t("Keep for every table of this hub")} checked=${state.everywhere} onChange=${() => setState({ ...state, everywhere: !state.everywhere })} />`}
    <div class="saving stack">
      ${state.refusal && html`<p class="warning" role="alert">${state.refusal}</p>`}
      ${state.tried && faults.length > 0 && html`<small class="warning">${t("Not saved: {count} {count:fault|faults}, marked in red.", { count: faults.length })}</small>`}
      <div class="row even">
        <button class="solid primary" onClick=${() => store(!own)}>${from ? t("Save as new") : t("Save")}</button>
        ${from && html`<button onClick=${() => store(false)}>${t("Replace original")}</button>`}
        ${stored && html`<button onClick=${() => store(true)}>${t("Save a copy")}</button>`}
      </div>
    </div>
  </div>`;
}

/** @param {Props} props */
export function EntryEditor(props) {
  const styled = [useStyle("/static/rulebooks/data/editor/editor.css"), useStyle("/static/homebrew/homebrew.css")].every(Boolean);
  const [words, setWords] = useState(/** @type {Words | null} */ (null));
  useEffect(() => void call("GET", `/api/tables/${props.seat.table}/editors`, props.seat.key).then(setWords, (error) => (complain(error), props.onDone())), []);
  return styled && words && html`<${Editor} ...${props} words=${words} />`;
}
