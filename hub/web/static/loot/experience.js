// The GM's side of experience: a fight's offer, an award of any size, and each character's total.
import { useStyle } from "../lib/addons.js";
import { everyone } from "../lib/creatures.js";
import { Check, Form, NumberField, useOnce } from "../lib/forms.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Dialog } from "../parts/dialog.js";
import { Sharers, usePicked } from "./party.js";
import { isDue, ProgressBar } from "./progress.js";
import { STYLE } from "./shared.js";

/** @import { ExperienceView, OfferView } from "views/loot.js" */
/** @import { Props } from "./types.js" */

/** @param {ExperienceView | null | undefined} experience */
const sourcesOf = (experience) => experience?.gathered?.map(({ label, xp }) => t("{source}: {xp} XP.", { source: label, xp })).join(" ");

/** @param {Props & { offer: OfferView }} props */
export function Offer({ view, send, open, offer: { id: offer, foes, heroes, total } }) {
  const answer = useOnce((/** @type {string} */ type) => send({ type, offer }));
  const names = heroes.map((id) => view.creatures[id]?.name).join(", ");
  const beaten = foes.filter(({ defeated }) => defeated).map(({ name }) => name);
  const tally = sourcesOf(view.experience);
  // The order was scrolled to whoever acted last, and the offer comes above it.
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => card.current?.scrollIntoView({ block: "center" }), []);
  return html`<section class="card stack" ref=${card} aria-label=${t("The fight’s experience")}>
    <p>
      <b>${heroes.length ? t("{total} XP, or {each} each", { total, each: Math.floor(total / heroes.length) }) : t("{xp} XP", { xp: total })}</b>
      <small class="block muted clip">${tally ?? (beaten.length ? t("Defeated: {names}", { names: beaten.join(", ") }) : t("No foe fell."))}</small>
      ${names && html`<small class="block muted clip">${t("For {names}", { names })}</small>`}
    </p>
    <div class="row even">
      ${total > 0 && html`<button class="solid primary" onClick=${() => answer("xp.award")}>${t("Award")}</button>`}
      <button onClick=${() => open("xp.award", "", offer)}>${t("Adjust")}</button>
      <button onClick=${() => answer("xp.dismiss")}>${tally ? t("Later") : t("Dismiss##an offer")}</button>
    </div>
  </section>`;
}

/** `data` is the id of a fight's offer, if it is for one. @param {Props & { data: string | null }} props */
export function AwardDialog({ view, send, data, onClose }) {
  const { offers = [], party = [], gathered } = view.experience ?? {};
  const offer = offers.find(({ id }) => id === data);
  const foes = offer?.foes ?? [];
  const [creatures, toggle] = usePicked(offer?.heroes ?? party);
  const [counted, count] = usePicked(foes.flatMap(({ defeated }, at) => (defeated ? [at] : [])));
  const [typed, setTyped] = useState(/** @type {number | null} */ (null));
  const sum = [...(gathered ?? []), ...foes.filter((_, at) => counted.includes(at))].reduce((sum, { xp }) => sum + xp, 0);
  const among = everyone(view).filter(({ id, side }) => side === "hero" || party.includes(id));
  const answer = async (/** @type {any} */ intent) => (await send(intent)) && onClose();
  const each = creatures.length && Math.floor((typed ?? sum) / creatures.length);
  return html`<${Dialog} title=${t("Experience")} onClose=${onClose}>
    ${gathered && html`<p>${sourcesOf(view.experience)}</p>`}
    ${foes.length > 0 &&
    html`<div role="group" aria-label=${t("Foes that count")}>
      <h3>${t("Foes that count")}</h3>
      ${foes.map(({ name, xp }, at) => html`<${Check} label=${t("{name}, {xp} XP", { name, xp })} checked=${counted.includes(at)} onChange=${() => (count(at), setTyped(null))} />`)}
    </div>`}
    <${Sharers} label=${t("Who shares it")} among=${among} picked=${creatures} onPick=${toggle} />
    <${Form} class="row ends" onSend=${(/** @type {object} */ values) => answer({ type: "xp.award", offer: data, foes: counted, creatures, ...values })} keep>
      <${NumberField} key=${counted.join()} label=${t("XP in all")} name="amount" max="99999999" value=${sum || null} required onInput=${(/** @type {any} */ event) => setTyped(event.currentTarget.valueAsNumber || 0)} />
      <button class="solid primary">${t("Share it out")}</button>
    <//>
    <small class="muted" role="status">${each > 0 && t("Each share is {xp} XP.", { xp: each })}</small>
    ${foes.length > 0 && html`<button class="quiet" onClick=${() => answer({ type: "xp.milestones" })}>${t("We use milestones: stop offering")}</button>`}
  <//>`;
}

/** @param {Props} props */
export function TotalDialog({ send, creature, onClose }) {
  const save = async (/** @type {object} */ values) => (await send({ type: "xp.set", creature: creature?.id, ...values })) && onClose();
  return html`<${Dialog} title=${creature?.name} onClose=${onClose}>
    <${Form} class="row ends" onSend=${save} keep>
      <${NumberField} label=${t("XP in all")} name="total" max="99999999" value=${creature?.progress?.xp} required />
      <button class="solid primary">${t("Save")}</button>
    <//>
  <//>`;
}

/** In the Loot tab. @param {Props} props */
export function Experience(props) {
  const { view, send, open } = props;
  const { milestones, offers = [] } = view.experience ?? {};
  if (!useStyle(STYLE)) return null;
  return html`<h3>${t("Experience")}</h3>
    ${offers.map((offer) => html`<${Offer} key=${offer.id} ...${props} offer=${offer} />`)}
    <ul class="list holdings">
      ${everyone(view).map(
        ({ id, name, progress }) =>
          progress &&
          html`<li key=${id} class="row">
            <button class="grow" onClick=${() => open("xp.set", id)}>
              ${name} ${isDue(progress) && html`<small class="tag gold">${t("Level {level} is due", { level: progress.level + 1 })}</small>`}
              <${ProgressBar} progress=${progress} />
            </button>
          </li>`,
      )}
    </ul>
    ${!milestones && html`<button onClick=${() => open("xp.award")}>${t("Award experience")}</button>`}
    <${Check} label=${t("Levels come by milestones")} checked=${milestones} onChange=${() => send({ type: "xp.milestones", on: !milestones })} />`;
}
