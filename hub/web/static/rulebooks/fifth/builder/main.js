// The builder on a page of its own, for someone who is at no table yet.
import { call } from "../../../lib/api.js";
import { recall, remember } from "../../../lib/keys.js";
import { complain, Notices } from "../../../lib/notices.js";
import { ignoreDoubleTaps } from "../../../lib/taps.js";
import { html, render, useState } from "../../../lib/ui.js";
import { N, t } from "../../../lib/words.js";
import { SettingsButton } from "../../../parts/settings.js";
import { printSheet, saveCharacter } from "../sheet/paper.js";
import { Identity, Summary } from "../sheet/summary.js";
import { FINISHED, useDraft } from "./draft.js";
import { Wizard } from "./wizard.js";

/** @import { Work } from "./types.js" */

const ROLLED = "fifth.rolled";
const EDITION = "fifth.edition";
const EDITIONS = { fifth: N("2014 rules"), "fifth-2024": N("2024 rules") };
const edition = () => recall(EDITION) ?? "fifth";

/** @param {object} body */
const ask = (body) => call("POST", "/api/fifth/builder", null, { ...body, rulebook: edition(), rolled: recall(ROLLED) });
const roll = () => call("POST", "/api/fifth/scores").then((rolled) => remember(ROLLED, rolled), complain);

function Page() {
  const state = useDraft("fifth.draft", ask, {});
  const [made, setMade] = useState(/** @type {any} */ (null));
  /** @param {Work} work */
  async function finish({ draft, name }) {
    const judged = await ask({ draft, name, step: "finish" }).catch(complain);
    if (!judged?.file) return judged && state.judge({});
    remember(FINISHED, judged.file);
    setMade({ file: judged.file, creature: { ...judged.preview, name: judged.file.name }, spellbook: judged.spellbook });
  }
  function another() {
    remember(ROLLED, null);
    state.restart();
    setMade(null);
  }
  return html`<div class="phone builder">
    <${Notices} />
    <header class="masthead"><h1>${t("Build a character")}</h1><${SettingsButton} /></header>
    <main>
      ${!made && state.judged?.step === "species" &&
      html`<div class="row even editions">
        ${Object.entries(EDITIONS).map(([id, title]) => html`<button class="small" aria-pressed=${edition() === id} onClick=${() => (remember(EDITION, id), state.judge({}))}>${t(title)}</button>`)}
      </div>`}
      ${made
        ? html`<div class="pane stack">
            <${Identity} creature=${made.creature} />
            <p role="status">${t("Ready to play. Join a fifth-edition table in this browser and it is offered there, or save the file.")}</p>
            <a class="button solid primary" href="/play">${t("Join a table")}</a>
            <div class="row even">
              <button onClick=${() => saveCharacter(made.file)}>${t("Save the file")}</button>
              <button onClick=${() => printSheet(made.creature, made.spellbook)}>${t("Print")}</button>
            </div>
            <div class="row even">
              <button onClick=${() => setMade(null)}>${t("Change something")}</button>
              <button onClick=${another}>${t("Build another")}</button>
            </div>
            <${Summary} creature=${made.creature} whole />
          </div>`
        : html`<${Wizard} state=${state} finish=${t("Finish")} onFinish=${finish} onRoll=${roll} />`}
    </main>
  </div>`;
}

ignoreDoubleTaps();
render(html`<${Page} />`, document.body);
