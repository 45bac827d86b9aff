// A draft, kept in this browser, and the hub's judgement of it.
import { call } from "../../../lib/api.js";
import { recall, remember } from "../../../lib/keys.js";
import { complain } from "../../../lib/notices.js";
import { useEffect, useRef, useState } from "../../../lib/ui.js";

/** @import { Seat } from "../../../lib/types.js" */
/** @import { Ask, Change, Draft, Judged, Work } from "./types.js" */

/** Where a character finished without a table waits to be brought to one. */
export const FINISHED = "fifth.finished";

/** @param {Seat} seat @param {object} [about] @returns {Ask} */
export const askAt = (seat, about) => (body) => call("POST", `/api/tables/${seat.table}/characters/builder`, seat.key, { ...body, ...about });

/**
 * @param {string | null} keptAs the name that it is stored under, if it is
 * @param {Ask} ask
 * @param {Partial<Work>} start
 * @param {(draft: Draft) => Partial<Draft>} [begin] done once, to the draft that the hub starts from
 */
export function useDraft(keptAs, ask, start, begin) {
  const fresh = { draft: null, step: "species", name: "", ...start };
  const [work, setWork] = useState(/** @type {Work} */ ({ ...fresh, ...(keptAs && recall(keptAs)) }));
  const [judged, setJudged] = useState(/** @type {Judged | null} */ (null));
  const [busy, setBusy] = useState(true);
  const live = useRef({ work, asked: 0 }).current;

  /** @param {Partial<Work>} change */
  function keep(change) {
    setWork((live.work = { ...live.work, ...change }));
    if (keptAs) remember(keptAs, live.work);
  }
  /** Taps may outrun the hub: each builds on the last, and only the last one's answer counts. @param {Partial<Work>} change */
  async function judge(change, fill = false) {
    keep(change);
    setBusy(true);
    const number = ++live.asked;
    const { draft, base, step } = live.work;
    try {
      const answer = await ask({ draft, base, step, fill });
      if (number !== live.asked) return;
      const settled = { draft: answer.draft, base: answer.base ?? undefined };
      if (!draft && begin) return void judge({ ...settled, draft: { ...answer.draft, ...begin(answer.draft) } });
      keep(settled);
      setJudged(answer);
      setBusy(false);
    } catch (error) {
      complain(error);
      // A stored draft that the hub cannot read would otherwise stop the builder for good.
      if (draft && /** @type {any} */ (error).status === 422) judge(fresh);
    }
  }
  useEffect(() => void judge({}), []);

  /** @type {Change} */
  const change = (changed) => void (live.work.draft && judge({ draft: { ...live.work.draft, ...changed(live.work.draft) } }));
  return { work, judged, busy, keep, judge, change, restart: () => judge(fresh), forget: () => keptAs && remember(keptAs, null) };
}
