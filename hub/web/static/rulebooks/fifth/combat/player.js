// What a player's phone shows of play: rolls that are owed, dying, concentration, and the last attack.
import { useStyle } from "../../../lib/addons.js";
import { everyone } from "../../../lib/creatures.js";
import { useOnce } from "../../../lib/forms.js";
import { html, useEffect, useRef, useState } from "../../../lib/ui.js";
import { t } from "../../../lib/words.js";
import { useDialog } from "../../../parts/dialog.js";
import { EntryLink } from "../../../parts/look-up.js";
import { CastDialog, FeatureDialog } from "./aim.js";
import { Strikes } from "./card.js";
import { conditionName, EDGES, facesIn, Toggles } from "./choices.js";
import { STYLE } from "./marks.js";
import { Concentration, Dying, Endings, Exhaustion, lentTo } from "./state.js";

export { AttackDialog, CastDialog, FeatureDialog } from "./aim.js";

/** @import { CallView, CardView } from "views/fifth.js" */
/** @import { About } from "./types.js" */

/** @param {About & { id: string, call: CallView }} props */
function Owed({ view, send, creature, id, call }) {
  const [edge, setEdge] = useState("");
  const [faces, setFaces] = useState("");
  const roll = useOnce(() => send({ type: "call.answer", creature: creature.id, call: id, edge: edge || null, faces: facesIn(faces) }));
  const onFaces = (/** @type {{ currentTarget: HTMLInputElement }} */ event) => setFaces(event.currentTarget.value);
  return html`<div class="stack owed" role="alert">
    <button class="solid primary" onClick=${roll}>
      ${t("Roll {label}", { label: call.label })}
      ${call.condition && html`<small class="block">${t("to end: {condition}", { condition: conditionName(creature, call.condition) })}</small>`}
    </button>
    <div class="row spread">
      <${Toggles} options=${EDGES} value=${edge} onPick=${setEdge} />
      ${view.table.player_faces && html`<input aria-label=${t("Real faces")} placeholder=${t("Real die")} value=${faces} onInput=${onFaces} />`}
    </div>
  </div>`;
}

/** It stays until the turn passes. @param {About} props */
function LastAttack({ view, send, creature }) {
  const [id, card] = Object.entries(view.attacks ?? {}).find(([, { by }]) => by === creature.id) ?? [];
  const [seen, setSeen] = useState(view.fight?.turn === creature.id ? undefined : id);
  const moment = JSON.stringify([view.fight?.slot, view.fight?.round]);
  const [since] = useState(moment);
  useEffect(() => void (moment !== since && setSeen(id)), [moment]);
  // A spell is cast from far down the sheet, and its card comes at the top.
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => void (id !== seen && box.current?.scrollIntoView({ block: "nearest" })), [id]);
  return html`<div role="status" ref=${box}>
    ${card &&
    id !== seen &&
    html`<div class="last-attack">
      <div class="row">
        <b class="grow"><${EntryLink} name=${card.name}>${card.name}<//></b>
        <button class="quiet square" aria-label=${t("Put away")} onClick=${() => setSeen(id)}>✕</button>
      </div>
      <${Strikes} view=${view} send=${send} id=${id} card=${card} />
      <${AfterHit} view=${view} send=${send} creature=${creature} card=${card} />
    </div>`}
  </div>`;
}

/** The spells that are cast as a hit lands. @param {About & { card: CardView }} props */
function AfterHit({ card, ...about }) {
  const { dialog, open, close } = useDialog(about.view);
  const spells = about.creature.sheet.spells.filter(({ after_hit }) => after_hit);
  const spell = spells.find(({ id }) => id === dialog.kind);
  const hits = card.strikes.filter(({ verdict, riders }) => verdict && verdict !== "miss" && !spells.some(({ name }) => riders.includes(name)));
  return html`${hits.length > 0 && spells.length > 0 &&
    html`<div class="chips after-hit">${spells.map(({ id, name }) => html`<button key=${id} class="small" onClick=${() => open(id)}>${name}</button>`)}</div>`}
    ${spell && html`<${CastDialog} ...${about} spell=${spell} among=${hits.map(({ target }) => target)} onClose=${close} />`}`;
}

/** What a spell or another's feature lets it do for now. @param {About} about */
function Lent(about) {
  const { dialog, open, close } = useDialog(about.view);
  const lent = lentTo(about.creature);
  const feature = lent.find(({ id }) => id === dialog.kind);
  return html`${lent.map(({ id, name }) => html`<button key=${id} class="primary" onClick=${() => open(id)}>${t("Use {name}", { name })}</button>`)}
    ${feature && html`<${FeatureDialog} ...${about} feature=${feature} onClose=${close} />`}`;
}

/** @param {About} about */
export function Prompts(about) {
  const { view, send, creature } = about;
  if (!useStyle(STYLE)) return null;
  const owed = Object.entries(view.calls ?? {}).filter(([, { waiting }]) => waiting.includes(creature.id));
  const fallen = creature.status === "up" ? everyone(view).filter(({ status }) => status === "dying") : [];
  return html`<div class="stack prompts">
    ${owed.map(([id, call]) => html`<${Owed} key=${id} ...${about} id=${id} call=${call} />`)}
    <${Dying} ...${about} />
    ${fallen.map(({ id, name }) => html`<button class="heal" onClick=${() => send({ type: "stabilise", creature: id, by: creature.id })}>${t("First aid for {name}", { name })}</button>`)}
    <${Concentration} ...${about} />
    <${Endings} ...${about} />
    <${Lent} ...${about} />
    ${!!creature.exhaustion && html`<${Exhaustion} ...${about} />`}
    <${LastAttack} ...${about} />
  </div>`;
}
