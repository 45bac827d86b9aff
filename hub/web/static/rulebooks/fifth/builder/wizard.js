// The six steps, for a new character and for a new level alike. The hub decides what is asked and what is enough.
import { useStyle } from "../../../lib/addons.js";
import { useOnce } from "../../../lib/forms.js";
import { html, useLayoutEffect, useRef } from "../../../lib/ui.js";
import { N, t } from "../../../lib/words.js";
import { Summary } from "../sheet/summary.js";
import { LaterClasses, NewLevels } from "./classes.js";
import { Portrait, STYLES } from "./portrait.js";
import { Question } from "./question.js";
import { Scores } from "./scores.js";

/** @import { useDraft } from "./draft.js" */
/** @import { Draft, Work } from "./types.js" */

/** @type {Record<string, string>} */
const TITLES = {
  species: N("Species"),
  class: N("Class and level"),
  abilities: N("Ability scores"),
  background: N("Background and skills"),
  kit: N("Spells and equipment"),
  finish: N("Name and portrait"),
};
const LEVELS = Array.from({ length: 20 }, (_, at) => at + 1);
export const BUILDER_STYLE = "/static/rulebooks/fifth/builder/builder.css";

/**
 * @param {{ state: ReturnType<typeof useDraft>, finish: string, onFinish: (work: Work) => Promise<unknown>,
 *   onRoll: () => Promise<unknown>, named?: boolean, hint?: string, children?: unknown }} props `children` join the last step
 */
export function Wizard({ state, finish, onFinish, onRoll, named, hint, children }) {
  const { work, judged, busy, judge, change } = state;
  const styled = useStyle(BUILDER_STYLE);
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  const done = useOnce(() => onFinish(work));
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.closest(".wizard")?.querySelector(".pane")?.scrollTo(0, 0);
  }, [judged?.step, styled]);
  if (!judged || !styled) return html`<p class="empty" role="status">${t("Opening the builder…")}</p>`;

  const draft = work.draft ?? judged.draft;
  const steps = judged.steps.filter(({ id, skip }) => !skip || id === judged.step);
  const at = steps.findIndex(({ id }) => id === judged.step);
  const last = at === steps.length - 1;
  // A choice here may have undone one in an earlier step.
  const behind = steps.slice(0, at).find(({ todo }) => todo.length);
  const todo = last && !work.name.trim() ? t("Give the character a name.") : (steps[at].todo[0] ?? behind?.todo[0]);
  const go = (/** @type {{ id: string }} */ { id }) => judge({ step: id });
  // A copied character may take what no pack has, so it can leave a question open.
  const held = !!todo && draft.method !== "typed";
  const fillable = steps[at].todo.length > 0 && !["species", "class"].includes(judged.step) && judged.scores?.rows.length !== 0;

  return html`<div class="wizard" aria-busy=${busy}>
    <header>
      <h2 ref=${heading} tabindex="-1">
        <small>${t("Step {step} of {steps}", { step: at + 1, steps: steps.length })}</small> ${t(TITLES[judged.step])}
      </h2>
      <div class="progress" aria-hidden="true">${steps.map((_, index) => html`<i class=${index <= at ? "reached" : ""}></i>`)}</div>
    </header>
    <div class="pane stack" key=${judged.step}>
      <div role="status" class="dropped">
        ${judged.dropped.length > 0 && html`<p>${t("No longer chosen:")} ${judged.dropped.slice(0, 2).join(" ")}</p>`}
      </div>
      ${judged.step === "class" &&
      html`<label class="field">
        <span>${t("Level")}</span>
        <select value=${draft.level} onChange=${(/** @type {any} */ { target }) => change(() => ({ level: Number(target.value) }))}>
          ${LEVELS.filter((level) => level >= judged.least_level).map((level) => html`<option value=${level}>${level}</option>`)}
        </select>
      </label>`}
      ${judged.classes && !judged.free && html`<${NewLevels} classes=${judged.classes} draft=${draft} change=${change} from=${judged.least_level} />`}
      ${judged.classes && judged.free && html`<${LaterClasses} classes=${judged.classes} draft=${{ ...draft, multiclass: draft.multiclass ?? {} }} change=${change} />`}
      ${judged.scores &&
      html`<${Scores} scores=${judged.scores} draft=${draft} change=${change} onRoll=${async () => (await onRoll()) && change(() => ({ abilities: {} }))} />`}
      ${judged.questions.map((question) => html`<${Question} key=${question.id} question=${question} draft=${draft} change=${change} />`)}
      ${last && html`<${Finish} state=${state} draft=${draft} named=${named}>${children}<//>`}
      ${hint && judged.questions.length > 0 && html`<small class="muted">${hint}</small>`}
      ${judged.preview && (last || judged.least_level > 1 || named) && html`<${Summary} creature=${judged.preview} whole=${last} />`}
    </div>
    <footer>
      <div class="row todo">
        <p id="wizard-todo" class="grow" role="status">${todo}</p>
        ${fillable && html`<button class="small" onClick=${() => judge({}, true)}>${t("Choose for me")}</button>`}
        ${!steps[at].todo.length && behind && html`<button class="small" onClick=${() => go(behind)}>${t("Go there")}</button>`}
      </div>
      <div class="thumb">
        <button disabled=${!at} onClick=${() => go(steps[at - 1])}>${t("Back")}</button>
        <button class="solid primary grow" aria-disabled=${held || busy} aria-describedby="wizard-todo" onClick=${() => held || busy || (last ? done() : go(steps[at + 1]))}>
          ${last ? finish : t("Next")}
        </button>
      </div>
    </footer>
  </div>`;
}

/** @param {{ state: ReturnType<typeof useDraft>, draft: Draft, named?: boolean, children?: unknown }} props */
function Finish({ state: { work, keep, change, restart }, draft, named, children }) {
  return html`
    ${!named &&
    html`<label class="field">
      <span>${t("Character’s name")}</span>
      <input maxlength="60" required autocomplete="off" value=${work.name} onInput=${(/** @type {any} */ { target }) => keep({ name: target.value })} />
    </label>`}
    ${children}
    <fieldset class="question">
      <legend>${t("Portrait style")}</legend>
      <div class="options short">
        ${Object.entries(STYLES).map(
          ([style, label]) =>
            html`<label class="option painted">
              <${Portrait} portrait=${{ style, class: draft.class, species: draft.species }} name=${work.name} />
              <input type="radio" name="portrait" checked=${draft.portrait === style} onClick=${() => change(() => ({ portrait: style }))} />
              <b>${t(label)}</b>
            </label>`,
        )}
      </div>
    </fieldset>
    <button class="quiet" onClick=${() => confirm(t("Throw this draft away?")) && restart()}>${t("Start over")}</button>
    <a class="button credits" href="/credits" target="_blank">${t("Credits")}</a>
  `;
}
