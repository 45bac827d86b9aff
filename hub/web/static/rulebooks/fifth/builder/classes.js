// Which class each level is in, and how the new levels' hit points come.
import { Check, Field } from "../../../lib/forms.js";
import { html } from "../../../lib/ui.js";
import { t } from "../../../lib/words.js";
import { facesIn, Select } from "../combat/choices.js";

/** @import { View } from "../../../lib/types.js" */
/** @import { useDraft } from "./draft.js" */
/** @import { Change, Draft, Judged, Work } from "./types.js" */
/** @typedef {{ classes: NonNullable<Judged["classes"]>, draft: Draft, change: Change }} Props */

/** The class of each level that is being gained. @param {Props & { from: number }} props */
export function NewLevels({ classes: { levels, options }, draft, change, from }) {
  const barred = options.filter(({ unmet }) => unmet);
  return html`${levels.map((taken, at) => {
      const level = at + 1;
      const pick = (/** @type {any} */ { target }) => change(({ multiclass }) => ({ multiclass: { ...multiclass, [level]: target.value } }));
      return (
        level > from &&
        html`<label class="field" key=${level}>
          <span>${t("Class for level {level}", { level })}</span>
          <select value=${taken} onChange=${pick}>
            ${options.map(({ id, name, unmet }) => html`<option value=${id} disabled=${!!unmet && level === draft.level}>${name}</option>`)}
          </select>
        </label>`
      );
    })}
    ${draft.level > from && barred.length > 0 &&
    html`<details><summary>${t("Why some classes are closed")}</summary>${[...new Set(barred.map(({ unmet }) => unmet))].map((why) => html`<small class="block muted">${why}</small>`)}</details>`}`;
}

/** For a whole build: the classes that follow the first, each from a level on. @param {Props} props */
export function LaterClasses({ classes: { levels, options }, draft, change }) {
  const rows = Object.entries(draft.multiclass ?? {});
  const setRows = (/** @type {string[][]} */ changed, level = draft.level) => change(() => ({ level, multiclass: Object.fromEntries(changed) }));
  function add() {
    const level = draft.level + (draft.level === 1 || draft.level in draft.multiclass ? 1 : 0);
    setRows([...rows, [String(level), (options.find(({ id }) => !levels.includes(id)) ?? options[0]).id]], level);
  }
  return html`${rows.map((row) => {
      const [from, taken] = row;
      const become = (/** @type {string[][]} */ ...changed) => setRows([...rows.filter((each) => each !== row), ...changed]);
      const starts = levels.map((_, at) => String(at + 1)).filter((level) => level !== "1" && (level === from || !(level in draft.multiclass)));
      return html`<div class="row ends" key=${from}>
        <${Select} label=${t("From level")} value=${from} named=${starts.map((level) => [level, level])} onPick=${(/** @type {string} */ level) => become([level, taken])} />
        <${Select} label=${t("Takes")} value=${taken} named=${options.filter(({ id }) => id !== levels[Number(from) - 2]).map(({ id, name }) => [id, name])} onPick=${(/** @type {string} */ id) => become([from, id])} />
        <button class="quiet square" aria-label=${t("Remove")} onClick=${() => become()}>✕</button>
      </div>`;
    })}
    ${draft.class && !(20 in draft.multiclass) && html`<button class="small" onClick=${add}>${t("Add a class")}</button>`}`;
}

/** @param {{ view: View, state: ReturnType<typeof useDraft> }} props */
export const HitPointRolls = ({ view, state: { work, keep } }) =>
  html`<${Check} label=${t("Roll hit points, in place of the average")} checked=${!!work.roll_hp} onChange=${() => keep({ roll_hp: !work.roll_hp })} />
    ${work.roll_hp && (view.you.role === "gm" || view.table.player_faces) &&
    html`<${Field} label=${t("Real faces")} value=${work.faces} onInput=${(/** @type {any} */ { target }) => keep({ faces: target.value })} />`}`;

/** The fields that the intent needs for that. @param {Partial<Work>} work */
export const rollsOf = ({ roll_hp, faces = "" }) => (roll_hp ? { roll_hp, ...(facesIn(faces).length > 0 && { faces: facesIn(faces) }) } : {});
