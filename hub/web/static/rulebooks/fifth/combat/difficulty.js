// How hard a fight is by experience: a plan's, or that of the foes at the table.
import { call } from "../../../lib/api.js";
import { everyone } from "../../../lib/creatures.js";
import { NumberField } from "../../../lib/forms.js";
import { complain } from "../../../lib/notices.js";
import { html, useEffect, useState } from "../../../lib/ui.js";
import { N, t } from "../../../lib/words.js";

/** @import { ConsoleProps } from "../../../console/types.js" */

/** @type {Record<string, string>} */
const BANDS = { trivial: N("Trivial"), easy: N("Easy"), medium: N("Medium"), hard: N("Hard"), deadly: N("Deadly"), low: N("Low"), moderate: N("Moderate"), high: N("High") };

/** @param {ConsoleProps & { plan?: { id: string, heroes: number | null, threats: unknown[] }, shown?: boolean }} props */
export function Difficulty({ view, seat, plan, shown = true }) {
  const [rated, setRated] = useState(/** @type {any} */ (null));
  const [level, setLevel] = useState("");
  const cast = everyone(view).map(({ id, side, away, status, sheet }) => [id, side, away, status === "dead", sheet.level]);
  useEffect(() => {
    let current = true;
    const query = new URLSearchParams({ level, ...(plan && { plan: plan.id }) });
    if (shown) call("GET", `/api/tables/${seat.table}/difficulty?${query}`, seat.key).then((reply) => current && setRated(reply), (error) => current && complain(error));
    return () => void (current = false);
  }, [JSON.stringify([cast, plan?.id, plan?.heroes, plan?.threats]), level, shown]);
  if (!rated?.monsters) return null;
  const { band, award, adjusted, multiplier, thresholds, levels, assumed, unrated } = rated;
  const budgeted = "low" in thresholds;
  return html`<section class="card stack difficulty" aria-label=${t("Difficulty by experience")}>
    <p role="status">
      <b class=${band}>${budgeted && band === "deadly" ? t("Over budget") : t(BANDS[band])}</b>${" "}
      ${budgeted ? t("{award} XP", { award }) : t("{award} XP × {multiplier} = {adjusted}", { award, multiplier, adjusted })}
    </p>
    <ol class="row spread">
      ${Object.entries(thresholds).map(([each, xp]) => html`<li aria-current=${each === band}><small>${t(BANDS[each])}<span class="block">${budgeted ? t("up to {xp}", { xp }) : xp}</span></small></li>`)}
    </ol>
    <div class="row ends">
      <small class="muted grow">
        ${t("For heroes of level {levels}.", { levels: levels.join(", ") })} ${unrated > 0 && t("Left out, having no challenge: {unrated}.", { unrated })}
      </small>
      ${assumed && html`<${NumberField} label=${t("Their level")} min=${1} max=${20} onChange=${(/** @type {any} */ event) => setLevel(event.currentTarget.value)} />`}
    </div>
  </section>`;
}
