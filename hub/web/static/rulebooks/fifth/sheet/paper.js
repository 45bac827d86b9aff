// A character on paper, or in a file.
import { call, save } from "../../../lib/api.js";
import { signed } from "../../../lib/creatures.js";
import { html, render } from "../../../lib/ui.js";
import { dice, t } from "../../../lib/words.js";
import { damageOf, Identity, SHORT, Summary } from "./summary.js";

/**
 * @typedef {{ name: string, level: number, text: string, time: string, range: string, duration: string, concentration: boolean, ritual: boolean,
 *   prepared: boolean, attack: number | null, save: string | null, dc: number | null, dice: { dice: string, type: string | null }[], repeats: number }} BookSpell
 */

/** To tick off with a pencil. @param {number | null | undefined} count */
const boxes = (count) => !!count && (count <= 10 ? "☐".repeat(count) : `___/${count}`);

/** @param {{ spells: BookSpell[], slots: Record<string, { max: number }> }} props */
function Spellbook({ spells, slots }) {
  /** @param {BookSpell} spell */
  function row(spell) {
    const { attack, save, dc, repeats } = spell;
    const rolls = [attack !== null && t("{bonus} to hit", { bonus: signed(attack) }), save && `${t(SHORT[save])} ${t("DC {dc}", { dc })}`];
    const marks = [spell.time, spell.range, spell.duration, spell.concentration && t("concentration"), spell.ritual && t("ritual")];
    return html`<tr>
      <th>${spell.prepared ? "●" : "○"} ${spell.name}</th>
      <td>${[...rolls, spell.dice.length && `${repeats > 1 ? `${repeats} × ` : ""}${damageOf({ damage: spell.dice })}`].filter(Boolean).join(", ")}</td>
      <td>${spell.text} <i>${marks.filter(Boolean).join(" · ")}</i></td>
    </tr>`;
  }
  const levels = [...new Set([...spells.map(({ level }) => level), ...Object.keys(slots).map(Number)])].sort();
  return html`<table>
    ${levels.map(
      (level) => html`<tbody>
        <tr><th colspan="3">${level ? t("Level {level}", { level }) : t("Cantrips")} ${boxes(slots[level]?.max)}</th></tr>
        ${spells.filter((spell) => spell.level === level).map(row)}
      </tbody>`,
    )}
  </table>`;
}

/** @param {{ name: string }} file */
export const saveCharacter = (file) => save(new Blob([JSON.stringify(file, null, 2)], { type: "application/json" }), `${file.name}.character.json`);

/** While it is in the page, it is all that the page prints. @param {import("./summary.js").Sheeted} creature @param {BookSpell[]} spells */
export async function printSheet(creature, spells) {
  /** @type {{ credit: string }[]} */
  const credits = await call("GET", "/api/credits").catch(() => []);
  document.querySelector(".paper")?.remove();
  const paper = document.body.appendChild(Object.assign(document.createElement("article"), { className: "paper" }));
  /** @param {import("views/fifth.js").FeatureView} feature */
  const line = ({ name, text, max, roll, dc }) =>
    html`<li><b>${name}</b> ${dice(roll ?? "")} ${dc !== null && t("DC {dc}", { dc })} ${boxes(max)} ${text}</li>`;
  render(
    html`<${Identity} creature=${creature}><p class="tile"><b>____</b><small>${t("Hit points")}</small></p><//>
      <${Summary} creature=${creature} whole paper />
      <ul class="written">${creature.sheet.features.map(line)}</ul>
      <${Spellbook} spells=${spells} slots=${creature.sheet.slots} />
      ${credits.map(({ credit }) => html`<small class="credit">${credit}</small>`)}`,
    paper,
  );
  addEventListener("afterprint", () => paper.remove(), { once: true });
  print();
}
