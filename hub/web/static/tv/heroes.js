// The heroes' cards. Between fights, places that nobody has taken yet are laid too.
import { Place } from "../lib/addons.js";
import { stillActing, everyone } from "../lib/creatures.js";
import { html } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Armour, Bar, HitPoints, Tags } from "../parts/vitals.js";

/** @import { Creature, View } from "../lib/types.js" */

const FEWEST_PLACES = 4;
const MOST_PLACES = 8;

/** A shield whose colour and band follow from the name, so that a hero is found at a glance. @param {{ name: string }} props */
function Arms({ name }) {
  const sum = [...name].reduce((total, letter) => (total * 31 + Number(letter.codePointAt(0))) % 99991, 7);
  return html`<i class="arms" aria-hidden="true" data-letter=${[...name][0]} style=${{ "--hue": (sum * 47) % 360, "--band": `${(sum % 4) * 45}deg` }}></i>`;
}

/** @param {{ view: View, hero: Creature, tags: number }} props */
function HeroCard({ hero, tags, ...live }) {
  const { view } = live;
  return html`<li class="card" aria-current=${stillActing(view).includes(hero.id)}>
    <div class="row title">
      <${Arms} name=${hero.name} />
      <h2>${hero.name}</h2>
      ${hero.player && html`<small class="muted clip">${view.players[hero.player]?.name}</small>`}
    </div>
    <div class="row numbers"><${HitPoints} creature=${hero} /><${Armour} creature=${hero} /></div>
    <${Bar} creature=${hero} />
    <div class="row marks">
      <${Place} name="hero" ...${live} creature=${hero} />
      <${Tags} creature=${hero} most=${tags} />
    </div>
  </li>`;
}

/** @param {{ view: View, hidden: boolean }} props */
export function Heroes({ hidden, ...live }) {
  const { view } = live;
  const heroes = everyone(view).filter(({ side }) => side === "hero");
  // A hero who is away or hidden is not in this view, so these are only said to be here.
  const arrived = Object.entries(view.players).filter(([id]) => !everyone(view).some(({ player }) => player === id));
  const open = view.fight ? [] : arrived.slice(0, Math.max(0, MOST_PLACES - heroes.length)).map(([, { name }]) => t("{name} has sat down", { name }));
  while (!view.fight && heroes.length + open.length < FEWEST_PLACES) open.push("");
  const count = heroes.length + open.length;
  const columns = count > 9 ? 4 : count > 4 ? 3 : 2;
  const rows = Math.max(2, Math.ceil(count / columns));
  return html`<ul class="heroes" hidden=${hidden} aria-label=${t("Heroes")} style=${{ "--columns": columns, "--rows": rows }}>
    ${heroes.map((hero) => html`<${HeroCard} key=${hero.id} ...${live} hero=${hero} tags=${rows > 3 || columns > 3 ? 1 : rows > 2 ? 2 : 3} />`)}
    ${open.map((who) => html`<li class="chair ${who && "taken"}">${who || t("A free seat")}</li>`)}
  </ul>`;
}
