// Ways to list a view's creatures. Nothing here works out a number of the game.

/** @import { Creature, View } from "./types.js" */

const SIDES = ["hero", "ally", "foe"];
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** @param {View} view @param {string | null | undefined} id @returns {Creature | null} */
export const creatureIn = (view, id) => (id && view.creatures[id]?.name ? { ...view.creatures[id], id } : null);

/** Heroes, allies, then foes, each by name. @param {View} view @returns {Creature[]} */
export const everyone = (view) =>
  Object.entries(view.creatures)
    .map(([id, creature]) => ({ ...creature, id }))
    .sort((a, b) => SIDES.indexOf(a.side) - SIDES.indexOf(b.side) || byName(a.name, b.name));

/**
 * The order, a row for each turn that a creature has, with its slot's initiative. A lair has none.
 * @param {View} view @returns {(Creature & { row: string, acting: boolean, done: boolean })[]}
 */
export const inOrder = ({ fight, creatures }) =>
  (fight?.slots ?? []).flatMap((slot) =>
    slot.creatures.map((id) => {
      const initiative = slot.initiative ?? creatures[id].initiative;
      const done = slot.id === fight?.slot && fight.done.includes(id);
      return { ...creatures[id], id, initiative, row: `${slot.id} ${id}`, acting: slot.id === fight?.slot && !done, done };
    }),
  );

/** Those whose turn it is: one creature, a whole side, or nobody. @param {View} view @returns {string[]} */
export const actingIn = ({ fight }) => fight?.slots.find(({ id }) => id === fight.slot)?.creatures ?? [];

/** Those of them who have not ended their part of it. @param {View} view */
export const stillActing = (view) => actingIn(view).filter((id) => !view.fight?.done.includes(id));

/** A player's own, the living first. @param {View} view */
export const ownIn = (view) =>
  everyone(view)
    .filter(({ player }) => player === view.you.player)
    .sort((a, b) => Number(a.status === "dead") - Number(b.status === "dead"));

/** With a real minus sign. @param {number} amount */
export const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);
