// The sheet that stays open on a phone. The GM opens the same one, for any creature.
import { lazy, useStyle } from "../../../lib/addons.js";
import { call } from "../../../lib/api.js";
import { everyone } from "../../../lib/creatures.js";
import { complain } from "../../../lib/notices.js";
import { html, useEffect, useState } from "../../../lib/ui.js";
import { N, t } from "../../../lib/words.js";
import { isDue, ProgressBar } from "../../../loot/progress.js";
import { Dialog } from "../../../parts/dialog.js";
import { RollLine } from "../../../parts/dice.js";
import { HitPoints, Tags } from "../../../parts/vitals.js";
import { BringDialog } from "../bringing/places.js";
import { CompanionDialog } from "../forms/places.js";
import { Gear, ItemDialog, PowerDialog } from "./gear.js";
import { printSheet, saveCharacter } from "./paper.js";
import { Actions, explanations, Skills, Spells, Stats } from "./sections.js";
import { Identity, SHEET_STYLE } from "./summary.js";
import { WhyDialog } from "./why.js";

/** @import { SheetView } from "views/fifth.js" */
/** @import { Creature, Live, Seat } from "../../../lib/types.js" */
/** @import { About } from "../combat/types.js" */

const builder = (/** @type {string} */ name) => lazy(() => import("../builder/table.js"), name);
const combat = (/** @type {string} */ name) => lazy(() => import("../combat/player.js"), name);
const FileButton = lazy(() => import("../bringing/buttons.js"), "FileButton");
const [Advance, Prepare] = ["AdvanceDialog", "PrepareDialog"].map(builder);
const [Attack, Cast, Feature, Prompts] = ["AttackDialog", "CastDialog", "FeatureDialog", "Prompts"].map(combat);

const ACTIONS = N("Actions##a narrow tab");
/** @type {[string, Function, (sheet: SheetView) => unknown][]} */
const SECTIONS = [
  [N("Stats"), Stats, () => true],
  [N("Skills"), Skills, ({ skills }) => skills.length],
  [ACTIONS, Actions, ({ attacks, features }) => attacks.length + features.length],
  [N("Spells##a narrow tab"), Spells, ({ spells, slots }) => spells.length || Object.keys(slots).length],
  [N("Gear##a narrow tab"), Gear, ({ inventory }) => inventory],
];
const EDGES = { advantage: N("Advantage"), disadvantage: N("Disadvantage") };

/** One of the sheet's own dialogs. @param {About & { seat: Seat, kind: string, id: string, files?: File[], onClose: () => void }} props */
function Opened({ kind, id, files, ...live }) {
  const { sheet } = live.creature;
  const find = (/** @type {{ id: string }[]} */ rows) => rows.find((row) => row.id === id);
  const numbers = kind === "why" && explanations(live.creature)[id];
  if (numbers) return html`<${WhyDialog} ...${live} numbers=${numbers} />`;
  if (kind === "attack" && find(sheet.attacks)) return html`<${Attack} ...${live} attack=${find(sheet.attacks)} />`;
  if (kind === "cast" && find(sheet.spells)) return html`<${Cast} ...${live} spell=${find(sheet.spells)} />`;
  if (kind === "feature" && find(sheet.features)) return html`<${Feature} ...${live} feature=${find(sheet.features)} />`;
  if (kind === "companion") return html`<${CompanionDialog} ...${live} />`;
  if (kind === "item" && find(sheet.inventory ?? [])) return html`<${ItemDialog} ...${live} item=${find(sheet.inventory ?? [])} />`;
  if (kind === "power" && find(sheet.powers ?? [])) return html`<${PowerDialog} ...${live} power=${find(sheet.powers ?? [])} />`;
  if (kind === "bring") return html`<${BringDialog} ...${live} data=${{ files }} />`;
  if (kind === "prepare") return html`<${Prepare} ...${live} />`;
  return kind === "advance" && html`<${Advance} ...${live} purpose=${id} />`;
}

