// Picking the creature to become, to summon or to call. A tap on one sends it.
import { useStyle } from "../../../lib/addons.js";
import { call } from "../../../lib/api.js";
import { everyone } from "../../../lib/creatures.js";
import { Check, Form, NumberField, useOnce } from "../../../lib/forms.js";
import { complain } from "../../../lib/notices.js";
import { html, useEffect, useState } from "../../../lib/ui.js";
import { N, t, term } from "../../../lib/words.js";
import { Dialog } from "../../../parts/dialog.js";
import { Targets, toggled } from "../combat/choices.js";

/** @import { Seat } from "../../../lib/types.js" */
/** @import { About, Closing } from "../combat/types.js" */
/** @typedef {About & Closing & { seat: Seat }} Opened */
/** @typedef {{ id: string, name: string, challenge: number | null, hp: number, ac: number | null, speed: Record<string, number>, attacks: string[], most: number | null, lately: boolean }} Offered */

const STYLE = "/static/rulebooks/fifth/forms/forms.css";
const MOST_ROWS = 120;
const SEARCHED_FROM = 9;
/** @type {Record<string, string>} */
const FRACTIONS = { 0.125: "1/8", 0.25: "1/4", 0.5: "1/2" };
/** @type {Record<string, string>} */
const WAYS = { fly: N("flies"), swim: N("swims"), climb: N("climbs"), burrow: N("burrows") };

/** @param {Offered} form */
function particulars({ challenge, hp, ac, speed, attacks }) {
  const numbers = challenge === null ? [] : [t("CR {challenge}", { challenge: FRACTIONS[challenge] ?? challenge }), t("{hp} hp · AC {ac}", { hp, ac })];
  const ways = Object.keys(speed).flatMap((way) => (WAYS[way] ? [t(WAYS[way])] : []));
  return [...numbers, ...ways, attacks.map((name) => term("gear", name)).join(", ")].filter(Boolean).join(" · ");
}

/** @param {Opened & { query?: Record<string, unknown>, fewer?: number, onPick: (form: Offered) => Promise<unknown> }} props */
function Forms({ seat, creature, query = {}, fewer = 0, onPick, onClose }) {
  const [answer, setAnswer] = useState(/** @type {{ asked: string, forms: Offered[] } | null} */ (null));
  const [typed, setTyped] = useState("");
  const asked = String(new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []))));
  useEffect(() => {
    let wanted = true;
    const path = `/api/tables/${seat.table}/creatures/${encodeURIComponent(creature.id)}/forms?${asked}`;
    call("GET", path, seat.key).then(({ forms }) => wanted && setAnswer({ asked, forms }), complain);
    return () => void (wanted = false);
  }, [asked, creature.sheet.shape_challenge]);
  const pick = useOnce(async (/** @type {Offered} */ form) => (await onPick(form)) && onClose());
  if (!useStyle(STYLE) || !answer) return html`<p class="muted" role="status">${t("Looking…")}</p>`;
  const found = answer.forms.filter(({ name }) => name.toLowerCase().includes(typed.trim().toLowerCase()));
  const onInput = (/** @type {{ currentTarget: HTMLInputElement }} */ event) => setTyped(event.currentTarget.value);
  /** @param {Offered} form */
  function row(form) {
    const count = Math.min(form.most ?? 1, fewer || Infinity);
    return html`<button key=${form.id} class=${form.lately ? "primary" : ""} disabled=${answer?.asked !== asked} onClick=${() => pick(form)}>
      ${count > 1 ? `${count} × ${form.name}` : form.name}<small>${particulars(form)}</small>
    </button>`;
  }
  return html`
    ${(answer.forms.length >= SEARCHED_FROM || typed) && html`<input type="search" aria-label=${t("Find a creature")} placeholder=${t("Find a creature")} value=${typed} onInput=${onInput} />`}
    <div class="form-list" role="group" aria-label=${t("Creatures")}>${found.slice(0, MOST_ROWS).map(row)}</div>
    ${!found.length && html`<p class="muted" role="status">${t("No creature fits.")}</p>`}
    ${found.length > MOST_ROWS && html`<small class="muted">${t("{count} more. Type to find one.", { count: found.length - MOST_ROWS })}</small>`}
  `;
}

