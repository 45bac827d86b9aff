// On a player's phone: the cards just drawn and the encounter just revealed, until they are waved away.
import { Place } from "../lib/addons.js";
import { recall, remember } from "../lib/keys.js";
import { html, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { EncounterCard, Hand, logCards, styles } from "./cards.js";

/** @param {{ table: string, what: string, which: unknown, title: string, children: unknown }} props */
function UntilSeen({ table, what, which, title, children }) {
  const [seen, setSeen] = useState(() => recall(`${what}.${table}`));
  function dismiss() {
    remember(`${what}.${table}`, which);
    setSeen(which);
  }
  if (seen === which) return null;
  return html`<section class="stack" aria-label=${title}>${children}<button onClick=${dismiss}>${t("Got it")}</button></section>`;
}

/** @param {import("../lib/types.js").Live & { seat: import("../lib/types.js").Seat }} props */
function Latest({ view, send, seat: { table } }) {
  const { drawn, journey } = view;
  const { revealed } = journey;
  return html`
    ${drawn &&
    html`<${UntilSeen} key="drawn" table=${table} what="drawn" which=${drawn.n} title=${t("Treasure found")}>
      <${Hand} key=${drawn.n} cards=${drawn.cards} />
      <${Place} name="drawn" view=${view} send=${send} />
    <//>`}
    ${revealed &&
    html`<${UntilSeen} key="met" table=${table} what="met" which=${[revealed.n, revealed.line].join()} title=${t("What is waiting")}><${EncounterCard} card=${revealed} /><//>`}
  `;
}

export default { places: { top: Latest }, cards: logCards, styles };
