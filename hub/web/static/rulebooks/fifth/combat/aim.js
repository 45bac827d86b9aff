// Choosing whom an attack, a spell or a feature is for. A tap on one target sends it.
import { useStyle } from "../../../lib/addons.js";
import { everyone, signed } from "../../../lib/creatures.js";
import { Check, useOnce } from "../../../lib/forms.js";
import { html, useState } from "../../../lib/ui.js";
import { dice, N, t } from "../../../lib/words.js";
import { Dialog } from "../../../parts/dialog.js";
import { EntryLink } from "../../../parts/look-up.js";
import { Pick } from "../forms/places.js";
import { COVERS, EDGES, facesIn, Select, Sides, Targets, toggled, Toggles, WEAPONS } from "./choices.js";
import { STYLE } from "./marks.js";

/** @import { ActionView, Asks, AttackView, FeatureView, RoutineView, SheetView, SpellView } from "views/fifth.js" */
/** @import { About, Closing } from "./types.js" */

const MOST_CHIPS = 8;

/** Each target once for each ray that goes to it, as the hub sends them round. @param {string[]} picked @param {number} rays */
const dealt = (picked, rays) => (picked.length ? Array.from({ length: rays }, (_, at) => picked[at % picked.length]) : []);

/**
 * @param {About & Closing & { title: unknown, intent: { type: string } & Record<string, unknown>, at?: string, most?: number,
 *   roll?: Asks["roll"], rays?: boolean, optional?: boolean, dead?: boolean, among?: string[], alone?: string, more?: unknown, children?: unknown }} props
 *   `at` is "foe", "friend" or "self". With `optional`, a tap sends it at one target unless Several is pressed.
 *   `among` are the only ones to offer. `alone` labels the button that sends it with no target
 */
export function Aim({ view, send, creature, onClose, title, intent, at = "foe", most = 1, roll = "attack", rays = false, optional = false, dead = false, among, alone, more, children }) {
  const [edge, setEdge] = useState("");
  const [cover, setCover] = useState("");
  const [faces, setFaces] = useState("");
  const [several, setSeveral] = useState(false);
  const [tapped, setTapped] = useState(/** @type {string[]} */ ([]));
  // A lower slot, or another option, may reach fewer than have been tapped.
  const picked = at !== "self" && most > 1 && (several || !optional) ? tapped.filter((id) => id in view.creatures).slice(0, most) : undefined;
  const go = useOnce(async (/** @type {string[]} */ targets) => {
    const reply = await send({ ...intent, creature: creature.id, targets, edge: edge || null, cover: cover || null, faces: facesIn(faces) });
    if (reply) onClose();
  });
  if (!useStyle(STYLE)) return null;
  const hostile = at === "foe";
  const likely = (/** @type {{ side: string }} */ { side }) => Number(((side === "foe") !== (creature.side === "foe")) === hostile);
  const creatures = everyone(view)
    .filter(({ id, away, status }) => among?.includes(id) ?? (!away && (status !== "dead" || dead) && !(hostile && id === creature.id)))
    .sort((a, b) => likely(b) - likely(a));
  const onFaces = (/** @type {{ currentTarget: HTMLInputElement }} */ event) => setFaces(event.currentTarget.value);

  const full = picked?.length === most;
  const edges = html`<${Toggles} options=${EDGES} value=${edge} onPick=${setEdge} />`;
  const sides = most === Infinity ? creatures : creatures.filter(likely);
  /** @param {string} id */
  const pick = (id) => (picked ? setTapped(rays && !full ? [...picked, id] : toggled(picked, id)) : go([id]));

  return html`<${Dialog} title=${title} onClose=${onClose}>
    ${children}
    ${at !== "self" &&
    html`<div class="row spread">
        ${roll === "attack" && edges}
        ${picked && !rays && !optional && html`<${Sides} creatures=${sides} most=${most} onPick=${setTapped} />`}
        ${optional && html`<button class="small" aria-pressed=${several} onClick=${() => setSeveral(!several)}>${t("Several")}</button>`}
      </div>
      ${picked &&
      most < Infinity &&
      html`<small class="muted" role="status">
        ${rays ? t("{most} to share out: tap once for each.", { most }) : t("{count} of at most {most} chosen.", { count: picked.length, most })}
      </small>`}
      <${Targets} creatures=${creatures} picked=${picked && rays ? dealt(picked, most) : picked} counts=${rays} full=${full} onPick=${pick} />`}
    ${picked?.length
      ? html`<button class="solid primary go" onClick=${() => go(picked)}>${t("Roll for {count}", { count: new Set(picked).size })}</button>`
      : alone && html`<button class=${at === "self" ? "solid primary" : ""} onClick=${() => go([])}>${alone}</button>`}
    ${at !== "self" &&
    html`<details>
      <summary>${t("More choices")}</summary>
      <div class="stack">
        ${more}
        ${roll === "save" && html`<div class="row spread" role="group" aria-label=${t("On the save")}><small>${t("On the save")}</small>${edges}</div>`}
        ${hostile && html`<${Select} label=${t("Cover")} options=${COVERS} value=${cover} onPick=${setCover} />`}
        ${(view.you.role === "gm" || view.table.player_faces) &&
        html`<label class="field"><span>${t("Real faces")}</span><input value=${faces} onInput=${onFaces} placeholder=${t("optional")} /></label>`}
      </div>
    </details>`}
  <//>`;
}

