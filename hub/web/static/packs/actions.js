// A fifth-edition monster's actions, traits and multiattack, in the editor.
import { html, useRef } from "../lib/ui.js";
import { N, t } from "../lib/words.js";
import { append, at, Dice, each, Fold, Group, named, Remove, Select, Several, Switch, Text, Whole } from "./controls.js";
import { ABILITIES, DAMAGE_TYPES } from "./terms.js";

/** @import { Lists, Named, Spot } from "./types.js" */

const REACHES = { melee: N("Melee"), ranged: N("Ranged"), either: N("Either") };
const RESTS = { long: N("Long rest"), short: N("Short rest"), turn: N("Its next turn starts") };
const TURNS = {
  source_start: N("Its next turn starts"), source_end: N("Its next turn ends"),
  target_start: N("The target’s next turn starts"), target_end: N("The target’s next turn ends"),
};

/** @param {{ spot: Spot, add: string }} props */
function Damage({ spot, add }) {
  return html`${each(spot).map(
      (part) =>
        html`<div class="row ends">
          <${Dice} label=${t("Damage")} spot=${at(part, "dice")} required />
          <${Select} label=${t("Damage type")} spot=${at(part, "type")} among=${named(DAMAGE_TYPES)} none=${t("None")} />
          <${Remove} name=${part.value.dice} spot=${part} />
        </div>`,
    )}
    <button type="button" class="small" onClick=${() => append(spot, { dice: "" })}>${add}</button>`;
}

/** The conditions of a failed save, which all end the same way. @param {{ spot: Spot, lists: Lists }} props */
function Failure({ spot, lists }) {
  /** @param {string} field @returns {Spot} */
  const shared = (field) => ({
    value: spot.value[0][field],
    set: (value) => spot.set(spot.value.map((/** @type {object} */ caused) => ({ ...caused, [field]: value }))),
  });
  return html`<${Several} label=${t("Conditions on a failure")} spot=${spot} among=${lists.conditions} field="condition" />
    ${spot.value?.length > 0 &&
    html`<div class="fields wide">
        <${Whole} label=${t("For rounds")} spot=${shared("rounds")} min=${1} max=${999} />
        <${Select} label=${t("Or until")} spot=${shared("until")} among=${named(TURNS)} none=${t("Removed")} />
      </div>
      <${Switch} label=${t("Saves again at each turn’s end")} spot=${shared("save_ends")} />`}`;
}

/** @param {{ spot: Spot, lists: Lists, legendary: boolean, fresh: boolean, onRemove: () => void }} props */
function Action({ spot, lists, legendary, fresh, onRemove }) {
  const [save, limit] = [at(spot, "save"), at(spot, "limit")];
  /** @type {Spot} */
  const saved = { value: save.value?.ability, set: (ability) => save.set(ability && { ...save.value, ability }) };
  return html`<${Fold} title=${spot.value.name || t("Unnamed")} open=${fresh}>
    <${Text} label=${t("Its name")} spot=${at(spot, "name")} maxlength="60" required />
    <${Text} label=${t("Reminder")} spot=${at(spot, "text")} maxlength="240" />
    ${spot.value.description &&
    html`<label class="field"><span>${t("Its text")}</span><textarea rows="4" maxlength="12000" value=${spot.value.description} onChange=${(/** @type {{ currentTarget: HTMLTextAreaElement }} */ event) => at(spot, "description").set(event.currentTarget.value || undefined)}></textarea></label>`}
    ${spot.value.by_hand && html`<${Text} label=${t("Left for the table")} spot=${at(spot, "by_hand")} maxlength="240" />`}
    <div class="fields wide">
      <${Whole} label=${t("Attack bonus")} spot=${at(spot, "attack")} min=${-99} />
      <${Select} label=${t("Saving throw")} spot=${saved} among=${named(ABILITIES)} none=${t("None")} />
    </div>
    ${spot.value.attack !== undefined &&
    html`<${Select} label=${t("Reach")} spot=${at(spot, "reach")} among=${named(REACHES)} />
      <${Damage} spot=${at(spot, "damage")} add=${t("Add damage on a hit")} />
      <${Several} label=${t("Conditions on a hit")} spot=${at(spot, "conditions")} among=${lists.conditions} field="condition" />`}
    ${save.value &&
    html`<${Whole} label=${t("Save DC")} spot=${at(save, "dc")} min=${1} max=${40} required />
      <${Damage} spot=${at(save, "damage")} add=${t("Add damage on a failure")} />
      <${Switch} label=${t("Half damage on a success")} spot=${at(save, "half")} />
      <${Failure} spot=${at(save, "conditions")} lists=${lists} />
      <${Switch} label=${t("Can catch several creatures")} spot=${at(spot, "area")} />`}
    <div class="fields wide">
      <${Whole} label=${t("Recharges on")} spot=${at(limit, "recharge")} min=${2} max=${6} />
      <${Whole} label=${t("Or uses")} spot=${at(limit, "uses")} min=${1} />
      ${limit.value && !limit.value.recharge && html`<${Select} label=${t("Back after")} spot=${at(limit, "rest")} among=${named(RESTS)} />`}
      ${legendary && html`<${Whole} label=${t("Cost")} spot=${at(spot, "cost")} min=${1} max=${9} placeholder="1" />`}
    </div>
    <button type="button" class="small danger" onClick=${onRemove}>${t("Remove {name}", { name: spot.value.name })}</button>
  <//>`;
}

/** One of a monster's lists. @param {{ monster: Spot, list: string, add: string, lists: Lists }} props */
export function Actions({ monster, list, add, lists }) {
  const newest = useRef("");
  function addOne() {
    newest.current = `${list}-${Date.now().toString(36)}`;
    append(at(monster, list), { id: newest.current, name: "" });
  }
  /** Its strikes in a multiattack go with it. @param {string} id */
  function remove(id) {
    const routines = (monster.value.multiattack ?? []).map((/** @type {{ action: string }[]} */ routine) => routine.filter(({ action }) => action !== id));
    monster.set({ ...monster.value, multiattack: routines, [list]: monster.value[list].filter((/** @type {Named} */ action) => action.id !== id) });
  }
  return html`${each(at(monster, list)).map((spot) => {
      const { id } = spot.value;
      return html`<${Action} key=${id} spot=${spot} lists=${lists} legendary=${list === "legendary"} fresh=${id === newest.current} onRemove=${() => remove(id)} />`;
    })}
    <button type="button" onClick=${addOne}>${add}</button>`;
}

/** @param {{ monster: Spot }} props */
export function Multiattack({ monster }) {
  const routines = at(monster, "multiattack");
  /** How often a routine has an action. @param {Spot} routine @param {string} id @returns {Spot} */
  function times(routine, id) {
    const place = routine.value.findIndex((/** @type {{ action: string }} */ strike) => strike.action === id);
    const set = (/** @type {number | undefined} */ count) =>
      place < 0 ? count && append(routine, { action: id, count }) : at(routine, place).set(count ? { action: id, count } : undefined);
    return { value: place < 0 ? undefined : (routine.value[place].count ?? 1), set };
  }
  return html`${each(routines).map(
      (routine, place) =>
        html`<${Group} key=${place} title=${place ? t("Or else, how many of each") : t("How many of each")}>
          ${monster.value.actions?.map((/** @type {Named} */ { id, name }) => html`<${Whole} key=${id} label=${name || t("Unnamed")} spot=${times(routine, id)} max=${20} />`)}
        <//>`,
    )}
    <button type="button" disabled=${!monster.value.actions?.length} onClick=${() => append(routines, [])}>${t("Add a routine")}</button>`;
}
