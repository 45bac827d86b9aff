// In the monster editor: the numbers of a B/X monster, and of one for a rulebook made of data, such as Cairn.
import { html } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { append, at, each, Remove, Text, Whole } from "./controls.js";

/** @import { Spot } from "./types.js" */

/** @param {{ monster: Spot, bx: boolean }} props */
export function OldSchoolFields({ monster, bx }) {
  const [attacks, numbers, words] = [at(monster, "attacks"), at(monster, "numbers"), at(monster, bx ? "special" : "text")];
  const onWords = (/** @type {{ currentTarget: HTMLTextAreaElement }} */ event) => words.set(event.currentTarget.value || undefined);
  return html`<div class="fields">
      ${bx
        ? html`<${Text} label=${t("Hit dice")} spot=${at(monster, "hit_dice")} pattern="(1/2|[1-9]\\d?)([+\\-]\\d\\d?)?\\*{0,9}" placeholder="2+1*" required />
            <${Whole} label=${t("THAC0")} spot=${at(monster, "thac0")} min=${-99} />
            <${Whole} label=${t("Morale")} spot=${at(monster, "morale")} min=${2} max=${12} placeholder="7" />
            <${Whole} label=${t("Movement")} spot=${at(monster, "move")} max=${9999} placeholder="90" />`
        : ["str", "dex", "wil"].map((id) => html`<${Whole} label=${id.toUpperCase()} spot=${at(numbers, id)} placeholder="10" />`)}
    </div>
    ${each(attacks).map(
      (attack) =>
        html`<div class="row ends">
          <${Text} label=${t("Attack")} spot=${at(attack, "name")} maxlength="60" required />
          <${Text} label=${t("Damage")} spot=${at(attack, bx ? "damage" : "dice")} maxlength="40" required=${!bx} />
          ${bx && html`<${Whole} label=${t("How many")} spot=${at(attack, "count")} min=${1} max=${20} placeholder="1" />`}
          <${Remove} name=${attack.value.name} spot=${attack} />
        </div>`,
    )}
    <button type="button" onClick=${() => append(attacks, { name: "" })}>${t("Add an attack")}</button>
    <label class="field"><span>${t("What else it can do")}</span><textarea rows="4" maxlength=${bx ? 600 : 2000} value=${words.value ?? ""} onInput=${onWords}></textarea></label>`;
}