/** @param {boolean} melee @returns {[object, unknown]} the intent's fields, and the controls for them */
function useWeapon(melee) {
  const [weapon, setWeapon] = useState("");
  const [spare, setSpare] = useState(false);
  return [
    { weapon: weapon || null, knock_out: spare },
    html`${melee && html`<${Check} label=${t("Knock out, not kill")} checked=${spare} onChange=${() => setSpare(!spare)} />`}
      <${Select} label=${t("Weapon")} options=${{ "": N("As on the sheet"), ...WEAPONS }} value=${weapon} onPick=${setWeapon} />`,
  ];
}

/** Slots that would do, as [level, left]. @param {SheetView} sheet @param {number} least @returns {[number, number][]} */
const slotsFrom = (sheet, least) =>
  Object.entries(sheet.slots).flatMap(([level, { left }]) => (Number(level) >= least ? [/** @type {[number, number]} */ ([Number(level), left])] : []));

/** @param {{ slots: [number, number][], value: unknown, onPick: (level: number) => void }} props */
const Slots = ({ slots, value, onPick }) =>
  slots.map(
    ([level, left]) =>
      html`<button class="small two" disabled=${!left} aria-pressed=${value === level} onClick=${() => onPick(level)}>
        ${t("Level {level}", { level })}<small>${t("{left} left", { left })}</small>
      </button>`,
  );

/** What may come with a hit. @param {{ offered: FeatureView[], value: string[], onPick: (ids: string[]) => void }} props */
const Extras = ({ offered, value, onPick }) =>
  offered.map(({ id, name }) => html`<button class="small" aria-pressed=${value.includes(id)} onClick=${() => onPick(toggled(value, id))}>${name}</button>`);

/** @param {{ options: string[] }} usable @param {Asks[]} all @returns {[Asks, unknown]} the chosen option's, and the controls that choose it */
export function useOption({ options }, all) {
  const [chosen, setChosen] = useState(0);
  const at = Math.min(chosen, all.length - 1);
  const controls =
    options.length > MOST_CHIPS
      ? html`<${Select} label=${t("Which")} named=${options.map((name, index) => [String(index), name])} value=${at} onPick=${(/** @type {string} */ index) => setChosen(Number(index))} />`
      : html`<div class="chips tight" role="group" aria-label=${t("Which")}>
          ${options.map((name, index) => html`<button class="small" aria-pressed=${index === at} onClick=${() => setChosen(index)}>${name}</button>`)}
        </div>`;
  return [all[at], options.length > 1 && controls];
}

/** As props of Aim. @param {Asks} asks @param {number | null} level of the slot that is spent */
export const aimOf = ({ who, most, roll, rays, picks }, level) => ({ at: who, roll, picks, most: most ? (most[level ?? 0] ?? most[0]) : Infinity, rays, dead: who === "friend" });

