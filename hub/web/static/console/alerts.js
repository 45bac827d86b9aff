// What needs the GM's eye on any tab: a hit marked twice, or a player asking for their seat.
import { Place } from "../lib/addons.js";
import { recall, remember } from "../lib/keys.js";
import { html, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { takenBack } from "../parts/log.js";

/** @import { ConsoleProps } from "./types.js" */

const RECENT_LINES = 12;

/** @param {ConsoleProps} props */
export function Alerts(props) {
  const { view, send, seat } = props;
  const [kept, setKept] = useState(() => /** @type {unknown[]} */ (recall(`kept.${seat.table}`) ?? []));
  /** @param {unknown} entry */
  function keep(entry) {
    const entries = [...kept, entry].slice(-RECENT_LINES);
    remember(`kept.${seat.table}`, entries);
    setKept(entries);
  }
  const struck = takenBack(view.log);
  const twin = view.log
    .slice(-RECENT_LINES)
    .filter(({ twin, entry }) => twin && !struck.has(entry) && !kept.includes(entry))
    .pop();
  const asking = Object.entries(view.players).filter(([, { asks_for }]) => asks_for);
  return html`<div class="alerts" role="status">
    ${twin &&
    html`<div class="alert">
      <span class="grow"><b>${t("Marked twice?")}</b> ${twin.text}.</span>
      <button class="primary" onClick=${() => send({ type: "undo", entry: twin.entry })}>${t("Take back")}</button>
      <button onClick=${() => keep(twin.entry)}>${t("Keep")}</button>
    </div>`}
    ${asking.map(([player, { name, asks_for }]) => {
      const answer = (/** @type {boolean} */ grant) => () => send({ type: "player.answer", player, grant });
      const held = Object.values(view.creatures).filter((creature) => creature.player === asks_for);
      const heroes = held.length ? ` (${held.map((creature) => creature.name).join(", ")})` : "";
      return html`<div class="alert" key=${player}>
        <span class="grow">${t("{name} is on a new phone and asks for {other}’s seat{heroes}.", { name, other: view.players[asks_for ?? ""].name, heroes })}</span>
        <button class="primary" onClick=${answer(true)}>${t("Give seat")}</button>
        <button onClick=${answer(false)}>${t("No")}</button>
      </div>`;
    })}
    <${Place} name="alerts" ...${props} />
  </div>`;
}
