// The homebrew monster editor. What it has no control for stays as it was in the monster that it started from.
import { call } from "../lib/api.js";
import { mayDiscard, Restored, useDraft } from "../lib/drafts.js";
import { useOnce } from "../lib/forms.js";
import { complain } from "../lib/notices.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { N, t, term } from "../lib/words.js";
import { Actions, Multiattack } from "./actions.js";
import { Adder, append, at, Dice, each, Fold, Group, named, nameOf, Remove, Select, Several, Switch, Text, Whole } from "./controls.js";
import { OldSchoolFields } from "./old_school.js";
import { ABILITIES, CHALLENGES, DAMAGE_TYPES, SENSES, SIZES, SPEEDS } from "./terms.js";

/** @import { Seat } from "../lib/types.js" */
/** @import { Editing, Lists, Named, Spot } from "./types.js" */

const DEFENCES = { resist: N("Resists"), immune: N("Immune to"), vulnerable: N("Vulnerable to") };
const AGAINST = { nonmagical: N("Nonmagical attacks"), spells: N("Spells"), other: N("The GM decides") };
const METALS = { silvered: N("Silvered"), adamantine: N("Adamantine") };
const SPELL_LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

/** @param {string} kind @param {Named[]} entries */
const worded = (kind, entries) => entries.map(({ id, name }) => ({ id, name: term(kind, name) }));

/** A number for each label. @param {{ title: string, spot: Spot, labels: Record<string, string> } & Record<string, unknown>} props */
const Numbers = ({ title, spot, labels, ...limits }) =>
  html`<${Group} title=${title}>${named(labels).map(({ id, name }) => html`<${Whole} label=${name} spot=${at(spot, id)} ...${limits} />`)}<//>`;

/** @param {{ monster: Spot, lists: Lists }} props */
function Defences({ monster, lists }) {
  const [types, sometimes] = [named(DAMAGE_TYPES), at(monster, "defences")];
  return html`${named(DEFENCES).map(({ id, name }) => html`<${Several} label=${name} spot=${at(monster, id)} among=${types} />`)}
    ${each(sometimes).map(
      (defence) =>
        html`<div class="card stack">
          <div class="row ends">
            <${Select} label=${t("Sometimes")} spot=${at(defence, "kind")} among=${named(DEFENCES)} />
            <${Remove} name=${t("this defence")} spot=${defence} />
          </div>
          <${Several} label=${t("Damage types")} spot=${at(defence, "types")} among=${types} />
          <${Select} label=${t("Only against")} spot=${at(defence, "against")} among=${named(AGAINST)} />
          <${Select} label=${t("Unless the weapon is")} spot=${at(defence, "unless")} among=${named(METALS)} none=${t("No exception")} />
        </div>`,
    )}
    <button type="button" onClick=${() => append(sometimes, { kind: "resist", types: ["bludgeoning", "piercing", "slashing"] })}>${t("Add a defence against mundane weapons")}</button>
    <${Several} label=${t("Immune to conditions")} spot=${at(monster, "condition_immunities")} among=${lists.conditions} />
    <${Switch} label=${t("Advantage on saves against spells")} spot=${at(monster, "magic_resistance")} />
    <${Switch} label=${t("Its attacks are magical")} spot=${at(monster, "magic_weapons")} />
    <${Whole} label=${t("Hit points regained each turn")} spot=${at(monster, "regeneration")} />`;
}

/** @param {{ spot: Spot, lists: Lists, onAdd: (spell: string) => void }} props */
function Casting({ spot, lists, onAdd }) {
  const spells = each(at(spot, "spells"));
  return html`<div class="fields">
      <${Whole} label=${t("Save DC")} spot=${at(spot, "dc")} min=${1} max=${40} />
      <${Whole} label=${t("To hit")} spot=${at(spot, "attack")} min=${-99} />
      <${Whole} label=${t("Caster level")} spot=${at(spot, "level")} min=${1} max=${20} />
    </div>
    <${Group} title=${t("Slots")}>${SPELL_LEVELS.map((level) => html`<${Whole} label=${t("Level {level}", { level })} spot=${at(at(spot, "slots"), level)} />`)}<//>
    ${spells.map((spell) => {
      const name = nameOf(lists.spells, spell.value.spell);
      return html`<div key=${spell.value.spell} role="group" aria-label=${name}>
        <b>${name}</b>
        <div class="row ends">
          <${Switch} label=${t("At will")} spot=${at(spell, "at_will")} />
          <${Whole} label=${t("Or times a day")} spot=${at(spell, "per_day")} min=${1} />
          <${Remove} name=${name} spot=${spell} />
        </div>
      </div>`;
    })}
    <${Adder} label=${t("Spells")} among=${lists.spells} taken=${spells.map(({ value }) => value.spell)} onAdd=${onAdd} />`;
}

