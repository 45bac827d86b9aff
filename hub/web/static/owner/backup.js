// The whole hub in one file, down to this device and back.
import { call, request, save } from "../lib/api.js";
import { complain } from "../lib/notices.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { N, t } from "../lib/words.js";

const LOOK_EVERY_MS = 500;
const LOOKS = 240;

/** The hub restarts to put a backup in place, and tells the new run from the old. @param {string} ownerKey @param {string} before */
async function restarted(ownerKey, before) {
  for (let look = 0; look < LOOKS; look++) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    const now = await call("GET", "/api/machine", ownerKey).catch((error) => (error.status === 401 ? {} : null));
    if (now && now.run !== before) return;
  }
  throw new Error(t("The hub has not come back yet. Reload this page in a minute."));
}

/** @param {{ ownerKey: string, machine: import("./warnings.js").Machine, onChange: () => void }} props */
export function Backup({ ownerKey, machine, onChange }) {
  const [chosen, choose] = useState(/** @type {{ name: string, path: string, file?: File } | null} */ (null));
  const [kept, setKept] = useState(/** @type {{ name: string, made: number, whole: boolean }[]} */ ([]));
  useEffect(() => void call("GET", "/api/backups", ownerKey).then(setKept, complain), [machine]);
  const [{ busy, news }, report] = useState({ busy: false, news: "" });
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));

  /** @param {string} doing @param {string} done @param {() => Promise<unknown>} work */
  async function attempt(doing, done, work) {
    report({ busy: true, news: doing });
    const news = await work().then(() => done, complain);
    report({ busy: false, news: news ?? "" });
  }

  const download = () =>
    attempt(N("Making the backup…"), N("The backup is in your downloads."), async () => {
      // The date is this device's: the hub's may be wrong.
      const name = `tablekeep-${new Date().toLocaleDateString("sv")}.zip`;
      save(await (await request("GET", "/api/backup", ownerKey)).blob(), name);
    });

  const restore = (/** @type {{ path: string, file?: File }} */ { path, file }) =>
    attempt(N("Restoring. Keep this page open…"), N("The backup is restored."), async () => {
      choose(null);
      const { run } = await call("GET", "/api/machine", ownerKey);
      await call("POST", path, ownerKey, file);
      await restarted(ownerKey, run);
      if (machine.trouble) location.reload();
      else onChange();
    });
  const afresh = () => confirm(t("Start with no tables? The damaged database and the backups are kept on the hub.")) && restore({ path: "/api/afresh" });

  /** @param {{ currentTarget: HTMLInputElement }} event */
  function onPick({ currentTarget: input }) {
    const file = input.files?.[0];
    choose(file ? { name: file.name, path: "/api/restore", file } : null);
    report({ busy: false, news: "" });
    input.value = "";
  }

  return html`<p class="muted">${t("One file holds every table, pack and token. It holds their keys too, so keep it private.")}</p>
    <input ref=${picker} type="file" accept=".zip,application/zip" hidden onChange=${onPick} />
    ${chosen
      ? html`<p class="warning">${t("Replace the games on this hub with {file}? What is here now is kept aside on the hub. Keys, accounts and seats stay as they are today.", { file: chosen.name })}</p>
          <div class="row even">
            <button onClick=${() => choose(null)}>${t("Cancel")}</button>
            <button class="danger" onClick=${() => restore(chosen)}>${t("Replace")}</button>
          </div>`
      : html`<div class="row even">
          <button class="primary" disabled=${busy || !!machine.trouble} onClick=${download}>${t("Download")}</button>
          <button disabled=${busy} onClick=${() => picker.current?.click()}>${t("Restore")}</button>
        </div>`}
    ${kept.length > 0 &&
    html`<details open=${!!machine.trouble || machine.warnings.length > 0} hidden=${!!chosen}>
      <summary>${t("Automatic backups, newest first")}</summary>
      <div class="stack">
        ${kept.map(({ name, made, whole }) => {
          const when = new Date(made * 1000).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
          return html`<button disabled=${busy} onClick=${() => choose({ name: `${name} (${when})`, path: `/api/backups/${name}/restore` })}>
            ${whole ? t("Restore {when}", { when }) : t("{when}, with a damaged table", { when })}
          </button>`;
        })}
      </div>
    </details>`}
    ${machine.trouble && !chosen && html`<button class="quiet" disabled=${busy} onClick=${afresh}>${t("Start with no tables")}</button>`}
    <p role="status" hidden=${!news}>${t(news)}</p>`;
}
