// Saying where a thing or some coins go, and splitting coins.
import { useStyle } from "../lib/addons.js";
import { NumberField, useOnce, valuesOf } from "../lib/forms.js";
import { html, useRef, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Dialog } from "../parts/dialog.js";
import { carriers, Sharers, takers, usePicked } from "./party.js";
import { coinsInWords, STYLE } from "./shared.js";

/** @import { Props } from "./types.js" */

/** @param {Props} props */
const placeOf = ({ view, creature }) => (creature ? creature.belongings : view.loot?.stash) ?? { coins: {}, things: {} };

/** A field for each coin that is there. @param {Props & { filled?: boolean }} props */
function CoinFields({ filled, ...props }) {
  const { coins } = placeOf(props);
  return html`<div class="coin-fields">
    ${props.view.loot?.coins.map(
      ({ id, label }) =>
        coins[id] > 0 &&
        html`<${NumberField} key=${id} label=${t("{coin}, of {count}", { coin: label, count: coins[id] })} name=${id} max=${coins[id]} placeholder="0" value=${filled ? coins[id] : null} />`,
    )}
  </div>`;
}

/** @param {HTMLFormElement} form @returns {Record<string, number>} */
const amountsIn = (form) => Object.fromEntries(Object.entries(valuesOf(form)).filter(([, count]) => count));
const stay = (/** @type {Event} */ event) => event.preventDefault();

/** `data` is the thing's id, or null for coins. With no `creature`, they are the stash's. @param {Props & { data: string | null }} props */
export function MoveDialog({ data: item, ...props }) {
  const { view, send, creature, onClose } = props;
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const [lacking, setLacking] = useState(false);
  const [fills, setFills] = useState(0);
  const move = useOnce(async (/** @type {string} */ type, /** @type {object} */ fields) => {
    if (!form.current?.reportValidity()) return;
    const amounts = amountsIn(form.current);
    if (!item && !Object.keys(amounts).length) return setLacking(true);
    if (await send({ type, ...fields, ...(item ? { item, ...amounts } : { coins: amounts }) })) onClose();
  });
  const thing = item ? placeOf(props).things[item] : null;
  if (!useStyle(STYLE)) return null;
  if (item && !thing) return html`<${Dialog} title=${t("That is gone")} onClose=${onClose} />`;

  const others = creature ? carriers(view).filter(({ id }) => id !== creature.id) : takers(view);
  const to = (/** @type {string} */ id) => (creature ? move("character.give", { creature: creature.id, to: id }) : move("stash.take", { creature: id }));
  return html`<${Dialog} title=${thing?.name ?? t("Coins")} onClose=${onClose}>
    ${thing?.note && html`<p class="muted">${thing.note} ${thing.truth && html`<b class="tag secret">${thing.truth}</b>`}</p>`}
    <form ref=${form} class="stack" onSubmit=${stay} onInput=${() => setLacking(false)}>
      ${thing
        ? thing.count > 1 && html`<${NumberField} label=${t("How many, of {count}", thing)} name="count" min=${1} max=${thing.count} value="1" required />`
        : html`<${CoinFields} key=${fills} ...${props} filled=${fills > 0} />
            <button type="button" class="small" onClick=${() => (setFills(fills + 1), setLacking(false))}>${t("All of them")}</button>`}
      ${lacking && html`<p class="warning" role="alert">${t("Type how many coins.")}</p>`}
    </form>
    ${others.length > 0 &&
    html`<h3>${creature || view.you.role === "gm" ? t("Give to") : t("Take for")}</h3>
      <div class="chips">${others.map(({ id, name }) => html`<button key=${id} class="primary clip" onClick=${() => to(id)}>${name}</button>`)}</div>`}
    ${creature
      ? html`<button onClick=${() => move("stash.put", { creature: creature.id })}>${t("Put in the stash")}</button>`
      : html`<button class="danger" onClick=${() => move("stash.remove", {})}>${t("Spent or left behind")}</button>`}
  <//>`;
}

/** The hub does the splitting. What is shown beforehand is only what it will come to. @param {Props} props */
export function SplitDialog(props) {
  const { view, send, creature, onClose } = props;
  const among = carriers(view);
  const [creatures, toggle] = usePicked(among.filter(({ side, away, status }) => side === "hero" && !away && status !== "dead").map(({ id }) => id));
  const [coins, setCoins] = useState(placeOf(props).coins);
  const split = useOnce(async () => (await send({ type: "coins.split", creature: creature?.id, coins, among: creatures })) && onClose());
  const part = (/** @type {(count: number) => number} */ of) => coinsInWords(view, Object.fromEntries(Object.entries(coins).map(([id, count]) => [id, of(count)])));
  const [each, left] = creatures.length ? [part((count) => Math.floor(count / creatures.length)), part((count) => count % creatures.length)] : [];
  if (!useStyle(STYLE)) return null;
  return html`<${Dialog} title=${creature ? t("Split {name}’s coins", creature) : t("Split the stash’s coins")} onClose=${onClose}>
    <form class="stack" onSubmit=${(/** @type {Event} */ event) => (stay(event), split())} onInput=${(/** @type {any} */ event) => setCoins(amountsIn(event.currentTarget))}>
      <${CoinFields} ...${props} filled />
      <${Sharers} label=${t("Who shares it")} among=${among} picked=${creatures} onPick=${toggle} />
      <p role="status">
        <b>${each ? t("Each gets {coins}.", { coins: each }) : t("Nobody gets a coin.")}</b>
        ${each && left && html`<span class="block muted">${t("Left over: {coins}", { coins: left })}</span>`}
      </p>
      <button class="solid primary" disabled=${!each}>${t("Share it out")}</button>
    </form>
  <//>`;
}