/** @param {{ monster: Spot, seat: Seat }} props */
function FifthFields({ monster, seat }) {
  const [lists, setLists] = useState(/** @type {Lists} */ ({ skills: [], conditions: [], spells: [] }));
  const latest = useRef(monster);
  latest.current = monster;
  const fetchPart = (/** @type {string} */ path) => call("GET", `/api/tables/${seat.table}/packs/fifth.${path}`, seat.key);
  useEffect(() => {
    Promise.all(Object.keys(lists).map(fetchPart)).then(([skills, conditions, spells]) => setLists({ skills: worded("skill", skills), conditions: worded("condition", conditions), spells }), complain);
  }, []);
  const addSpell = (/** @type {string} */ spell) =>
    fetchPart(`spells/${encodeURIComponent(spell)}`).then(({ level }) => append(at(at(latest.current, "casting"), "spells"), { spell, level }), complain);
  const skills = at(monster, "skills");
  const [skillIds, setSkillIds] = useState(Object.keys(skills.value ?? {}));
  /** @type {Spot} The experience follows a new challenge. */
  const challenge = { value: monster.value.challenge, set: (picked) => monster.set({ ...monster.value, challenge: Number(picked), xp: undefined }) };
  const list = (/** @type {string} */ name, /** @type {string} */ add) => html`<${Actions} monster=${monster} list=${name} add=${add} lists=${lists} />`;

  return html`<div class="fields">
      <${Select} label=${t("Challenge")} spot=${challenge} among=${CHALLENGES} />
      <${Select} label=${t("Size")} spot=${at(monster, "size")} among=${named(SIZES)} />
      <${Text} label=${t("Type")} spot=${at(monster, "type")} maxlength="240" />
    </div>
    <${Numbers} title=${t("Ability scores")} spot=${at(monster, "abilities")} labels=${ABILITIES} min=${1} max=${30} placeholder="10" />
    <${Fold} title=${t("Actions")} open>${list("actions", t("Add an action"))}<//>
    <${Fold} title=${t("Multiattack")}><${Multiattack} monster=${monster} /><//>
    <${Fold} title=${t("Bonus actions")}>${list("bonus_actions", t("Add a bonus action"))}<//>
    <${Fold} title=${t("Traits and reactions")}>${list("traits", t("Add a trait"))} ${list("reactions", t("Add a reaction"))}<//>
    <${Fold} title=${t("Saves and skills")}>
      <${Numbers} title=${t("Save bonuses, where more than the ability gives")} spot=${at(monster, "saves")} labels=${ABILITIES} min=${-99} />
      <div class="fields wide">${skillIds.map((id) => html`<${Whole} key=${id} label=${nameOf(lists.skills, id)} spot=${at(skills, id)} min=${-99} />`)}</div>
      <${Adder} label=${t("Skills")} among=${lists.skills} taken=${skillIds} onAdd=${(/** @type {string} */ id) => setSkillIds([...skillIds, id])} />
    <//>
    <${Fold} title=${t("Defences")}><${Defences} monster=${monster} lists=${lists} /><//>
    <${Fold} title=${t("Spellcasting")}><${Casting} spot=${at(monster, "casting")} lists=${lists} onAdd=${addSpell} /><//>
    <${Fold} title=${t("Legendary and lair")}>
      <div class="fields wide">
        <${Whole} label=${t("Actions a round")} spot=${at(monster, "legendary_actions")} placeholder="3" />
        <${Whole} label=${t("Resistances a day")} spot=${at(monster, "legendary_resistance")} />
      </div>
      ${list("legendary", t("Add a legendary action"))}
      <${Switch} label=${t("It has a lair")} spot=${at(monster, "lair")} />
      ${monster.value.lair && list("lair_actions", t("Add a lair action"))}
    <//>
    <${Fold} title=${t("Speed, senses and the rest")}>
      <${Numbers} title=${t("Speed in feet")} spot=${at(monster, "speed")} labels=${SPEEDS} max=${9999} />
      <${Numbers} title=${t("Senses in feet")} spot=${at(monster, "senses")} labels=${SENSES} max=${9999} />
      <div class="fields wide">
        <${Whole} label=${t("Passive Perception")} spot=${at(monster, "passive_perception")} />
        <${Dice} label=${t("Hit dice")} spot=${at(monster, "hit_dice")} />
      </div>
      <${Text} label=${t("Languages")} spot=${at(monster, "languages")} maxlength="240" />
    <//>`;
}

