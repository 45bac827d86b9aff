// Making a map: drawn, or from a file.
import { useStyle } from "../lib/addons.js";
import { call } from "../lib/api.js";
import { Check, Field, Form, NumberField } from "../lib/forms.js";
import { complain } from "../lib/notices.js";
import { html, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Dialog } from "../parts/dialog.js";
import { GRIDS, GROUNDS } from "./names.js";
import { pathOf } from "./picture.js";

/** @import { Live, Seat } from "../lib/types.js" */

export const LONGEST_SIDE = 200;

/** @param {{ label: string, name: string, options: Record<string, string>, value?: string } & Record<string, unknown>} props */
export function Choice({ label, options, value, ...select }) {
  const [picked, pick] = useState(value);
  return html`<label class="field">
    <span>${label}</span>
    <select value=${picked ?? Object.keys(options)[0]} onChange=${(/** @type {any} */ { target }) => pick(target.value)} ...${select}>
      ${Object.entries(options).map(([id, words]) => html`<option value=${id}>${t(words)}</option>`)}
    </select>
  </label>`;
}

/** @param {Live & { seat: Seat, onClose: () => void }} props */
export function NewMapDialog({ view, send, seat, onClose }) {
  const [file, setFile] = useState(/** @type {File | null} */ (null));
  const [busy, setBusy] = useState(false);
  useStyle("/static/maps/maps.css");
  const hasGrid = !!file && /(vtt|json)$/i.test(file.name);

  /** @param {File} chosen @param {Record<string, any>} fields */
  async function upload(chosen, fields) {
    setBusy(true);
    const query = new URLSearchParams({ name: chosen.name.replace(/\.\w+$/, "").trim().slice(0, 60) || t("Map"), ...fields });
    return call("POST", pathOf(seat, `maps?${query}`), seat.key, chosen).catch(complain).finally(() => setBusy(false));
  }
  /** @param {Record<string, any>} values */
  async function make({ name, ...values }) {
    const fields = name.trim() ? { ...values, name } : values;
    if (await (file ? upload(file, fields) : send({ type: "map.create", ...fields }))) onClose();
  }
  const { picture: _, ...drawn } = GROUNDS;
  return html`<${Dialog} title=${t("New map")} onClose=${onClose}>
    <${Form} onSend=${make} keep>
      <${Field} label=${t("Name, which only you see")} name="name" maxlength="60" />
      <label class="field">
        <span>${t("A picture or Universal VTT file, if you have one")}</span>
        <input type="file" class="map-file" onChange=${(/** @type {any} */ { target }) => setFile(target.files[0] ?? null)} />
      </label>
      ${!hasGrid &&
      html`<div class="row">
          <${Choice} label=${t("Grid")} name="grid" options=${GRIDS} />
          ${!file && html`<${Choice} label=${t("Ground")} name="ground" options=${drawn} />`}
        </div>
        <div class="row">
          <${NumberField} label=${t("Cells across")} name="cols" min=${1} max=${LONGEST_SIDE} value=${16} required />
          ${!file && html`<${NumberField} label=${t("Cells down")} name="rows" min=${1} max=${LONGEST_SIDE} value=${16} required />`}
        </div>`}
      <div>
        <${Check} key=${!!file} label=${t("Start under fog")} name="fog" defaultChecked=${!!file} />
        <${Check} label=${t("Show the players now")} name="show" defaultChecked=${!view.map} />
      </div>
      <button class="solid primary" disabled=${busy}>${busy ? t("Reading the file…") : t("Make the map")}</button>
    <//>
  <//>`;
}
