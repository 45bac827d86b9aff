// The Loot tab: cards that wait, the party's stash, what each hero can hand over, and for the GM experience.
import { lazy, useStyle } from "../lib/addons.js";
import { html, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Claims } from "./cards.js";
import { Holdings } from "./holdings.js";
import { carriers } from "./party.js";
import { STYLE } from "./shared.js";

const Adding = lazy(() => import("./adding.js"), "Adding");
const Experience = lazy(() => import("./experience.js"), "Experience");

/** @param {import("./types.js").Props} props */
export function LootPanel({ view, send, seat, open }) {
  const [picked, setPicked] = useState("");
  if (!useStyle(STYLE) || !view.loot) return null;
  const live = { view, send, seat, open };
  const gm = view.you.role === "gm";
  const own = carriers(view).filter(({ belongings }) => belongings);
  const hero = own.find(({ id }) => id === picked) ?? (gm ? undefined : own[0]);
  const cards = [...view.loot.cards].reverse();
  return html`<div class="stack">
    <section class="stack" aria-label=${t("Party stash")}>
      <h3>${t("Party stash")}</h3>
      ${gm && html`<${Adding} ...${live} />`}
      <${Holdings} ...${live} />
    </section>
    ${cards.length > 0 && html`<h3>${t("Cards that nobody has taken")}</h3><${Claims} ...${live} cards=${cards} whole />`}
    ${own.length > 0 &&
    html`<h3>${hero ? t("{name} can hand over", hero) : t("Hand over from")}</h3>
      ${(gm || own.length > 1) &&
      html`<div class="chips">${own.map(({ id, name }) => html`<button key=${id} class="clip" aria-pressed=${id === hero?.id} onClick=${() => setPicked(id === picked ? "" : id)}>${name}</button>`)}</div>`}
      ${hero && html`<section aria-label=${t("{name} can hand over", hero)}><${Holdings} ...${live} creature=${hero} /></section>`}`}
    ${view.experience && html`<${Experience} ...${live} />`}
  </div>`;
}
