// Adding creatures: found in a pack by typing, or made up on the spot.
import { Place } from "../lib/addons.js";
import { call } from "../lib/api.js";
import { signed } from "../lib/creatures.js";
import { Check, Field, Form, NumberField, useOnce, valuesOf } from "../lib/forms.js";
import { complain } from "../lib/notices.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { N, t, term } from "../lib/words.js";

/** @import { ConsoleProps } from "./types.js" */
/** @typedef {{ id: string, name: string, hp: number, ac: number | null, initiative: number }} Monster */
/** @typedef {{ monsters: Monster[], packs: Record<string, string>, known: number, other_edition: string | null, problems: string[] }} Found */

const MOST_OFFERED = 8;

/** @param {ConsoleProps["seat"]} seat @param {string} typed @param {boolean} visitors @param {boolean} shown */
function useMonsters({ table, key }, typed, visitors, shown) {
  const [found, setFound] = useState(/** @type {Found | null} */ (null));
  useEffect(() => {
    let current = true;
    const path = `/api/tables/${table}/catalog/monsters?q=${encodeURIComponent(typed)}&visitors=${visitors}`;
    if (shown) call("GET", path, key).then((reply) => current && setFound(reply), complain);
    return () => void (current = false);
  }, [typed, visitors, shown]);
  return found;
}

/** @param {ConsoleProps & { shown: boolean }} props */
export function AddPanel(props) {
  const { view, send, seat, shown, onTab } = props;
  const [typed, setTyped] = useState("");
  const [side, setSide] = useState("foe");
  const [count, setCount] = useState(1);
  const [added, setAdded] = useState(/** @type {string[]} */ ([]));
  const panel = useRef(/** @type {HTMLElement | null} */ (null));
  const [visitors, setVisitors] = useState(false);
  const found = useMonsters(seat, typed, visitors, shown);
  const [untilSeen, setUntilSeen] = useState(true);
  const fogged = side === "foe" && !!view.map?.fogged;

  /** @param {Record<string, any>} values @param {{ type: string } & Record<string, unknown>} intent */
  async function add({ hidden, shared_roll, initiative, alias, notes }, intent) {
    const reply = await send({ ...intent, side, count, hidden, until_seen: fogged && !hidden && untilSeen, shared_roll, initiative, alias: alias.trim() || null, notes });
    if (!reply) return;
    panel.current?.querySelector("form")?.reset();
    setTyped("");
    setCount(1);
    setUntilSeen(true);
    setAdded(reply.result.creatures);
    if (view.fight) onTab("Fight");
  }
  const create = (/** @type {Record<string, any>} */ values) => {
    const { name, max_hp, ac, bonus } = values;
    const typed = Object.entries(values).filter(([field, value]) => field.startsWith("sheet.") && value !== null && value !== "");
    const sheet = { ...Object.fromEntries(typed.map(([field, value]) => [field.slice(6), value])), ...(bonus ? { initiative_bonus: bonus } : {}) };
    return add(values, { type: "creature.add", name, max_hp, ac, sheet });
  };
  const spawn = useOnce(async (/** @type {string} */ entry) => {
    const form = panel.current?.querySelector("form");
    const values = form && valuesOf(form);
    if (values) await add(values, { type: "creature.spawn", entry, max_hp: values.max_hp, ac: values.ac });
  });

  const offered = typed.trim() && side !== "hero" ? (found?.monsters.slice(0, MOST_OFFERED) ?? []) : [];
  const names = added.map((id) => view.creatures[id]?.name).filter(Boolean);
  return html`<div class="stack">
    <div class="ways-in"><${Place} name="add" ...${props} /></div>
    <div ref=${panel}><${Form} onSend=${create} keep>
      <div class="row even">
        ${[N("hero"), N("ally"), N("foe")].map(
          (name) => html`<button type="button" class="capital" aria-pressed=${side === name} onClick=${() => setSide(name)}>${t(name)}</button>`,
        )}
      </div>
      <div class="row">
        <button type="button" class="square repeats" aria-label=${t("One fewer")} disabled=${count < 2} onClick=${() => setCount(count - 1)}>−</button>
        <output class="count" aria-label=${t("How many")}>×${count}</output>
        <button type="button" class="square repeats" aria-label=${t("One more")} disabled=${count > 49} onClick=${() => setCount(count + 1)}>+</button>
        <span class="grow"></span>
        <${Check} label=${t("Hidden")} name="hidden" />
      </div>
      ${fogged &&
      html`<${Check} label=${t("Hidden until seen on the map")} checked=${untilSeen} onChange=${() => setUntilSeen(!untilSeen)} />`}
      <div hidden=${count < 2}><${Check} label=${t("One initiative roll for the group")} name="shared_roll" defaultChecked /></div>
      <${Field}
        label=${found?.known && side !== "hero" ? t("Name, or search {count} monsters", { count: found.known }) : t("Name")}
        name="name"
        required
        maxlength="60"
        onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => setTyped(event.currentTarget.value)}
      />
      ${found?.other_edition && typed.trim() && side !== "hero" &&
      html`<${Check} label=${t("Search the other edition too")} checked=${visitors} onChange=${() => setVisitors(!visitors)} />`}
      ${offered.map(
        ({ id, name, hp, ac, initiative }) =>
          html`<button key=${id} type="button" class="monster" onClick=${() => spawn(id)}>
            <b>${name}</b> <small class="muted">${t("{hp} hp", { hp })}${ac !== null && ` · ${t("AC")} ${ac}`} · ${signed(initiative)}${found?.packs[id] && ` · ${found.packs[id]}`}</small>
          </button>`,
      )}
      <div class="row">
        <${NumberField} label=${t("Hit points")} name="max_hp" min=${1} required />
        <${NumberField} label=${term("armour", view.table.armour)} name="ac" min=${-999} />
        <${Place} name="addInitiative" ...${props}><${NumberField} label=${t("Initiative")} name="initiative" min=${-999} placeholder=${t("roll")} /><//>
      </div>
      <${Place} name="addNumbers" ...${props} side=${side} />
      <details>
        <summary>${t("False name, bonus, notes")}</summary>
        <div class="stack">
          <div class="row">
            <${Field} label=${t("False name")} name="alias" maxlength="60" />
            <${Place} name="bonus"><${NumberField} label=${t("Initiative bonus")} name="bonus" min=${-999} placeholder="0" /><//>
          </div>
          <label class="field"><span>${t("Your notes")}</span><textarea name="notes" rows="2" maxlength="4000"></textarea></label>
        </div>
      </details>
      <button class="solid primary">${count > 1 ? t("Add {count} of them", { count }) : t("Add {side}", { side: t(side) })}</button>
      <p class="muted" role="status">${names.length > 0 && t("Added {names}.", { names: names.join(", ") })}</p>
      ${found?.known === 0 &&
      html`<small class="muted">${t("To search for monsters here, upload a pack under Packs.")}</small>`}
      ${found?.problems.map((problem) => html`<small class="warning">${t("A pack was left out. {problem}", { problem })}</small>`)}
    <//></div>
    <${Place} name="addMore" ...${props} />
  </div>`;
}
