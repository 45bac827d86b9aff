// The front door: players enter a code, accounts open their tables, and those who may make new ones.
import { FinishReset, SignInOrUp } from "../account/door.js";
import { OwnAccount, OwnTables } from "../account/home.js";
import { useAccount } from "../account/own.js";
import { startApp } from "../app/start.js";
import { OpenSavedSession } from "../board/import.js";
import { call } from "../lib/api.js";
import { Field, Form } from "../lib/forms.js";
import { fragment, linkTo, recall, remember, takeSecret } from "../lib/keys.js";
import { complain } from "../lib/notices.js";
import { html, render, useEffect, useState } from "../lib/ui.js";
import { t, term } from "../lib/words.js";
import { WarningLink } from "../owner/warnings.js";
import { Doorway, ranked } from "../parts/frame.js";
import { CodeField } from "../parts/invitation.js";

/** @typedef {{ table: string, name: string, code: string }} Listed */

/** The owner also gets every table but those `listed` already. @param {{ ownerKey: string | null, listed: string[], onRefused: () => void }} props */
function Tables({ ownerKey, listed, onRefused }) {
  const [tables, setTables] = useState(/** @type {Listed[]} */ ([]));
  const [rulebooks, setRulebooks] = useState(/** @type {Record<string, string>} */ ({}));
  useEffect(() => {
    call("GET", "/api/rulebooks").then(setRulebooks, complain);
    if (!ownerKey) return;
    call("GET", "/api/tables", ownerKey).then(setTables, (error) => {
      complain(error);
      if (error.status === 401) onRefused();
    });
  }, []);

  /** @param {string} table */
  async function open(table) {
    // Not the one that this browser may hold, which can have ended with a sign-in or be a co-GM's.
    location.assign(linkTo("/gm", await call("POST", `/api/tables/${table}/keys`, ownerKey, { role: "gm" })));
  }

  /** @param {Record<string, any>} values */
  async function create({ name, rulebook }) {
    const made = await call("POST", "/api/tables", ownerKey, { name, rulebook }).catch(complain);
    if (made) location.assign(linkTo("/gm", { table: made.table, key: made.gm_key }));
  }

  return html`<section class="card stack">
    <h2>${t("Run a game")}</h2>
    ${ownerKey && html`<${WarningLink} ownerKey=${ownerKey} after=${tables} />`}
    ${tables.filter(({ table }) => !listed.includes(table)).map(
      ({ table, name, code }) =>
        html`<div class="row">
          <span class="grow"><b>${name}</b> <small class="code muted block" translate=${false}>${code}</small></span>
          <button aria-label=${t("Open {name}", { name })} onClick=${() => open(table).catch(complain)}>${t("Open")}</button>
        </div>`,
    )}
    <${Form} onSend=${create}>
      <${Field} label=${t("New table’s name")} name="name" placeholder=${t("Friday night")} required maxlength="60" />
      <div class="row ends">
        <label class="field">
          <span>${t("Rulebook")}</span>
          <select name="rulebook">
            ${ranked(Object.keys(rulebooks), ["generic"]).map((name) => html`<option value=${name}>${term("rulebook", rulebooks[name])}</option>`)}
          </select>
        </label>
        <button class="solid primary" disabled=${!Object.keys(rulebooks).length}>${t("Create")}</button>
      </div>
    <//>
    <a class="button" href="/rulebook">${t("Make your own rulebook")}</a>
    <${OpenSavedSession} apiKey=${ownerKey} />
  </section>`;
}

function Home() {
  const [ownerKey, setOwnerKey] = useState(() => takeSecret("owner", "owner"));
  const [own, setOwn] = useAccount();
  const [signing, setSigning] = useState(false);
  function forgetOwner() {
    remember("owner", null);
    setOwnerKey(null);
  }
  const reset = fragment().get("reset");
  if (reset) return html`<${Doorway} title=${t("Tablekeep")}><${FinishReset} token=${reset} onDone=${() => location.replace("/")} /><//>`;
  if (!own) return html`<${Doorway} title=${t("Tablekeep")} />`;

  const join = async (/** @type {any} */ { code }) => location.assign(`/join/${encodeURIComponent(code.trim())}`);
  const runs = own.tables.filter(({ gm }) => gm).map(({ table }) => table);
  const plays = own.tables.filter(({ player }) => player).map(({ table }) => table);
  /** A seat of this browser's that the account does not list. @param {string} role @param {string[]} listed */
  const resumes = (role, listed) => !listed.includes(recall(`${role}.table`)) && recall(`${role}.${recall(`${role}.table`)}`);
  const hosts = ownerKey || own.account?.hosts;
  return html`<${Doorway} title=${t("Tablekeep")}>
    ${own.account && html`<${OwnTables} own=${own} />`}
    ${hosts && html`<${Tables} ownerKey=${ownerKey} listed=${runs} onRefused=${forgetOwner} />`}
    ${!ownerKey && resumes("gm", runs) && html`<a class="button primary" href="/gm">${t("Back to your console")}</a>`}
    ${resumes("player", plays) && html`<a class="button primary" href="/play">${t("Back to your seat")}</a>`}
    <section class="card stack">
      <h2>${t("Join a table")}</h2>
      <${Form} class="row ends" onSend=${join} keep>
        <${CodeField} />
        <button class=${hosts ? "" : "solid primary"}>${t("Join")}</button>
      <//>
    </section>
    ${own.account && html`<${OwnAccount} own=${own} onChange=${setOwn} />`}
    ${!own.account && (signing ? html`<${SignInOrUp} onDone=${setOwn} />` : html`<button onClick=${() => setSigning(true)}>${t("Use an account")}</button>`)}
    <a class="button" href="/guide">${t("Guide")}</a>
    <a class="button" href="/tv">${t("Use this screen as the TV")}</a>
    ${!hosts && html`<p class="empty">${t("To run a game, have an account and ask the hub’s owner to allow it.")}</p>`}
    <a class="button" href="/owner">${ownerKey ? t("This hub") : t("Own this hub? Claim it")}</a>
    <a class="button quiet" href="/credits">${t("Credits")}</a>
  <//>`;
}

startApp();
render(html`<${Home} />`, document.body);
