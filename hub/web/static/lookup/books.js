// The hub's books: who may read each at this table, and for the owner, adding and removing them.
import { call } from "../lib/api.js";
import { Field, Form } from "../lib/forms.js";
import { recall, remember } from "../lib/keys.js";
import { complain } from "../lib/notices.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { N, t } from "../lib/words.js";

/** @import { Book, Books, Seated, Step } from "./types.js" */

const READERS = { nobody: N("Not used"), gm: N("GM only"), everyone: N("Players too") };
const ASK_EVERY_MS = 1000;

/** @param {Seated & { book: Book, go: (step: Step) => void, onRemove?: () => void }} props */
function BookCard({ view, send, book: { id, title, pages, sections, warnings, problem }, go, onRemove }) {
  const now = view.books?.[id] ?? "gm";
  const size = [pages && t("{count} {count:page|pages}", { count: pages }), t("{count} {count:section|sections}", { count: sections })];
  return html`<li class="card stack">
    <div class="row">
      <button class="found grow" disabled=${!!problem || now === "nobody"} onClick=${() => go({ key: `book:${id}/0` })}>
        <b>${title}</b>${!problem && html`<small class="muted block">${size.filter(Boolean).join(", ")}</small>`}
      </button>
      ${onRemove && html`<button class="small danger" aria-label=${t("Remove {name}", { name: title })} onClick=${onRemove}>${t("Remove")}</button>`}
    </div>
    ${[problem, ...warnings].map((text) => text && html`<small class="warning">${text}</small>`)}
    <div class="row even" role="group" aria-label=${t("Who may read {title} at this table", { title })}>
      ${Object.entries(READERS).map(([readers, label]) => html`<button class="small" aria-pressed=${readers === now} onClick=${() => send({ type: "book.choose", book: id, readers })}>${t(label)}</button>`)}
    </div>
  </li>`;
}

/** @param {{ onKey: (key: string) => void }} props */
function Unlock({ onKey }) {
  /** @param {Record<string, any>} values */
  async function unlock({ link }) {
    const key = link.trim().replace(/^.*owner=/, "");
    if (await call("GET", "/api/books", key).catch(complain)) remember("owner", key), onKey(key);
  }
  return html`<p class="muted">${t("Only the hub’s owner can add or remove a book.")}</p>
    <${Form} class="row ends" onSend=${unlock}><${Field} label=${t("The owner’s link")} name="link" type="password" required /><button>${t("Unlock")}</button><//>`;
}

/** @param {Seated & { go: (step: Step) => void }} props */
export function BookShelf(props) {
  const { seat } = props;
  const [shelf, setShelf] = useState(/** @type {Books | null} */ (null));
  const [ownerKey, setOwnerKey] = useState(/** @type {string | null} */ (recall("owner")));
  const [sending, setSending] = useState("");
  const [refusals, setRefusals] = useState(/** @type {string[]} */ ([]));
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const refresh = () => call("GET", `/api/tables/${seat.table}/books`, seat.key).then(setShelf);
  const reading = shelf?.adding?.name ?? sending;
  useEffect(() => {
    refresh().catch(complain);
    const timer = reading ? setInterval(() => refresh().catch(() => null), ASK_EVERY_MS) : 0;
    return () => clearInterval(timer);
  }, [reading]);
  /** @param {Error & { status: number }} error */
  function refused(error) {
    if (error.status === 401) setOwnerKey(null);
    setRefusals((earlier) => [...earlier, error.message]);
  }
  /** @param {{ currentTarget: HTMLInputElement }} event */
  async function add({ currentTarget: input }) {
    setRefusals([]);
    for (const file of [...(input.files ?? [])]) {
      setSending(file.name);
      await call("POST", `/api/books?${new URLSearchParams({ name: file.name })}`, ownerKey, file).catch(refused);
    }
    input.value = "";
    await refresh().catch(complain);
    setSending("");
  }
  const remove = (/** @type {Book} */ { id, title }) =>
    confirm(t("Remove {title} from the hub, and so from every table?", { title })) && call("DELETE", `/api/books/${id}`, ownerKey).then(setShelf, refused);
  const { done = 0, of = 0 } = shelf?.adding ?? {};
  return html`<h3>${t("Books")}</h3>
    <p class="muted">${t("A book’s whole text is searched. It is the GM’s alone until you let the players read it.")}</p>
    <ul class="stack">${shelf?.books.map((book) => html`<${BookCard} key=${book.id} ...${props} book=${book} onRemove=${ownerKey ? () => remove(book) : undefined} />`)}</ul>
    ${refusals.map((text) => html`<p class="warning" role="alert">${text}</p>`)}
    ${reading && html`<label role="status">${t("Reading {name}…", { name: reading })}<progress key=${of} ...${of ? { value: done, max: of } : {}}></progress></label>`}
    ${ownerKey
      ? html`<input ref=${picker} type="file" multiple accept=".pdf,.md,.markdown,.txt,application/pdf,text/markdown,text/plain" hidden onChange=${add} />
          <button class="primary" disabled=${!!reading} onClick=${() => picker.current?.click()}>${t("Add a book (PDF or Markdown)")}</button>`
      : html`<${Unlock} onKey=${setOwnerKey} />`}`;
}