/** For a druid whose circle no pack has. @param {About} props */
function Stronger({ view, send, creature: { id, sheet } }) {
  const now = sheet.shape_challenge;
  if (now === null) return null;
  if (view.you.role !== "gm") return html`<small class="muted">${t("If your circle takes stronger shapes, the GM can allow them on your sheet.")}</small>`;
  const allow = (/** @type {any} */ { most }) => most !== now && send({ type: "sheet.adjust", creature: id, to: "shape_challenge", label: t("Stronger shapes"), value: most - now });
  return html`<${Form} class="row ends" keep onSend=${allow}>
    <${NumberField} label=${t("Allow its own shapes up to challenge")} name="most" max="30" value=${now || null} required />
    <button>${t("Allow")}</button>
  <//>`;
}

/**
 * In place of Aim, for a spell or a feature that takes a shape or summons.
 * @param {Opened & { title: unknown, intent: { type: string } & Record<string, any>, at: string, most: number, picks: string, children?: unknown }} props
 */
export function Pick({ title, intent, at, most, picks, children, ...about }) {
  const { view, send, creature, onClose } = about;
  const [tapped, setTapped] = useState(/** @type {string[]} */ ([]));
  const [fewer, setFewer] = useState(0);
  const targets = tapped.filter((id) => id in view.creatures);
  const isFoe = (/** @type {string} */ id) => (view.creatures[id].side === "foe") !== (creature.side === "foe");
  const creatures = everyone(view).filter(({ id, away, status }) => !away && status === "up" && (at === "foe" || !isFoe(id)));
  const shown = most === 1 && targets.length ? creatures.filter(({ id }) => targets.includes(id)) : creatures;
  const { spell, feature, option, level } = intent;
  const go = (/** @type {Offered} */ form) => send({ ...intent, creature: creature.id, targets, entry: form.id, how_many: fewer && form.most ? Math.min(fewer, form.most) : null });
  const onFewer = (/** @type {{ currentTarget: HTMLInputElement }} */ event) => setFewer(Math.max(0, Math.floor(event.currentTarget.valueAsNumber) || 0));
  return html`<${Dialog} title=${title} onClose=${onClose}>
    ${children}
    ${at !== "self" && html`<${Targets} creatures=${shown} picked=${targets} full=${targets.length >= most} onPick=${(/** @type {string} */ id) => setTapped(toggled(targets, id))} />`}
    ${view.you.role !== "gm" && targets.some(isFoe) && html`<p class="warning">${t("A shape that is stronger than the foe does nothing, and the spell is spent.")}</p>`}
    ${(at === "self" || targets.length > 0) && html`<${Forms} ...${about} query=${{ spell, feature: feature ?? intent.power, option, level, targets: targets.join() }} fewer=${fewer} onPick=${go} />`}
    ${picks === "summon" &&
    html`<details>
      <summary>${t("More choices")}</summary>
      <label class="field"><span>${t("Summon no more than")}</span><input type="number" inputmode="numeric" min="1" max="32" onInput=${onFewer} /></label>
    </details>`}
    ${picks === "transform" && feature && html`<${Stronger} ...${about} />`}
  <//>`;
}

/** @param {Opened} about */
export function CompanionDialog(about) {
  const { send, creature, onClose } = about;
  const [name, setName] = useState("");
  const onInput = (/** @type {{ currentTarget: HTMLInputElement }} */ event) => setName(event.currentTarget.value);
  return html`<${Dialog} title=${t("A companion for {name}", { name: creature.name })} onClose=${onClose}>
    <label class="field"><span>${t("Its name")}</span><input maxlength="60" placeholder=${t("optional")} value=${name} onInput=${onInput} /></label>
    <${Forms} ...${about} onPick=${(/** @type {Offered} */ { id }) => send({ type: "companion.call", creature: creature.id, entry: id, name: name.trim() || null })} />
  <//>`;
}

/** The GM's, for any creature and any shape. @param {Opened} about */
export function ShapeDialog(about) {
  const { send, creature, onClose } = about;
  const [keeps, setKeeps] = useState(false);
  return html`<${Dialog} title=${t("Put {name} in a shape", { name: creature.name })} onClose=${onClose}>
    <${Stronger} ...${about} />
    <${Check} label=${t("It keeps its own hit points")} checked=${keeps} onChange=${() => setKeeps(!keeps)} />
    <${Forms} ...${about} onPick=${(/** @type {Offered} */ { id }) => send({ type: "shape.take", creature: creature.id, entry: id, force: true, keeps_hp: keeps })} />
  <//>`;
}
