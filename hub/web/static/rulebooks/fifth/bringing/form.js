// Copy my sheet: a character typed in by names and final numbers. Only a name and a class are needed.
import { call } from "../../../lib/api.js";
import { keepDraft, recallDraft, RestoredNote } from "../../../lib/drafts.js";
import { useOnce } from "../../../lib/forms.js";
import { html, useEffect, useMemo, useRef, useState } from "../../../lib/ui.js";
import { t, term } from "../../../lib/words.js";
import { ABILITIES, toggled } from "../combat/choices.js";
import { EntryName, inner, isAmong, Prose, Text, Whole, Words } from "./fields.js";
import { Attacks, Classes, Features, Gear, Spells } from "./lists.js";

/** @import { Seat } from "../../../lib/types.js" */
/** @import { Editing } from "./fields.js" */

export const BLANK = { name: "", classes: [{ level: 1 }] };

/** As the hub takes it: with nothing blank, and none of the form's own marks. @param {any} value @returns {any} */
export function tidied(value) {
  if (Array.isArray(value)) return value.map(tidied).filter((each) => each !== undefined);
  if (typeof value === "string") return value.trim() || undefined;
  if (typeof value !== "object" || !value) return value ?? undefined;
  const members = Object.entries(value).map(([name, member]) => [name, name.startsWith("_") ? undefined : tidied(member)]);
  return members.some(([, member]) => member !== undefined) ? Object.fromEntries(members) : undefined;
}

/** The sheet in the form. What is typed outlives a reload, and a dialog that is closed. @param {string | null} name */
export function useKeptSheet(name) {
  const keptAs = name && `fifth.copy.${name}`;
  const [sheet, show] = useState(() => (keptAs && recallDraft(keptAs)) || null);
  // A field may give up its text in the same moment as the form is sent.
  const live = useRef({ sheet, restored: !!sheet }).current;
  const start = (/** @type {any} */ value) => show((live.sheet = value));
  return {
    get sheet() {
      return live.sheet;
    },
    restored: live.restored,
    start,
    set: (/** @type {any} */ value) => (start(value), keptAs && keepDraft(keptAs, value)),
    forget: () => ((live.restored = false), keptAs && keepDraft(keptAs, null)),
  };
}

/** A tap makes a skill proficient, the next makes it expertise, and the third clears it. @param {Editing & { skills: string[] }} props */
const Skills = ({ of, set, skills }) =>
  html`<div class="chips skills">
    ${skills.map((name) => {
      const [trained, expert] = [of.skills, of.expertise].map((list) => isAmong(list, name));
      const without = (/** @type {string[]} */ list = []) => list.filter((each) => !isAmong([name], each));
      const next = { skills: [...without(of.skills), ...(expert ? [] : [name])], expertise: [...without(of.expertise), ...(trained && !expert ? [name] : [])] };
      return html`<button type="button" class="small" aria-pressed=${trained || expert} onClick=${() => set({ ...of, ...next })}>${term("skill", name)}${expert && " ×2"}</button>`;
    })}
  </div>`;

