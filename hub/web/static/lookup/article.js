// One entry, note or section of a book. The hub sends blocks of plain text, and none of it is ever taken for markup.
import { call } from "../lib/api.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";

/** @import { Article, Block, Link, Result, Seated, Step } from "./types.js" */

const LONG_CELL = 24;

/** With the words that were searched for marked. @param {string} text @param {string[]} marks */
export const marked = (text, marks) => (marks.length ? text.split(/([\p{L}\p{N}_'’]+)/u).map((word) => (marks.includes(word) ? html`<mark>${word}</mark>` : word)) : text);

/** The line under a title. @param {Article | Result} found */
export const placeOf = ({ book, page, about }) => [book, page && t("page {page}", { page }), about].filter(Boolean).join(" · ");

/** @param {{ block: Block, marks: string[] }} props */
function Part({ block: { kind, spans, rows, depth }, marks }) {
  const text = spans.map(({ text, bold, italic }) => html`<span class="${bold ? "bold" : ""} ${italic ? "italic" : ""}">${marked(text, marks)}</span>`);
  if (kind === "heading") return html`<h3>${text}</h3>`;
  if (kind === "quote") return html`<blockquote>${text}</blockquote>`;
  if (kind === "fact") return html`<p class="fact"><b>${spans[0].text}</b> ${text[1]}</p>`;
  if (kind === "item") return html`<p class="item ${/^\d+[.)] /.test(spans[0]?.text) ? "" : "bullet"}" style=${{ marginLeft: `${Math.min(depth, 4)}em` }}>${text}</p>`;
  if (kind !== "table") return html`<p>${text}</p>`;
  return html`<div class="grid" tabindex="0" role="group" aria-label=${t("Table##of rows and columns")}>
    <table>
      <thead><tr>${rows[0].map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
      <tbody>${rows.slice(1).map((row) => html`<tr>${row.map((cell) => html`<td class=${cell.length > LONG_CELL ? "long" : ""}>${marked(cell, marks)}</td>`)}</tr>`)}</tbody>
    </table>
  </div>`;
}

/** @param {Seated & { entry: string, marks?: string[], go: (step: Step) => void }} props */
export function ArticleView({ seat, entry, marks = [], go }) {
  const [article, setArticle] = useState(/** @type {Article | null} */ (null));
  const [failure, setFailure] = useState("");
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    call("GET", `/api/tables/${seat.table}/lookup/entry?${new URLSearchParams({ key: entry })}`, seat.key).then(setArticle, (error) => setFailure(error.message));
  }, []);
  useEffect(() => heading.current?.focus({ preventScroll: true }), [article]);
  if (!article) return failure && html`<p class="warning" role="alert">${failure}</p>`;

  const { title, blocks, links, before, after, markdown } = article;
  const link = (/** @type {Link} */ { key, title }, label = title) => html`<button key=${key} class="found" onClick=${() => go({ key })}>${label}</button>`;
  const turnsPage = (/** @type {number} */ at) => blocks[at].page && blocks[at].page !== (blocks[at - 1] ?? article).page;
  return html`<article class="stack" data-entry=${entry.split(":")[0]}>
    <header>
      <h2 tabindex="-1" ref=${heading}>${title}</h2>
      <small class="muted">${placeOf(article)}</small>
    </header>
    <div class="prose">
      ${blocks.map((block, at) => html`${turnsPage(at) && html`<small class="muted block turn">${t("page {page}", block)}</small>`}<${Part} block=${block} marks=${marks} />`)}
    </div>
    ${links.length > 0 && !article.book && html`<h3>${t("In your books")}</h3>`}
    ${links.length > 0 && html`<ul class="list links">${links.map((each) => html`<li>${link(each)}</li>`)}</ul>`}
    ${(before || after) && html`<div class="row even onward">${before && link(before, `‹ ${before.title}`)}${after && link(after, `${after.title} ›`)}</div>`}
    ${markdown !== null && html`<button onClick=${() => go({ note: { id: entry.slice("note:".length), title, text: markdown } })}>${t("Edit")}</button>`}
  </article>`;
}
