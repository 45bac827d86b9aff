// Look-up's dialog: the search, and the steps taken from it. Back retraces them, and leaves any dialog beneath open.
import { lazy, useStyle } from "../lib/addons.js";
import { call } from "../lib/api.js";
import { mayDiscard } from "../lib/drafts.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Dialog } from "../parts/dialog.js";
import { ArticleView } from "./article.js";
import { Search, searchFor } from "./search.js";

/** @import { Seat } from "../lib/types.js" */
/** @import { Wanted } from "../parts/look-up.js" */
/** @import { Seated, Step } from "./types.js" */

const NoteEditor = lazy(() => import("./note.js"), "NoteEditor");
const BookShelf = lazy(() => import("./books.js"), "BookShelf");

/** The one entry that a link means, if there is just one. @param {Seat} seat @param {Wanted} wanted */
async function keyOf(seat, { kind, id, name = "" }) {
  const path = `/api/tables/${seat.table}/lookup/entry?${new URLSearchParams({ key: `${kind}:${id}` })}`;
  if (id && (await call("GET", path, seat.key).catch(() => null))) return `${kind}:${id}`;
  const named = (await searchFor(seat, name).catch(() => [])).filter(({ title }) => title.toLowerCase() === name.toLowerCase());
  const fitting = named.some((each) => each.kind === kind) ? named.filter((each) => each.kind === kind) : named;
  return fitting.length === 1 ? fitting[0].key : null;
}

/** @param {() => boolean} back tells whether the dialog is still open */
function useBackButton(back) {
  const latest = useRef(back);
  latest.current = back;
  useEffect(() => {
    const hold = () => history.state?.dialog || history.pushState({ dialog: true }, "");
    const onBack = () => (latest.current() || document.querySelectorAll("dialog[open]").length > 1) && hold();
    hold();
    addEventListener("popstate", onBack);
    return () => removeEventListener("popstate", onBack);
  }, []);
}

/** @param {Seated & { wanted: Wanted, onClose: () => void }} props */
export function LookUpDialog({ wanted, onClose, ...live }) {
  const styled = useStyle("/static/lookup/lookup.css");
  const [steps, setSteps] = useState(/** @type {Step[] | null} */ (wanted.name ? null : []));
  const [linked, setLinked] = useState(false); // it opened at an entry, so Back from there closes it
  const body = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    if (wanted.name) keyOf(live.seat, wanted).then((key) => (setLinked(!!key), setSteps(key ? [{ key }] : [])));
  }, []);
  const step = steps?.at(-1);
  useLayoutEffect(() => void (step && body.current?.closest("dialog")?.scrollTo(0, 0)), [step]);
  const go = (/** @type {Step} */ next) => setSteps([...(steps ?? []), next]);
  const pop = () => (steps?.length === 1 && setLinked(false), setSteps(steps?.slice(0, -1) ?? []));
  const back = () => mayDiscard(body.current) && pop();
  useBackButton(() => {
    if (step && !(linked && steps?.length === 1)) return back(), true;
    return onClose(), false;
  });
  if (!styled || !steps) return null;

  const title = html`${step && html`<button class="quiet square" aria-label=${t("Back")} onClick=${back}>‹</button>`}${t("Look up")}`;
  const moves = { ...live, go, onDone: pop };
  return html`<${Dialog} title=${title} onClose=${onClose}>
    <div class="lookup stack" data-takes-back ref=${body}>
      <${Search} ...${moves} first=${wanted.name ?? ""} shown=${!step} />
      ${step && "key" in step && html`<${ArticleView} key=${step.key} ...${moves} entry=${step.key} marks=${step.marks} />`}
      ${step && "note" in step && html`<${NoteEditor} ...${moves} note=${step.note} onRemoved=${() => setSteps([])} />`}
      ${step && "books" in step && html`<${BookShelf} ...${moves} />`}
    </div>
  <//>`;
}
