// The search box and its results.
import { call } from "../lib/api.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { N, t } from "../lib/words.js";
import { marked, placeOf } from "./article.js";

/** @import { Seat } from "../lib/types.js" */
/** @import { Result, Seated, Step } from "./types.js" */

/** @type {Record<string, string>} */
const KINDS = {
  rule: N("Rule"),
  condition: N("Condition"),
  spell: N("Spell"),
  item: N("Item"),
  feature: N("Feature"),
  feat: N("Feat"),
  skill: N("Skill"),
  class: N("Class"),
  subclass: N("Subclass"),
  species: N("Species"),
  background: N("Background"),
  monster: N("Monster"),
  threat: N("Threat"),
  note: N("Note"),
  book: N("Book"),
};
const SECRET = ["monster", "threat", "note"];

/** @param {Seat} seat @param {string} q @returns {Promise<Result[]>} */
export const searchFor = async (seat, q) => (await call("GET", `/api/tables/${seat.table}/lookup?${new URLSearchParams({ q })}`, seat.key)).results;

/**
 * One request at a time, and then one for whatever was typed meanwhile. An empty one has the hub build its index.
 * @param {Seat} seat @param {string} typed @param {unknown} changed asks again when it differs
 */
function useResults(seat, typed, changed) {
  const [answer, setAnswer] = useState({ to: "", results: /** @type {Result[]} */ ([]), failure: "" });
  const asking = useRef({ busy: false, next: /** @type {string | null} */ (null) }).current;
  async function ask() {
    asking.next = typed;
    if (asking.busy) return;
    asking.busy = true;
    for (let to; (to = asking.next) !== null; ) {
      asking.next = null;
      setAnswer({ to, ...(await searchFor(seat, to).then((results) => ({ results, failure: "" }), (error) => ({ results: [], failure: error.message }))) });
    }
    asking.busy = false;
  }
  useEffect(() => void ask(), [typed, changed]);
  return answer;
}

/** @param {{ result: Result, onOpen: () => void }} props */
const Row = ({ result, onOpen }) =>
  html`<li>
    <button class="found" onClick=${onOpen}>
      <span class="row"><b class="grow">${result.title}</b><span class="tags"><span class="tag ${SECRET.includes(result.kind) ? "secret" : ""}">${t(KINDS[result.kind])}</span></span></span>
      ${result.about !== t(KINDS[result.kind]) && html`<small class="muted clip block">${placeOf(result)}</small>`}
      <small class="passage">${marked(result.text, result.marks)}</small>
    </button>
  </li>`;

/** What the GM has before typing. @param {Seated & { go: (step: Step) => void }} props */
function Notes({ view, go }) {
  const notes = Object.entries(view.notes ?? {}).sort(([, one], [, other]) => one.title.localeCompare(other.title));
  return html`${notes.length > 0 && html`<h3>${t("Your notes")}</h3>`}
    <ul class="list">
      ${notes.map(([id, { title }]) => html`<li key=${id}><button class="found" onClick=${() => go({ key: `note:${id}` })}><b>${title}</b></button></li>`)}
    </ul>`;
}

/** @param {Seated & { first: string, shown: boolean, go: (step: Step) => void }} props */
export function Search({ first, shown, ...props }) {
  const { view, seat, go } = props;
  const [typed, setTyped] = useState(first);
  const { to, results, failure } = useResults(seat, typed.trim(), shown);
  const [entered, setEntered] = useState(false);
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const gm = view.you.role === "gm";
  const open = (/** @type {Result} */ { key, marks }) => go({ key, marks });
  // Enter may come before the answer does.
  useEffect(() => {
    if (!entered || to !== typed.trim()) return;
    setEntered(false);
    if (results.length) open(results[0]);
  }, [entered, to]);
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = /** @type {HTMLElement[]} */ ([...(box.current?.querySelectorAll("input, .found") ?? [])]);
    if (by) event.preventDefault(), stops[stops.indexOf(/** @type {HTMLElement} */ (event.target)) + by]?.focus();
  }
  return html`<div class="stack" ref=${box} hidden=${!shown} onKeyDown=${onKeyDown}>
    <form role="search" onSubmit=${(/** @type {Event} */ event) => (event.preventDefault(), setEntered(true))}>
      <input type="search" value=${typed} autofocus=${!first} maxlength="200" autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck=${false} enterkeyhint="search"
        aria-label=${t("Look up")} placeholder=${gm ? t("A rule, spell, item, monster or note") : t("A rule, condition, spell or item")}
        onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => setTyped(event.currentTarget.value)} />
    </form>
    <p role="status" class=${failure ? "warning" : to && !results.length ? "empty" : "unseen"}>
      ${failure || (to && (results.length ? t("{count} {count:result|results}", { count: results.length }) : t("Nothing was found for “{typed}”.", { typed: to })))}
    </p>
    ${results.length > 0 && html`<ul class="list">${results.map((result) => html`<${Row} key=${result.key} result=${result} onOpen=${() => open(result)} />`)}</ul>`}
    ${gm &&
    html`<div class="row even">
        <button onClick=${() => go({ note: { title: typed.trim(), text: "" } })}>${t("New note")}</button>
        <button onClick=${() => go({ books: true })}>${t("Books")}</button>
      </div>
      ${!typed.trim() && html`<${Notes} ...${props} />`}`}
  </div>`;
}
