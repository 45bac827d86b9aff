// Picking among the party.
import { everyone } from "../lib/creatures.js";
import { html, useState } from "../lib/ui.js";

/** @import { Creature, View } from "../lib/types.js" */

/** Those who can be handed something, the absent last. @param {View} view */
export const carriers = (view) =>
  everyone(view)
    .filter(({ carries }) => carries)
    .sort((a, b) => Number(!!a.away) - Number(!!b.away));

/** Those whom this screen takes things for. @param {View} view */
export const takers = (view) => carriers(view).filter(({ belongings, status }) => belongings && status !== "dead");

/** A list, and a way to put something in or take it out. @template Key @param {Key[]} first @returns {[Key[], (key: Key) => void]} */
export function usePicked(first) {
  const [picked, setPicked] = useState(first);
  return [picked, (key) => setPicked((now) => (now.includes(key) ? now.filter((other) => other !== key) : [...now, key]))];
}

/** @param {{ label: string, among: Creature[], picked: string[], onPick: (id: string) => void }} props */
export const Sharers = ({ label, among, picked, onPick }) =>
  html`<h3>${label}</h3>
    <div class="chips" role="group" aria-label=${label}>
      ${among.map(({ id, name }) => html`<button key=${id} type="button" class="clip" aria-pressed=${picked.includes(id)} onClick=${() => onPick(id)}>${name}</button>`)}
    </div>`;
