// The referee's less usual actions in a delve.
import { Field, Form, NumberField } from "../../lib/forms.js";
import { html } from "../../lib/ui.js";
import { t } from "../../lib/words.js";
import { Dialog } from "../../parts/dialog.js";
import { Chips, closing, partyIn, useSeveral } from "./choices.js";

/** @import { Opened } from "./types.js" */

/** @param {Opened} props */
export function MoreDialog(props) {
  const { view, open, onClose } = props;
  const send = closing(props);
  /** @type {(label: string, type: string, more?: object, look?: string) => unknown} */
  const sends = (label, type, more, look = "") => html`<button class=${look} onClick=${() => send({ type, ...more })}>${label}</button>`;
  const casters = partyIn(view).filter(({ sheet }) => sheet.magic);
  return html`<${Dialog} title=${t("The party…")} onClose=${onClose}>
    <div class="actions">
      ${sends(t("End the delve"), "delve.end", {}, "danger")} ${sends(t("Sleep a night"), "camp")}
      <button onClick=${() => open("xp.award")}>${t("Experience: {xp}", { xp: view.bx?.haul?.total })}</button>
      <button onClick=${() => open("bx.monsters")}>${t("Meet monsters")}</button>
    </div>
    <h3>${t("Takes turns")}</h3>
    <${Form} class="row ends" onSend=${(/** @type {object} */ values) => send({ type: "delve.act", action: "activity", ...values })}>
      <${NumberField} label=${t("Turns")} name="turns" min=${1} max="144" value=${1} required />
      <button>${t("Spend the time")}</button>
    <//>
    <div class="actions">
      <button onClick=${() => open("bx.search")}>${t("Only some search")}</button>
      ${casters.map(({ id, name }) => html`<button key=${id} onClick=${() => open("bx.cast", id)}>${t("{name} casts", { name })}</button>`)}
    </div>
    <h3>${t("Free")}</h3>
    <div class="actions">
      ${sends(t("Something quick"), "delve.act", { action: "quick" })} ${sends(t("Listen"), "delve.act", { action: "listen" })}
      <button onClick=${() => open("bx.save", "", [])}>${t("Saving throw")}</button>
    </div>
  <//>`;
}

/** @param {Opened} props */
export function LightDialog(props) {
  const send = closing(props);
  return html`<${Dialog} title=${t("Light")} onClose=${props.onClose}>
    ${partyIn(props.view).map(
      ({ id, name, sheet: { torches, oil } }) =>
        html`<div key=${id} class="row" role="group" aria-label=${name}>
          <b class="grow clip">${name}</b>
          <button disabled=${!oil} onClick=${() => send({ type: "delve.light", creature: id, source: "lantern" })}>${t("Lantern ({oil})", { oil })}</button>
          <button class="primary" disabled=${!torches} onClick=${() => send({ type: "delve.light", creature: id, source: "torch" })}>
            ${t("Torch ({torches})", { torches })}
          </button>
        </div>`,
    )}
  <//>`;
}

/** @param {Opened} props */
export function SearchDialog(props) {
  const [creatures, toggle] = useSeveral([]);
  const search = (/** @type {Record<string, any>} */ { spot }) =>
    closing(props)({ type: "delve.act", action: "search", creatures, spot: spot.trim() || null });
  return html`<${Dialog} title=${t("Who searches?")} onClose=${props.onClose}>
    <${Chips} label=${t("Who searches?")} among=${partyIn(props.view)} picked=${creatures} onPick=${toggle} />
    <${Form} onSend=${search} keep>
      <${Field} label=${t("Name the spot, to hold each to one try there")} name="spot" maxlength="60" />
      <button class="solid primary" disabled=${!creatures.length}>${t("Search for a turn")}</button>
    <//>
  <//>`;
}