/** @param {About & Closing & { attack: AttackView }} props */
export function AttackDialog({ attack, ...about }) {
  const { sheet } = about.creature;
  const [extras, setExtras] = useState(/** @type {string[]} */ ([]));
  const slots = slotsFrom(sheet, 1);
  const [level, setLevel] = useState(slots.find(([, left]) => left)?.[0]);
  const [fields, more] = useWeapon(attack.melee);
  const offered = sheet.features.filter(({ id }) => attack.extras.includes(id));
  const masteries = (about.creature.combat?.masteries?.[attack.id] ?? []).flatMap((key) => sheet.features.find(({ id }) => id === key) ?? []);
  const [mastery, setMastery] = useState(/** @type {FeatureView | undefined} */ (masteries[0]));
  return html`<${Aim}
    ...${about}
    title=${html`${attack.name} <small>${signed(attack.bonus)}</small>`}
    intent=${{ type: "attack", action: attack.id, extras, level, mastery: mastery?.id ?? false, ...fields }}
    alone=${t("Just roll it")}
    more=${more}
  >
    ${offered.length + masteries.length > 0 &&
    html`<div class="chips">
      ${masteries.map((each) => html`<button class="small" aria-pressed=${each.id === mastery?.id} onClick=${() => setMastery(each.id === mastery?.id ? undefined : each)}>${each.name}</button>`)}
      <${Extras} offered=${offered} value=${extras} onPick=${setExtras} />
      ${offered.some(({ id, slot }) => slot && extras.includes(id)) && html`<${Slots} slots=${slots} value=${level} onPick=${setLevel} />`}
    </div>`}
    ${mastery && html`<small class="muted">${mastery.text}</small>`}
  <//>`;
}

/** @param {About & Closing & { spell: SpellView, action?: string, among?: string[], children?: unknown }} props `action` is a monster's that casts it */
export function CastDialog({ spell, action, among, children, ...about }) {
  const { sheet, combat, concentration } = about.creature;
  const has = (/** @type {string} */ way) => spell.ways.includes(way);
  const slots = spell.level && (has("slot") || has("daily_slot")) ? slotsFrom(sheet, spell.level) : [];
  const daily = combat?.pools[`spell.${spell.id}`];
  const others = Object.entries({
    again: combat?.again.includes(spell.id) && t("Again, no slot"),
    free: has("at_will") ? t("At will") : has("daily") && daily?.left && t("Daily, {left} left", daily),
    ritual: has("ritual") && !about.view.fight && t("As a ritual"),
  }).filter(([, label]) => label);
  const usual = others.find(([way]) => way !== "ritual")?.[0] ?? slots.find(([, left]) => left)?.[0] ?? others[0]?.[0];
  const [way, setWay] = useState(/** @type {string | number | undefined} */ (usual));
  const level = typeof way === "number" ? way : null;
  const [asks, options] = useOption(spell, (way === "again" && combat?.asks_again[spell.id]) || spell.asks);
  const [ticked, setTicked] = useState(/** @type {string[]} */ ([]));
  const offered = sheet.features.filter(({ id }) => sheet.attacks.find((attack) => attack.id === asks.attack)?.extras.includes(id));
  const extras = ticked.filter((key) => offered.some(({ id }) => id === key));
  return html`<${asks.picks ? Pick : Aim}
    ...${about}
    title=${html`<${EntryLink} kind="spell" id=${spell.id} name=${spell.name}>${spell.name}<//>`}
    intent=${{ type: "cast", spell: spell.id, action, level, option: asks.option, ritual: way === "ritual", again: way === "again", extras }}
    ...${aimOf(asks, level)}
    among=${among}
    alone=${asks.who === "self" ? t("Cast") : !among && t("Cast with no target")}
  >
    ${children}
    ${spell.text && html`<p class="muted">${spell.text}</p>`}
    ${spell.concentration && concentration && way !== "again" && html`<p class="warning">${t("This ends {spell}.", { spell: concentration })}</p>`}
    ${slots.length + others.length > 0 &&
    html`<div class="chips">
      ${others.map(([each, label]) => html`<button class="small" aria-pressed=${way === each} onClick=${() => setWay(each)}>${label}</button>`)}
      <${Slots} slots=${slots} value=${way} onPick=${setWay} />
    </div>`}
    ${options}
    ${offered.length > 0 && html`<div class="chips"><${Extras} offered=${offered} value=${extras} onPick=${setTicked} /></div>`}
  <//>`;
}