/** @param {{ seat: Seat, kept: ReturnType<typeof useKeptSheet>, withGear: boolean, onCheck: () => Promise<unknown>, onDiscard: () => void }} props */
export function SheetForm({ seat, kept, withGear, onCheck, onDiscard }) {
  const [names, setNames] = useState(/** @type {Record<string, string[]>} */ ({}));
  useEffect(() => {
    const [lists, items] = ["names", "items"].map((what) => call("GET", `/api/tables/${seat.table}/catalog/${what}`, seat.key));
    Promise.all([lists, items]).then(([most, gear]) => setNames({ ...most, items: gear }), () => {}); // they only save typing
  }, []);
  const check = useOnce(onCheck);
  const sheet = { of: kept.sheet, set: kept.set };
  const saves = kept.sheet.saves ?? [];
  const totals = inner(sheet, "totals");
  /** @param {string} title @param {unknown[] | undefined} rows @param {unknown} content */
  const part = (title, rows, content) =>
    html`<details><summary>${title} ${!!rows?.length && html`<span class="tag">${rows.length}</span>`}</summary><div class="stack">${content}</div></details>`;
  /** A browser cannot point at a field that is folded away. @param {Event} event */
  const unfold = ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", "");

  return html`<form class="wizard bringing" autocomplete="off" onInvalidCapture=${unfold} onSubmit=${(/** @type {Event} */ event) => (event.preventDefault(), check())}>
    <div class="pane stack">
      ${kept.restored && html`<${RestoredNote} onDiscard=${onDiscard} />`}
      <${Text} ...${sheet} name="name" label=${t("Character’s name")} required />
      <${Classes} ...${sheet} names=${names} />
      <div class="row">
        <${EntryName} ...${inner(sheet, "species")} label=${t("Species")} list="names-species" />
        <${EntryName} ...${inner(sheet, "background")} label=${t("Background")} list="names-backgrounds" />
      </div>
      <h3>${t("Final numbers, as on the sheet")}</h3>
      <div class="boxes six">
        ${Object.entries(ABILITIES).map(([id, short]) => html`<${Whole} ...${inner(sheet, "abilities")} name=${id} label=${t(short)} min=${1} max="30" placeholder="10" />`)}
      </div>
      <div class="row ends">
        <${Whole} ...${sheet} name="max_hp" label=${t("Hit points")} min=${1} max="9999" />
        <${Whole} ...${sheet} name="ac" label=${t("Armour class")} max="99" />
        <${Whole} ...${sheet} name="speed" label=${t("Speed")} max="999" />
      </div>
      <div>
        ${part(t("Skills"), kept.sheet.skills, html`<small class="muted">${t("Tap once for proficiency, and twice for expertise.")}</small><${Skills} ...${sheet} skills=${names.skills ?? []} />`)}
        ${part(t("Attacks"), kept.sheet.attacks, html`<${Attacks} ...${sheet} names=${names} />`)}
        ${part(t("Spells and slots"), kept.sheet.spells, html`<${Spells} ...${sheet} names=${names} />`)}
        ${part(t("Features and counters"), kept.sheet.features, html`<${Features} ...${sheet} names=${names} />`)}
        ${withGear && part(t("Gear and coins"), kept.sheet.items, html`<${Gear} ...${sheet} names=${names} />`)}
        ${part(
          t("More"),
          [],
          html`<small class="muted">${t("Saving throws that the first class does not give")}</small>
            <div class="boxes six">
              ${Object.entries(ABILITIES).map(
                ([id, short]) => html`<button type="button" class="small" aria-pressed=${saves.includes(id)} onClick=${() => kept.set({ ...kept.sheet, saves: toggled(saves, id) })}>${t(short)}</button>`,
              )}
            </div>
            <div class="row ends">
              <${Whole} ...${totals} name="initiative" label=${t("Initiative")} min=${-99} max="99" />
              <${Whole} ...${totals} name="spell_dc" label=${t("Spell save DC")} max="99" />
              <${Whole} ...${totals} name="spell_attack" label=${t("Spell attack")} min=${-99} max="99" />
            </div>
            <div class="row ends">
              <${Whole} ...${sheet} name="darkvision" label=${t("Darkvision")} max="999" />
              <${Whole} ...${sheet} name="experience" label=${t("Experience")} max="9999999" />
            </div>
            <${Words} ...${sheet} name="languages" label=${t("Languages")} />
            <${Words} ...${sheet} name="training" label=${t("Tools, weapons and armour")} />
            <${Prose} ...${sheet} name="notes" label=${t("Notes")} />`,
        )}
      </div>
      <${Suggestions} names=${names} />
    </div>
    <footer class="thumb"><button class="solid primary grow">${t("Check the sheet")}</button></footer>
  </form>`;
}

/** Thousands of options, so they are not drawn again at each letter. @param {{ names: Record<string, string[]> }} props */
const Suggestions = ({ names }) =>
  useMemo(() => Object.entries(names).map(([list, all]) => html`<datalist id="names-${list}">${all.map((name) => html`<option value=${name}></option>`)}</datalist>`), [names]);
