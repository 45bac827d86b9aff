// The treasure deck: drawing from it, and typing its cards.
import { Place } from "../lib/addons.js";
import { Field, Form, NumberField, useOnce } from "../lib/forms.js";
import { html } from "../lib/ui.js";
import { N, t } from "../lib/words.js";
import { Dialog } from "../parts/dialog.js";
import { Hand, SUITS, TreasureCard } from "./cards.js";

/** @import { ConsoleProps } from "../console/types.js" */

const SUIT_NAMES = { diamonds: N("Diamonds"), hearts: N("Hearts"), spades: N("Spades"), clubs: N("Clubs") };

/** One card a line: its title, then a colon or a tab, then its text. @param {string} typed */
const cardsIn = (typed) =>
  typed
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => {
      const [, title, text] = /^([^:\t]*)[:\t]?(.*)$/.exec(line.trim()) ?? [];
      return { title, text };
    });

/** @param {ConsoleProps} props */
export function Deck({ view, send, open }) {
  const { treasure, drawn } = view;
  const cards = Object.entries(treasure).sort(([, a], [, b]) => a.number - b.number);
  const draw = useOnce((/** @type {number} */ count) => send({ type: "treasure.draw", count }));
  const add = (/** @type {any} */ { typed }) => send({ type: "treasure.add", cards: cardsIn(typed) });
  return html`<section class="stack" aria-label=${t("Treasure deck")}>
    ${cards.length > 0 &&
    html`<div class="row">
      <button class="solid primary grow" onClick=${() => draw(1)}>${t("Draw a card")}</button>
      ${[2, 3].map((count) => html`<button aria-label=${t("Draw {count} cards", { count })} onClick=${() => draw(count)}>×${count}</button>`)}
    </div>`}
    ${drawn &&
    html`<${Hand} key=${drawn.n} cards=${drawn.cards} />
      <${Place} name="drawn" view=${view} send=${send} />
      <button onClick=${() => send({ type: "treasure.put_away" })}>${t("Take off the screens")}</button>`}
    ${!cards.length && html`<p class="empty">${t("The deck is empty. Type your cards below. A drawn card is always shuffled back in.")}</p>`}
    <${Form} onSend=${add}>
      <label class="field">
        <span>${t("New cards, one a line. Dice are rolled when drawn.")}</span>
        <textarea name="typed" rows="3" maxlength="30000" required placeholder=${t("A fat purse: 2d6 x 10 silver")}></textarea>
      </label>
      <button>${t("Add to the deck")}</button>
    <//>
    ${cards.length > 0 && html`<h3>${t("In the deck: tap a card to change it")}</h3>`}
    <div class="deck">
      ${cards.map(
        ([id, card]) =>
          html`<button key=${id} title=${t("Change {title}", { title: card.title })} onClick=${() => open("treasureCard", "", id)}>
            <${TreasureCard} card=${card} /><span class="muted">×${card.copies}</span>
          </button>`,
      )}
    </div>
  </section>`;
}

/** @param {ConsoleProps & { data: string }} props */
export function CardDialog({ view, send, data: id, onClose }) {
  const card = view.treasure[id];
  /** @type {(type: string, fields?: object) => Promise<unknown>} */
  const change = async (type, fields) => (await send({ type, card: id, ...fields })) && onClose();
  if (!card) return null;
  return html`<${Dialog} title=${t("Treasure card")} onClose=${onClose}>
    <${Form} onSend=${(/** @type {object} */ values) => change("treasure.edit", values)} keep>
      <${Field} label=${t("Title")} name="title" value=${card.title} required maxlength="60" />
      <label class="field"><span>${t("Text")}</span><textarea name="text" rows="3" maxlength="300" defaultValue=${card.text}></textarea></label>
      <div class="row">
        <${NumberField} label=${t("Copies in the deck")} name="copies" value=${card.copies} min=${1} max="20" required />
        <label class="field">
          <span>${t("Suit")}</span>
          <select name="suit">
            ${Object.entries(SUIT_NAMES).map(
              ([suit, name]) => html`<option value=${suit} defaultSelected=${suit === card.suit}>${SUITS[/** @type {keyof typeof SUITS} */ (suit)]} ${t(name)}</option>`,
            )}
          </select>
        </label>
      </div>
      <button class="solid primary">${t("Save")}</button>
    <//>
    <button class="danger" onClick=${() => change("treasure.remove")}>${t("Take out of the deck")}</button>
  <//>`;
}
