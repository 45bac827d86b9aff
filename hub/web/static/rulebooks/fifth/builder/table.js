// The builder at a table: a new character, a new level, or the spells to prepare.
import { useStyle } from "../../../lib/addons.js";
import { useOnce } from "../../../lib/forms.js";
import { html, useState } from "../../../lib/ui.js";
import { t } from "../../../lib/words.js";
import { Dialog } from "../../../parts/dialog.js";
import { BringButtons } from "../bringing/places.js";
import { HitPointRolls, rollsOf } from "./classes.js";
import { askAt, useDraft } from "./draft.js";
import { Question } from "./question.js";
import { BUILDER_STYLE, Wizard } from "./wizard.js";

/** @import { Creature, Live, Seat } from "../../../lib/types.js" */
/** @import { Draft, Work } from "./types.js" */
/** @typedef {Live & { seat: Seat, onClose: () => void }} AtTable */

/** With `creature`, that one becomes the character. @param {AtTable & { creature?: Creature | null, open: Function }} props */
export function BuilderDialog({ view, send, seat, creature, open, onClose }) {
  const keptAs = `fifth.draft.${seat.table}.${view.you.role}.${creature?.id ?? ""}`;
  const state = useDraft(keptAs, askAt(seat), { name: creature?.name ?? "" });
  const [player, setPlayer] = useState(creature?.player ?? "");
  const gm = view.you.role === "gm";
  /** @param {Work} work */
  async function create({ draft, name, ...work }) {
    if (!(await send({ type: "character.create", ...draft, ...rollsOf(work), name, replaces: creature?.id, player: (gm && player) || null }))) return;
    state.forget();
    onClose();
  }
  return html`<${Dialog} title=${creature ? t("Make {name} playable", { name: creature.name }) : t("New character")} onClose=${onClose}>
    ${gm && creature && state.judged?.step === "species" && html`<${BringButtons} view=${view} open=${open} creature=${creature} />`}
    <${Wizard} state=${state} finish=${t("Join the table")} onFinish=${create} onRoll=${() => send({ type: "character.scores" })}>
      ${(state.work.draft?.level ?? 1) > 1 && html`<${HitPointRolls} view=${view} state=${state} />`}
      ${gm &&
      html`<label class="field">
        <span>${t("Played by")}</span>
        <select value=${player} onChange=${(/** @type {any} */ { target }) => setPlayer(target.value)}>
          <option value="">${t("Whoever takes it")}</option>
          ${Object.entries(view.players).map(([id, { name }]) => html`<option value=${id}>${name}</option>`)}
        </select>
      </label>`}
    <//>
  <//>`;
}

/** `purpose` is a new level, the choices still pending, or for the GM a change to anything. @param {AtTable & { creature: Creature, purpose: "level" | "pending" | "rebuild" }} props */
export function AdvanceDialog({ view, send, seat, creature, purpose, onClose }) {
  const { id, name, sheet } = creature;
  const ask = askAt(seat, { creature: id, rebuild: purpose === "rebuild" });
  const begin = (/** @type {Draft} */ { level }) => (purpose === "level" ? { level: level + 1 } : {});
  const state = useDraft(`fifth.changes.${purpose}.${seat.table}.${id}.${sheet.level}`, ask, { name, step: "class" }, begin);
  /** @param {Work} work */
  async function advance({ draft, base, ...work }) {
    // A question whose last answer was taken away is no longer in the draft.
    const picks = { ...Object.fromEntries(Object.keys(base?.picks ?? {}).map((question) => [question, []])), ...draft?.picks };
    if (!(await send({ type: "character.advance", creature: id, ...draft, ...rollsOf(work), picks, base }))) return;
    state.forget();
    onClose();
  }
  const hint = sheet.copied ? t("If your choice is not here, go on without it, and type it under Edit the sheet.") : "";
  const titles = { level: t("Level up {name}", { name }), pending: t("Choices for {name}", { name }), rebuild: t("Rebuild {name}", { name }) };
  return html`<${Dialog} title=${titles[purpose]} onClose=${onClose}>
    <${Wizard} state=${state} named hint=${hint} finish=${t("Save")} onFinish=${advance} onRoll=${() => send({ type: "character.scores" })}>
      ${(state.work.draft?.level ?? 0) > sheet.level && html`<${HitPointRolls} view=${view} state=${state} />`}
    <//>
  <//>`;
}

/** The builder's questions about prepared and copied spells, on their own. @param {AtTable & { creature: Creature }} props */
export function PrepareDialog({ send, seat, creature, onClose }) {
  const { work, judged, busy, change } = useDraft(null, askAt(seat, { creature: creature.id }), { step: "kit" });
  const styled = useStyle(BUILDER_STYLE);
  const questions = ["spells.prepared", "spells.copied"].flatMap((id) => judged?.questions.filter((question) => question.id.endsWith(id)) ?? []);
  const save = useOnce(async () => {
    const picks = Object.fromEntries(questions.map(({ id }) => [id, work.draft?.picks[id] ?? []]));
    const intent = Object.keys(picks).join() !== "spells.prepared" ? { type: "character.advance", picks, base: work.base } : { type: "character.prepare", spells: picks["spells.prepared"] };
    if (await send({ ...intent, creature: creature.id })) onClose();
  });
  return html`<${Dialog} title=${t("Prepare spells")} onClose=${onClose}>
    ${styled &&
    html`<div class="wizard">
      <div class="pane stack">
        ${questions.map((question) => html`<${Question} key=${question.id} question=${question} draft=${work.draft} change=${change} />`)}
      </div>
      <footer class="thumb"><button class="solid primary grow" disabled=${busy} onClick=${save}>${t("Save")}</button></footer>
    </div>`}
  <//>`;
}
