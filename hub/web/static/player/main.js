// A player's phone. On a tablet the table stays beside the other tabs.
import { startApp, useAwake } from "../app/start.js";
import { addedTabs, Place, useAddons } from "../lib/addons.js";
import { actingIn, ownIn, stillActing } from "../lib/creatures.js";
import { useOnce } from "../lib/forms.js";
import { recall, remember, seatFor } from "../lib/keys.js";
import { complain, Notices } from "../lib/notices.js";
import { useTable } from "../lib/table.js";
import { html, render, useEffect, useState } from "../lib/ui.js";
import { N, t } from "../lib/words.js";
import { Announcer } from "../parts/announce.js";
import { ConditionDialog } from "../parts/conditions.js";
import { OpenDialog, useDialog } from "../parts/dialog.js";
import { DicePanel } from "../parts/dice.js";
import { Doorway, Panes, ranked, Tabs, useMedia, WIDE } from "../parts/frame.js";
import { BlowPad } from "../parts/keypad.js";
import { LogPanel } from "../parts/log.js";
import { SettingsButton } from "../parts/settings.js";
import { ReadyDialog } from "../parts/turns.js";
import { HeroCard, HeroDialog } from "./hero.js";
import { HeroPicker, JoinForm } from "./join.js";
import { Order, Party, Whispers } from "./table.js";

/** @import { Seat } from "../lib/types.js" */

const DIALOGS = { hit: BlowPad, heal: BlowPad, conditions: ConditionDialog, ready: ReadyDialog, more: HeroDialog };

/** @param {{ seat: Seat, onRefused: () => void }} props */
function Player({ seat, onRefused }) {
  const { view, send } = useTable(seat, onRefused);
  const [picked, setTab] = useState("Table");
  const { dialog, creature, open, close } = useDialog(view);
  const endTurn = useOnce(() => send({ type: "fight.next", creature: view && ownIn(view).find(({ id }) => stillActing(view).includes(id))?.id }));
  const ready = useAddons("player", view?.table.rulebook);
  useEffect(() => void (view && remember(`code.${view.table.code}`, seat.table)), [view?.table.code]);
  const wide = useMedia(WIDE);
  useAwake();
  if (!view || !ready) return html`<${Doorway} title=${t("Opening the table…")} />`;

  const live = { view, send, seat, open, onClose: close, onTab: setTab };
  const panels = { ...addedTabs(view), Dice: DicePanel, Log: LogPanel };
  const tabs = ranked([...(wide ? [] : [N("Table")]), ...Object.keys(panels)], ["Table", "Sheet", "Map", "Chat", "Dice", "Log"]);
  const tab = tabs.includes(picked) ? picked : tabs[0];
  const atTable = wide || tab === "Table";
  const tabBar = html`<${Tabs} tabs=${tabs} current=${tab} onPick=${setTab} />`;
  const mine = ownIn(view);
  const acting = mine.find(({ id }) => stillActing(view).includes(id));
  const awaited = mine.some(({ id }) => actingIn(view).includes(id)) ? stillActing(view).map((id) => view.creatures[id].name).join(", ") : "";
  const next = mine.find(({ id }) => id === view.fight?.next);
  const unread = Object.values(view.whispers).some(({ read }) => !read);
  const cue = acting ? t("Your turn, {name}", { name: acting.name }) : awaited ? t("Waiting for {names}", { names: awaited }) : next ? t("{name} is next", { name: next.name }) : "";

  return html`<div class="phone player ${wide ? "wide" : ""}">
    <${Notices} />
    <header class="masthead">
      <h1 class="clip">${view.table.name}</h1>
      ${view.fight && html`<span class="round" aria-live="polite">${t("Round {round}", { round: view.fight.round })}</span>`}
      <${Place} name="masthead" ...${live} />
      <${SettingsButton} ...${live} />
    </header>
    <p class="cue clip ${acting ? "now" : ""}" role="status">${cue}</p>
    <main>
      ${!atTable && unread && html`<button class="whispered" onClick=${() => setTab("Table")}>${t("A whisper is waiting")}</button>`}
      <div class="pane stack" hidden=${!atTable}>
        <${Whispers} ...${live} read=${false} />
        <${Place} name="top" ...${live} />
        ${[...new Set([acting ?? [], mine].flat())].map((hero) => html`<${HeroCard} key=${hero.id} ...${live} creature=${hero} />`)}
        ${!mine.length && html`<${HeroPicker} ...${live} />`}
        <${Order} ...${live} />
        <${Party} ...${live} />
        <${Whispers} ...${live} read=${true} />
        ${mine.length > 0 && html`<details><summary>${t("Take another hero")}</summary><${HeroPicker} ...${live} /></details>`}
        <${Place} name="bottom" ...${live} />
      </div>
      <div class="column" hidden=${tab === "Table"}>
        ${wide && tabBar}
        <${Panes} ...${live} panels=${panels} current=${tab} creature=${acting ?? mine[0]} />
      </div>
    </main>
    <footer>
      <${Place} name="turn" ...${live} />
      ${acting && html`<div class="thumb"><button class="solid primary grow" onClick=${endTurn}>${t("End my turn")}</button></div>`}
      ${!wide && tabBar}
    </footer>
    <${Announcer} view=${view} />
    <${Place} name="overlay" ...${live} />
    <${OpenDialog} ...${live} dialogs=${DIALOGS} dialog=${dialog} creature=${creature} />
  </div>`;
}

/** Scanning the same table's code again finds the seat that this phone has. @param {string} code @returns {Seat | null} */
function seatAt(code) {
  const table = recall(`code.${code.replace(/[\s-]/g, "").toUpperCase()}`);
  const key = recall(`player.${table}`);
  return key && { table, key };
}

function Page() {
  const code = decodeURIComponent(location.pathname.split("/join/")[1] ?? "");
  const [seat, setSeat] = useState(() => (code ? seatAt(code) : seatFor("player")));
  /** @param {Seat} taken */
  function sit(taken) {
    remember(`player.${taken.table}`, taken.key);
    remember("player.table", taken.table);
    history.replaceState(null, "", `/play#table=${taken.table}`);
    setSeat(taken);
  }
  if (!seat) return html`<${JoinForm} code=${code} onJoined=${sit} />`;
  const onRefused = () => {
    remember(`player.${seat.table}`, null);
    complain(t("This phone no longer has a seat at the table."));
    setSeat(null);
  };
  return html`<${Player} seat=${seat} onRefused=${onRefused} />`;
}

startApp();
render(html`<${Page} />`, document.body);