/** @param {Editing & { seat: Seat, ownerKey?: string, onDone: (saved?: Named) => void }} props */
export function MonsterEditor({ seat, ownerKey, kind, start, own, onSave, onDone }) {
  const draft = useDraft(`monster ${kind} ${start.id}`, start);
  const { value, set } = draft;
  const [refusal, setRefusal] = useState("");
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => heading.current?.focus(), []);
  const monster = { value: value ?? {}, set };
  const [fifth, bx, data] = ["fifth", "bx", "data"].map((family) => kind.startsWith(family));

  const store = useOnce(async (/** @type {boolean} */ replacing) => {
    const multiattack = value.multiattack?.filter((/** @type {unknown[]} */ routine) => routine.length);
    const body = { ...value, multiattack, id: replacing ? start.id : undefined };
    const saving = onSave ? onSave(body).then(() => undefined) : call("POST", `/api/homebrew/${kind}`, ownerKey, body);
    await saving.then((saved) => (draft.discard(), onDone(saved)), (error) => setRefusal(error.message));
  });
  /** @param {SubmitEvent} event */
  function onSubmit(event) {
    event.preventDefault();
    store(event.submitter?.getAttribute("value") === "replace");
  }
  /** A browser cannot point at a field that is folded away. @param {Event} event */
  function unfold({ target }) {
    for (let fold = /** @type {Element} */ (target).closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  }
  const cancel = () => mayDiscard(heading.current?.closest("form") ?? null) && onDone();

  return html`<form key=${draft.restored} class="stack" autocomplete="off" onSubmit=${onSubmit} onInvalidCapture=${unfold}>
    <div class="row">
      <h2 class="grow" ref=${heading} tabindex="-1">${own ? start.name : start.id ? t("From {name}", { name: start.name }) : t("New monster")}</h2>
      <button type="button" class="quiet" onClick=${cancel}>${t("Cancel")}</button>
    </div>
    <${Restored} draft=${draft} />
    <${Text} label=${t("Monster’s name")} spot=${at(monster, "name")} maxlength="60" required />
    <div class="fields">
      <${Whole} label=${t("Hit points")} spot=${at(monster, "hp")} min=${1} max=${9999} required />
      <${Whole} label=${data ? t("Armour") : t("Armour class")} spot=${at(monster, "ac")} min=${-99} />
      <${Whole} label=${t("Initiative")} spot=${at(monster, "initiative")} min=${-99} placeholder=${fifth ? t("DEX") : "0"} />
    </div>
    ${fifth && html`<${FifthFields} monster=${monster} seat=${seat} />`}
    ${(bx || data) && html`<${OldSchoolFields} monster=${monster} bx=${bx} />`}
    <div class="saving stack">
      ${refusal && html`<p class="warning" role="alert">${refusal}</p>`}
      <div class="row even">
        <button class="solid primary" value=${own ? "replace" : "new"}>${start.id && !own ? t("Save as new") : t("Save")}</button>
        ${start.id && !onSave && html`<button value=${own ? "new" : "replace"}>${own ? t("Save a copy") : t("Replace original")}</button>`}
      </div>
    </div>
  </form>`;
}
