// Where a character starts its way to the table: typed from paper, from files, or from this browser's builder.
import { useStyle } from "../../../lib/addons.js";
import { recall } from "../../../lib/keys.js";
import { html } from "../../../lib/ui.js";
import { t } from "../../../lib/words.js";
import { FINISHED } from "../builder/draft.js";

export const BRINGING_STYLE = "/static/rulebooks/fifth/bringing/bringing.css";

/** @param {{ label: string, multiple?: boolean, onPick: (files: File[]) => void }} props */
export function FileButton({ label, multiple, onPick }) {
  /** @param {{ currentTarget: HTMLInputElement }} event */
  function onChange({ currentTarget: input }) {
    if (input.files?.length) onPick([...input.files]);
    input.value = "";
  }
  return useStyle(BRINGING_STYLE) && html`<label class="button picks-file">${label}<input type="file" multiple=${multiple} onChange=${onChange} /></label>`;
}

/** With `creature`, that one becomes the character. @param {import("./places.js").Page & { creature?: { id: string } | null }} props */
export function BringButtons({ view, open, creature }) {
  const built = recall(FINISHED);
  const bring = (/** @type {unknown[]} */ files) => open("bring", creature?.id, { files });
  const gm = view.you.role === "gm";
  return html`<div class="row wrap bring">
    ${built && html`<button onClick=${() => bring([built])}>${t("Bring {name}", { name: built.name })}</button>`}
    <button onClick=${() => open("bring", creature?.id)}>${gm ? t("Copy a sheet") : t("Copy my sheet")}</button>
    <${FileButton} label=${gm && !creature ? t("Import characters") : t("Import a file")} multiple=${gm && !creature} onPick=${bring} />
  </div>`;
}