/** @param {About & Closing & { feature: FeatureView }} props */
export function FeatureDialog({ feature, ...about }) {
  const { sheet } = about.creature;
  const { id, name, text, roll, spends } = feature;
  const [asks, options] = useOption(feature, feature.asks);
  const [count, setCount] = useState(1);
  const slots = asks.slot ? slotsFrom(sheet, asks.slot) : [];
  const [slot, setSlot] = useState(0);
  const level = (slots.find(([each]) => each === slot) ?? slots.find(([, left]) => left))?.[0] ?? null;
  // The console's `feature` is as it was when the dialog opened.
  const pool = sheet.features.find((each) => each.id === (spends ?? id));
  const [left, max] = [pool?.left ?? 0, pool?.max ?? 0];
  const counts = asks.counted || (asks.who === "self" && !asks.picks && !spends && !options && max > 4);
  const onCount = (/** @type {{ currentTarget: HTMLInputElement }} */ event) => setCount(Math.max(1, event.currentTarget.valueAsNumber || 1));
  const giveBack = () => about.send({ type: "feature.use", creature: about.creature.id, feature: pool?.id, count: -1 });
  return html`<${asks.picks ? Pick : Aim}
    ...${about}
    title=${html`<${EntryLink} kind="feature" name=${name}>${name}<//> ${max > 0 && html`<small>${spends && `${pool?.name} `}${left}/${max}</small>`}`}
    intent=${{ type: "feature.use", feature: id, count: counts ? count : 1, option: asks.option, level }}
    ...${aimOf(asks, level)}
    alone=${asks.who === "self" ? t("Use") : t("Use with no target")}
  >
    ${(text || roll) && html`<p class="muted">${roll && html`<b class="tag">${dice(roll)}</b> `}${text}</p>`}
    ${options}
    ${slots.length > 0 && html`<div class="chips"><${Slots} slots=${slots} value=${level} onPick=${setSlot} /></div>`}
    ${(counts || left < max) &&
    html`<div class="row ends">
      ${counts &&
      html`<label class="field">
        <span>${asks.counted ? t("Points to spend") : t("How many")}</span>
        <input type="number" inputmode="numeric" min="1" max=${left || null} defaultValue=${count} onInput=${onCount} />
      </label>`}
      ${left < max && html`<button class="small" onClick=${giveBack}>${t("Give one back")}</button>`}
    </div>`}
  <//>`;
}

/** @param {About & Closing & { action: ActionView, spells: SpellView[] }} props */
function CastingAction({ action, spells, ...about }) {
  const [spell, setSpell] = useState(spells[0]);
  return html`<${CastDialog} key=${spell.id} ...${about} spell=${spell} action=${action.id}>
    ${spells.length > 1 &&
    html`<div class="chips tight" role="group" aria-label=${t("Which")}>
      ${spells.map((each) => html`<button class="small" aria-pressed=${each === spell} onClick=${() => setSpell(each)}>${each.name}</button>`)}
    </div>`}
    ${action.text && html`<p class="muted">${action.text}</p>`}
  <//>`;
}

/** A monster's action, or one of its multiattacks. @param {About & Closing & { action?: ActionView, routine?: RoutineView }} props */
export function ActionDialog({ action, routine, ...about }) {
  const [fields, more] = useWeapon(!!action?.melee);
  if (!action) return html`<${Aim} ...${about} title=${routine?.name} intent=${{ type: "multiattack", routine: routine?.routine }} most=${Infinity} optional />`;
  const attacks = action.bonus !== null;
  if (action.casts && !attacks) return html`<${CastingAction} ...${about} action=${action} spells=${action.casts} />`;
  return html`<${Aim}
    ...${about}
    title=${action.name}
    intent=${{ type: "attack", action: action.id, ...fields }}
    at=${!action.aim ? "self" : action.helps ? "friend" : "foe"}
    most=${Infinity}
    optional=${action.aim === "one"}
    roll=${attacks ? "attack" : action.save && "save"}
    alone=${action.aim ? "" : t("Use")}
    more=${attacks && more}
  >
    ${action.text && html`<p class="muted reminder" tabindex="0">${action.text}</p>`}
  <//>`;
}
