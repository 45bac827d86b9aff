// The referee's delve view. The usual actions stay under the thumb, beneath what the last one found.
import { useOnce } from "../../lib/forms.js";
import { html, useEffect, useRef } from "../../lib/ui.js";
import { t } from "../../lib/words.js";
import { Armour, HitPoints, Name } from "../../parts/vitals.js";
import { partyIn } from "./choices.js";
import { Clock } from "./clock.js";
import { EncounterCard } from "./encounter.js";
import { Location, WaysOn } from "./ways.js";

/** @import { ConsoleProps } from "../../console/types.js" */
/** @import { Delving } from "./types.js" */

/** @param {ConsoleProps} props */
function MarchingOrder({ view, send, open }) {
  const party = partyIn(view);
  /** @param {number} place */
  function forward(place) {
    const order = party.map(({ id }) => id);
    order.splice(place - 1, 0, ...order.splice(place, 1));
    send({ type: "delve.edit", order });
  }
  return html`<h3>${view.delve ? t("Marching order") : t("The party")}</h3>
    <ol class="bx-party">
      ${party.map(
        (member, place) =>
          html`<li key=${member.id} class="row">
            <button class="grow bx-member" onClick=${() => open("bx.sheet", member.id)}>
              <span class="row"><${Name} name=${member.name} /><${HitPoints} creature=${member} /></span>
              <small class="row muted">
                <span class="grow clip">${member.sheet.title}</span>
                <span>${t("{speed} ft", { speed: member.sheet.speed })}</span><${Armour} creature=${member} />
              </small>
            </button>
            <button class="small" aria-label=${t("Loot for {name}", { name: member.name })} onClick=${() => open("bx.carry", member.id)}>${t("Loot")}</button>
            ${view.delve &&
            html`<button class="square" disabled=${!place} aria-label=${t("Move {name} forward", { name: member.name })} onClick=${() => forward(place)}>↑</button>`}
          </li>`,
      )}
    </ol>`;
}

/** @param {ConsoleProps} consoleProps */
function InTown(consoleProps) {
  const { view, send, open, onTab } = consoleProps;
  return html`<div class="stack">
    <p class="muted">${t("Start the delve, set the marching order, and light a torch. The hub keeps the time, the light and the weight.")}</p>
    ${!view.module && html`<button class="primary" onClick=${() => onTab("Module")}>${t("Bring an adventure")}</button>`}
    <button class="solid primary bx-wide" onClick=${() => send({ type: "delve.start" })}>${t("Enter the dungeon")}</button>
    <${MarchingOrder} ...${consoleProps} />
    <div class="actions">
      <button onClick=${() => open("bx.create")}>${t("Make a character")}</button>
      <button onClick=${() => open("xp.award")}>${t("Experience: {xp}", { xp: view.bx?.haul?.total })}</button>
      <button onClick=${() => send({ type: "camp" })}>${t("Sleep a night")}</button>
      <button onClick=${() => send({ type: "camp", days: 1 })}>${t("Rest a day")}</button>
    </div>
  </div>`;
}

/** @param {Delving} props */
function Pad(props) {
  const { delve, view, send, open } = props;
  const act = useOnce((/** @type {string} */ action) => send({ type: "delve.act", action }));
  const held = !!(delve.encounter || view.fight);
  return html`<div class="bx-pad">
    <div class="bx-news" role="status" tabindex="0" aria-label=${t("What happened")}>
      <b class="bx-delta block">${delve.delta}</b>
      ${delve.findings?.map((text) => html`<p class="bx-secret">${text}</p>`)}
    </div>
    <${WaysOn} ...${props} />
    <div class="row even bx-tight">
      <button onClick=${() => open("bx.more")}>${t("Other")}</button>
      <button class=${delve.dark ? "primary" : ""} onClick=${() => open("bx.light")}>${t("Light")}</button>
      <button class=${delve.must_rest ? "primary" : ""} disabled=${held} onClick=${() => act("rest")}>${t("Rest")}</button>
      <button disabled=${held} onClick=${() => act("search")}>${t("Search")}</button>
      <button class="solid primary bx-wide" disabled=${held} onClick=${() => act("move")}>${t("Move##the party walks on")}</button>
    </div>
  </div>`;
}

/** @param {ConsoleProps} consoleProps */
export function DelvePanel(consoleProps) {
  const { view, open } = consoleProps;
  const { delve } = view;
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => void top.current?.closest(".pane")?.scrollTo(0, 0), [delve?.location, !!delve?.encounter]);
  if (!delve) return html`<${InTown} ...${consoleProps} />`;
  const live = { ...consoleProps, delve };
  const order = html`<${MarchingOrder} ...${consoleProps} />`;
  const setOut = delve.turn === 1 && !delve.location;
  return html`<div class="stack bx-delve" ref=${top}>
    <section class="card row bx-top" aria-label=${t("Time and light")}>
      <${Clock} view=${view} delve=${delve} />
      <button class="quiet square" aria-label=${t("Correct the clocks")} onClick=${() => open("bx.clocks")}>✎</button>
    </section>
    ${delve.encounter && html`<${EncounterCard} ...${live} encounter=${delve.encounter} />`}
    ${setOut && order}
    <${Location} ...${live} />
    ${!setOut && order}
    <${Pad} ...${live} />
  </div>`;
}