/** @param {About & { seat: Seat }} props */
function Sheet({ view, send, seat, creature }) {
  const styled = useStyle(SHEET_STYLE);
  const [picked, setPicked] = useState("");
  const [opened, setOpened] = useState(/** @type {{ kind: string, id: string, files?: File[] } | null} */ (null));
  const [edge, setEdge] = useState("");
  const close = () => setOpened(null);
  useEffect(() => {
    addEventListener("popstate", close);
    return () => removeEventListener("popstate", close);
  }, []);
  if (!styled) return null;

  const { id, name, sheet, progress } = creature;
  /** @param {string} kind @param {string} about @param {File[]} [files] */
  function show(kind, about, files) {
    if (!history.state?.dialog) history.pushState({ dialog: true }, "");
    setOpened({ kind, id: about, files });
  }
  const act = (/** @type {string} */ type, fields = {}) => send({ type, creature: id, ...fields });
  const roll = async (/** @type {string} */ type, /** @type {object} */ fields) => (await act(type, { ...fields, edge: edge || null })) && setEdge("");
  const fetched = (/** @type {string} */ what) => call("GET", `/api/tables/${seat.table}/characters/${encodeURIComponent(id)}/${what}`, seat.key);
  const fighting = view.you.role !== "gm" && !!view.fight?.order.includes(id);
  const sections = SECTIONS.filter(([, , has]) => has(sheet));
  const [current, Current] = sections.find(([title]) => title === (picked || (fighting ? ACTIONS : ""))) ?? sections[0];
  // A phone in a fight needs its room for the attacks.
  const brief = fighting && current !== "Stats";
  const last = view.rolls.filter(({ by }) => by === (creature.alias ?? name)).pop();
  const live = { view, send, seat, creature };

  return html`<div class="stack sheet ${brief ? "brief" : ""}">
    <${Identity} creature=${creature}><${HitPoints} creature=${creature} /><//>
    <${Tags} creature=${creature} />
    ${!!sheet.pending?.length &&
    !brief &&
    html`<button class="primary pending" onClick=${() => show("advance", "pending")}>
      ${t("Choices to make")} <small class="clip">${sheet.pending.map((each) => each.name).join(", ")}</small>
    </button>`}
    ${progress && isDue(progress) && html`<button class="primary" onClick=${() => show("advance", "level")}>${t("Level {level} is due", { level: progress.level + 1 })}</button>`}
    <div class="row sections" role="group" aria-label=${t("Parts of the sheet")}>
      ${sections.map(([title]) => html`<button aria-pressed=${title === current} onClick=${() => setPicked(title)}>${t(title)}</button>`)}
    </div>
    ${["Stats", "Skills"].includes(current) &&
    html`<div class="row even" role="group" aria-label=${t("For the next roll")}>
      ${Object.entries(EDGES).map(([each, label]) => html`<button class="small" aria-pressed=${edge === each} onClick=${() => setEdge(edge === each ? "" : each)}>${t(label)}</button>`)}
    </div>`}
    <${Current} ...${live} act=${act} roll=${roll} show=${show} />
    ${current === "Stats" && progress && !!sheet.experience && html`<${ProgressBar} progress=${progress} />`}
    ${current === "Stats" &&
    sheet.kind === "character" &&
    html`<div class="errands">
      ${sheet.level < 20 && html`<button onClick=${() => show("advance", "level")}>${t("Level up")}</button>`}
      ${view.you.role === "gm" && html`<button onClick=${() => show("advance", "rebuild")}>${t("Rebuild")}</button>`}
      <button onClick=${() => show("companion", "")}>${t("Add a companion")}</button>
      ${(sheet.copied || view.you.role === "gm") && html`<button onClick=${() => show("bring", "")}>${t("Edit the sheet")}</button>`}
      <${FileButton} label=${t("Update from a file")} onPick=${(/** @type {File[]} */ files) => show("bring", "", files)} />
      <button onClick=${() => fetched("export").then(saveCharacter, complain)}>${t("Export")}</button>
      <button onClick=${() => fetched("paper").then((own) => printSheet(own, own.spellbook), complain)}>${t("Print")}</button>
    </div>`}
    <div class="last-roll" role="status">${last && Current !== Gear && html`<ol class="rolls"><${RollLine} roll=${last} /></ol>`}</div>
    ${opened && html`<${Opened} key=${opened} ...${live} ...${opened} onClose=${close} />`}
  </div>`;
}

/** A player's tab. It follows whoever of theirs is acting until they pick one. @param {Live & { seat: Seat, creature?: Creature, shown: boolean }} props */
export function SheetPanel({ view, send, seat, creature, shown }) {
  const [picked, setPicked] = useState("");
  const mine = everyone(view).filter(({ player, sheet }) => sheet && player === view.you.player);
  const hero = mine.find(({ id }) => id === picked) ?? mine.find(({ id }) => id === creature?.id) ?? mine[0];
  return (
    hero &&
    html`<div class="stack">
      ${mine.length > 1 &&
      html`<div class="chips">${mine.map(({ id, name }) => html`<button aria-pressed=${id === hero.id} onClick=${() => setPicked(id)}>${name}</button>`)}</div>`}
      ${shown && html`<${Prompts} view=${view} send=${send} creature=${hero} />`}
      <${Sheet} key=${hero.id} view=${view} send=${send} seat=${seat} creature=${hero} />
    </div>`
  );
}

/** @param {About & { seat: Seat, onClose: () => void }} props */
export const SheetDialog = ({ view, send, seat, creature, onClose }) =>
  html`<${Dialog} title=${t("Sheet")} onClose=${onClose}><${Sheet} view=${view} send=${send} seat=${seat} creature=${creature} /><//>`;
