// Bringing characters in: the form or a file, then a preview, and only then the table.
import { useStyle } from "../../../lib/addons.js";
import { call } from "../../../lib/api.js";
import { everyone } from "../../../lib/creatures.js";
import { useOnce } from "../../../lib/forms.js";
import { complain } from "../../../lib/notices.js";
import { html, useEffect, useState } from "../../../lib/ui.js";
import { t } from "../../../lib/words.js";
import { Dialog } from "../../../parts/dialog.js";
import { BUILDER_STYLE } from "../builder/wizard.js";
import { Select } from "../combat/choices.js";
import { BRINGING_STYLE } from "./buttons.js";
import { BLANK, SheetForm, tidied, useKeptSheet } from "./form.js";
import { Previewed } from "./preview.js";

/** @import { Creature, Live, Seat } from "../../../lib/types.js" */
/** @import { Preview } from "./preview.js" */
/** @typedef {Live & { seat: Seat, creature?: Creature | null, onClose: () => void }} AtTable */

/**
 * `data.files` are brought one after another. With none it opens on the form, which holds `creature` if that is a character.
 * @param {AtTable & { data?: { files?: unknown[] } | null }} props
 */
export function BringDialog({ data, ...props }) {
  const files = data?.files ?? [];
  const [at, setAt] = useState(0);
  const styled = [useStyle(BUILDER_STYLE), useStyle(BRINGING_STYLE)].every(Boolean);
  const corrects = !files.length && props.creature?.sheet?.kind === "character";
  const counted = files.length > 1 ? t("Character {number} of {count}", { number: at + 1, count: files.length }) : t("Import a character");
  const title = files.length ? counted : corrects ? t("Edit the sheet") : t("Copy a sheet");
  const next = () => (at + 1 < files.length ? setAt(at + 1) : props.onClose());
  return html`<${Dialog} title=${title} onClose=${props.onClose}>
    ${styled && html`<${Bringing} key=${at} ...${props} file=${files[at]} corrects=${corrects} more=${at + 1 < files.length} onDone=${next} />`}
  <//>`;
}

/** @param {AtTable & { file?: unknown, corrects: boolean, more: boolean, onDone: () => void }} props */
function Bringing({ view, seat, creature, file, corrects, more, onDone }) {
  const characters = `/api/tables/${seat.table}/characters`;
  const kept = useKeptSheet(file ? null : `${seat.table}.${view.you.role}.${creature?.id ?? ""}`);
  const [preview, setPreview] = useState(/** @type {Preview | null} */ (null));
  const [fault, setFault] = useState("");
  const [replaces, setReplaces] = useState(creature?.id ?? "");
  const [player, setPlayer] = useState("");

  /** The form's sheet once there is one, and until then the file. @param {Record<string, string>} query */
  function post(query) {
    const search = new URLSearchParams({ ...query, ...(corrects && { keep_gear: "1" }) });
    return call("POST", `${characters}/${kept.sheet ? "copy" : "import"}?${search}`, seat.key, kept.sheet ? tidied(kept.sheet) : file);
  }
  const bring = useOnce(async () => {
    const reply = await post({ replaces, player }).catch(complain);
    const labels = reply?.result.left_behind?.join(", ");
    if (labels) complain(t("Only the GM can bring adjustments along. Left behind: {labels}.", { labels }));
    if (reply) (kept.forget(), onDone());
  });
  async function check() {
    /** @type {Preview} */
    const answer = await post({ preview: "1", ...(creature && { replaces: creature.id }) });
    // A file of Tablekeep's own that raises no question needs no second look.
    if (!answer.copy && !answer.notes.length && !answer.waits && !answer.replaces && !more) return bring().then(() => setPreview(answer));
    setReplaces(creature?.id ?? answer.replaces ?? "");
    setPreview(answer);
  }
  async function startForm() {
    kept.start(corrects ? await call("GET", `${characters}/${encodeURIComponent(creature?.id ?? "")}/copy`, seat.key) : { ...BLANK, name: creature?.name ?? "" });
  }
  useEffect(() => void (file ? check() : kept.sheet ? null : startForm())?.catch((error) => setFault(error.message)), []);
  const discard = () => (kept.forget(), startForm().catch(complain));

  const skip = html`<button onClick=${onDone}>${more ? t("Skip") : t("Close")}</button>`;
  if (fault) return html`<p class="warning" role="alert">${file instanceof File && html`<b class="block">${file.name}</b>`} ${fault}</p>${skip}`;
  if (!preview && !kept.sheet) return html`<div class="wizard"><p class="empty" role="status">${t("Reading the sheet…")}</p></div>`;
  if (!preview) return html`<${SheetForm} seat=${seat} kept=${kept} withGear=${!corrects} onCheck=${() => check().catch(complain)} onDiscard=${discard} />`;

  const gm = view.you.role === "gm";
  const heroes = everyone(view).filter((each) => each.side === "hero" && (gm || each.player === view.you.player));
  const updated = heroes.find(({ id }) => id === replaces);
  const correct = () => (kept.sheet || kept.start(preview.copy), setPreview(null));
  const asks = preview.waits || (!gm && updated?.sheet?.kind === "character");
  return html`<div class="wizard bringing">
    <div class="pane stack" tabindex="0">
      <${Previewed} creature=${preview.creature} notes=${preview.notes}>
        <div class="row ends">
          ${!creature && heroes.length > 0 &&
          html`<${Select} label=${t("Comes in as")} value=${replaces} onPick=${setReplaces}
            named=${[["", t("A new character")], ...heroes.map(({ id, name }) => [id, t("{name}, updated", { name })])]} />`}
          ${gm && !updated?.player && Object.keys(view.players).length > 0 &&
          html`<${Select} label=${t("Played by")} value=${player} onPick=${setPlayer}
            named=${[["", t("Whoever takes it")], ...Object.entries(view.players).map(([id, { name }]) => [id, name])]} />`}
        </div>
        ${updated && html`<small class="muted">${t("{name} keeps wounds, spent slots, seat and token.", { name: updated.name })}</small>`}
      <//>
    </div>
    <footer class="thumb">
      ${preview.copy && html`<button onClick=${correct}>${t("Correct")}</button>`} ${more && skip}
      <button class="solid primary grow" onClick=${bring}>${asks ? t("Send to the GM") : updated ? t("Update") : t("Join the table")}</button>
    </footer>
  </div>`;
}
