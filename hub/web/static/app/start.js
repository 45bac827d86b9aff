// What a page does to behave as an app. Browsers withhold the shell and the wake lock on plain http; the rest works there too.
import { call } from "../lib/api.js";
import { keepFocus } from "../lib/focus.js";
import { recall } from "../lib/keys.js";
import { watchNotices } from "../lib/notices.js";
import { ignoreDoubleTaps } from "../lib/taps.js";
import { useEffect } from "../lib/ui.js";

const SHELL_AFTER_MS = 3000; // the page's own files go first
const LOOK_AGAIN_MS = 2000;
const EDITION = document.querySelector("meta[name=edition]")?.getAttribute("content");

/** The browser's offer to install, where it makes one. */
export const offer = { install: /** @type {(() => unknown) | null} */ (null) };

/** @param {HTMLInputElement} field */
const typedIn = (field) => field.value !== field.defaultValue;

/**
 * After an upgrade the old page may not understand its hub. It waits only for what is open or half typed.
 * @param {boolean} incomplete whether some of its files never came, which also takes a reload
 */
async function followTheHub(incomplete) {
  const now = await call("GET", "/api/edition").catch(() => null);
  if (!now || (now.edition === EDITION && !incomplete)) return;
  const fields = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("textarea, input:not([type=checkbox], [type=radio], [type=range])")]);
  if (document.querySelector("dialog[open]") || fields.some((field) => field.offsetParent && typedIn(field))) setTimeout(followTheHub, LOOK_AGAIN_MS, incomplete);
  else location.reload();
}

export function startApp() {
  ignoreDoubleTaps();
  keepFocus();
  setTimeout(() => navigator.serviceWorker?.register("/worker.js").catch(() => {}), SHELL_AFTER_MS);
  addEventListener("beforeinstallprompt", (/** @type {any} */ event) => (offer.install = () => event.prompt()));
  let wasOffline = false;
  watchNotices(({ offline, incomplete }) => {
    if (wasOffline && !offline) followTheHub(incomplete);
    wasOffline = !!offline;
  });
}

/** Keeps the screen on while a table is shown. A browser lets go whenever the page is hidden. */
export function useAwake() {
  useEffect(() => {
    /** @type {Promise<WakeLockSentinel | null> | undefined} */
    let held;
    const release = () => held?.then((lock) => lock?.release());
    function hold() {
      release();
      held = document.hidden || recall("awake") === false ? undefined : navigator.wakeLock?.request("screen").catch(() => null);
    }
    hold();
    for (const kind of ["visibilitychange", "awake"]) addEventListener(kind, hold);
    return () => {
      release();
      for (const kind of ["visibilitychange", "awake"]) removeEventListener(kind, hold);
    };
  }, []);
}
