// Sitting down: a name, then a hero.
import { useAccount } from "../account/own.js";
import { lazy, Place } from "../lib/addons.js";
import { call } from "../lib/api.js";
import { everyone } from "../lib/creatures.js";
import { Field, Form, NumberField } from "../lib/forms.js";
import { complain } from "../lib/notices.js";
import { html, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Doorway } from "../parts/frame.js";
import { CodeField } from "../parts/invitation.js";
import { HitPoints } from "../parts/vitals.js";

/** @import { Live, Seat } from "../lib/types.js" */

const SignInOrUp = lazy(() => import("../account/door.js"), "SignInOrUp");

/** @param {{ code: string, onJoined: (seat: Seat) => void }} props */
export function JoinForm({ code, onJoined }) {
  const [own, setOwn] = useAccount();
  const [signing, setSigning] = useState(false);
  /** @param {{ status: number }} refusal */
  function refused(refusal) {
    complain(refusal);
    if (refusal.status !== 401) return;
    setOwn({ account: null, tables: [] });
    setSigning(true);
  }
  const join = (/** @type {object} */ values) => call("POST", "/api/join", null, values).then(onJoined, refused);
  return html`<${Doorway} title=${t("Take a seat")}>
    <${Form} class="card stack" onSend=${join} keep>
      <${CodeField} value=${code} />
      <${Field} label=${t("Your name")} name="name" value=${own?.account?.name} required maxlength="60" autofocus=${!!code} autocomplete="given-name" />
      <button class="solid primary">${t("Join")}</button>
    <//>
    ${own?.account && html`<a class="button" href="/">${t("Signed in as {name}", { name: own.account.name })}</a>`}
    ${own && !own.account && (signing ? html`<${SignInOrUp} onDone=${setOwn} />` : html`<button onClick=${() => setSigning(true)}>${t("Use an account")}</button>`)}
  <//>`;
}

/** @param {Live} props */
export function HeroPicker(props) {
  const { view, send } = props;
  const free = everyone(view).filter(({ side, player }) => side === "hero" && !player);
  const [noneAtFirst] = useState(!free.length);
  const asksFor = view.players[view.you.player ?? ""]?.asks_for;
  const ask = (/** @type {string | null} */ player) => () => send({ type: "player.ask", player });
  if (asksFor) {
    return html`<section class="card stack">
      <h2>${t("Waiting for the GM")}</h2>
      <p>${t("The GM has been asked to move {name}’s seat to this phone.", { name: view.players[asksFor].name })}</p>
      <button onClick=${ask(null)}>${t("That is someone else")}</button>
    </section>`;
  }
  const others = Object.entries(view.players).filter(([id]) => id !== view.you.player);
  const create = (/** @type {any} */ { bonus, ...hero }) =>
    send({ type: "hero.create", ...hero, sheet: { initiative_bonus: bonus ?? 0 } });
  return html`<section class="card stack">
    ${view.players[view.you.player ?? ""]?.refused && html`<p class="warning" role="status">${t("The GM did not give you that seat. You are here as a new player.")}</p>`}
    ${free.length > 0 && html`<h2>${t("Take a hero")}</h2>`}
    ${free.map(
      (hero) =>
        html`<div key=${hero.id} class="row">
          <b class="grow">${hero.name}</b><${HitPoints} creature=${hero} />
          <button class="primary" aria-label=${t("Take {name}", { name: hero.name })} onClick=${() => send({ type: "hero.claim", creature: hero.id })}>${t("Take")}</button>
        </div>`,
    )}
    <${Place} name="makeHero" ...${props}><details open=${noneAtFirst}>
      <summary>${t("Make a hero")}</summary>
      <${Form} onSend=${create}>
        <${Field} label=${t("Hero’s name")} name="name" required maxlength="60" />
        <div class="row ends">
          <${NumberField} label=${t("Hit points")} name="max_hp" min=${1} required />
          <${NumberField} label=${t("Armour class")} name="ac" min=${-999} />
          <${NumberField} label=${t("Initiative bonus")} name="bonus" min=${-999} placeholder="0" />
        </div>
        <button class="solid primary">${t("Make hero")}</button>
      <//>
    </details><//>
    ${others.length > 0 &&
    html`<details>
      <summary>${t("I had a seat on another phone")}</summary>
      <div class="chips">${others.map(([id, { name }]) => html`<button onClick=${ask(id)}>${t("I am {name}", { name })}</button>`)}</div>
    </details>`}
  </section>`;
}
