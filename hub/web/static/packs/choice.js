// The packs that this table could use, each with a switch.
import { html } from "../lib/ui.js";
import { N, t, term } from "../lib/words.js";

/** @import { ConsoleProps } from "../console/types.js" */
/** @import { PackRow, Shelf } from "./types.js" */

const MOST_NAMED = 6;
/** @type {Record<string, string>} */
const FAMILIES = { fifth: N("Fifth edition"), bx: N("B/X"), dragonbane: N("Dragonbane"), data: N("Cairn and the like"), "": N("Any table") };

/** @param {{ counts: PackRow["counts"] }} props */
export function Counts({ counts }) {
  /** @type {Record<string, string[]>} */
  const families = {};
  for (const [kind, count] of Object.entries(counts)) {
    const [list, family = ""] = kind.split(".").reverse();
    (families[family] ??= []).push(`${term("list", list.replaceAll("_", " "))}\u00a0${count}`);
  }
  return Object.entries(families).map(([family, lists]) => html`<small class="block muted"><b>${t(FAMILIES[family] ?? family)}:</b> ${lists.join(", ")}</small>`);
}

/** @param {string[]} all */
function replacing(all) {
  const [names, count] = [all.slice(0, MOST_NAMED).join(", "), all.length - MOST_NAMED];
  return count > 0 ? t("Replaces {names} and {count} more.", { names, count }) : t("Replaces {names}.", { names });
}

/** @param {{ shelf: Shelf, chosen: Record<string, boolean>, send: ConsoleProps["send"] }} props */
export function Choice({ shelf, chosen, send }) {
  const packs = shelf.packs.filter((pack) => pack.suits).sort((a, b) => Number(b.edition) - Number(a.edition) || Number(a.built_in && !a.edition) - Number(b.built_in && !b.edition));
  const editions = packs.filter((pack) => pack.edition && pack.used);
  /** The switch moves when the hub has agreed. @param {Event} event @param {string} id @param {boolean} on */
  function choose(event, id, on) {
    event.preventDefault();
    send({ type: "pack.choose", packs: { [id]: on } });
  }
  /** @param {PackRow} pack */
  function row({ id, name, built_in, used, edition, counts, replaces, notes }) {
    const needed = edition && used && editions.length === 1;
    const on = needed || (chosen[id ?? ""] ?? used);
    return html`<li key=${id}>
      <label class="check">
        <input type="checkbox" checked=${on} disabled=${needed} onClick=${(/** @type {Event} */ event) => choose(event, id ?? "", !on)} />
        <span><b>${built_in ? term("pack", name) : name}</b> <small class="muted" translate=${false}>${id}</small></span>
      </label>
      <div class="pack-about">
        ${edition && html`<small class="block">${id === shelf.edition ? t("This table’s edition.") : t("Another edition. Its entries are offered beside this table’s own.")}</small>`}
        <${Counts} counts=${counts} />
        ${replaces.length > 0 && html`<small class="block">${replacing(replaces)}</small>`}
        ${notes.slice(0, MOST_NAMED).map((note) => html`<small class="block warning">${note}</small>`)}
        ${notes.length > MOST_NAMED && html`<small class="block warning">${t("And {count} more.", { count: notes.length - MOST_NAMED })}</small>`}
      </div>
    </li>`;
  }
  return html`<h3>${t("This table’s packs")}</h3>
    <small class="muted">${t("Lists and builders offer what is ticked. Whatever is in play keeps its rules when a pack is turned off.")}</small>
    <ul class="list">${packs.map(row)}</ul>
    ${shelf.missing.length > 0 && html`<p class="warning">${t("This table has used packs that the hub does not have: {names}.", { names: shelf.missing.join(", ") })}</p>`}`;
}
