// A change that goes by plain HTTP, with the guarantee that intents have: see hub/web/routes/taps.py.
import { nameOfControl } from "./tap-names.js";
import { isRepeatOf, keptTaps, newId, Tap, TAP_LIFE_MS } from "./waiting.js";
import { t } from "./words.js";

const ROUTE = "http";
const ASK_EVERY_MS = 1000;
const PATIENCE_MS = 3000;

/** A tap that came to nothing. Its maker has been told. */
export class Reported extends Error {}

/** @param {number} ms */
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

/** Null if no whole answer comes in time. @param {string} path @param {RequestInit} init @param {number} ms */
async function fetchWithin(path, init, ms) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), ms);
  return fetchWhole(path, { ...init, signal: giveUp.signal }).finally(() => clearTimeout(timer));
}

/**
 * Null if the hub's whole answer does not come: a link can stall between headers and body too, and a proxy that has
 * given up on the hub knows no more than we do. The hub's own errors are JSON.
 * @param {string} path @param {RequestInit} init
 */
const fetchWhole = (path, init) =>
  fetch(path, init)
    .then(async (reply) => (reply.status > 500 && !reply.headers.get("Content-Type")?.includes("json") ? null : new Response(reply.status === 204 ? null : await reply.blob(), reply)))
    .catch(() => null);

/** @param {Tap} tap @returns {Promise<string>} empty if the hub is out of reach */
async function stateOf(tap) {
  const reply = await fetchWithin("/api/tap", { headers: { "Tablekeep-Tap": tap.kept.id } }, PATIENCE_MS);
  if (!reply || reply.status === 429) return "";
  return reply.ok ? (await reply.json()).state : "unknown";
}

/** Asks until the hub is done with the tap. @param {Tap} tap @param {AbortSignal} [answered] */
async function fateOf(tap, answered) {
  for (; !answered?.aborted; await pause(ASK_EVERY_MS)) {
    const state = await stateOf(tap);
    if (answered?.aborted) break;
    if (state === "running") tap.hide();
    else if (!state || state === "awaited") tap.show();
    else return state;
  }
}

/** @param {Tap} tap @param {string} path @param {RequestInit} init @returns {Promise<Response>} */
async function deliver(tap, path, init) {
  const began = performance.now();
  const time = await fetchWithin("/api/clock", {}, TAP_LIFE_MS);
  if (!time) throw new Reported(tap.notApplied(t("Cannot reach the hub. Check that you are on its network.")));
  // A hub that cannot open its database has no clock to stamp by, and must still take a backup to restore.
  if (!time.ok) return fetch(path, init);
  tap.sent(`${Math.floor((await time.json()).clock - (performance.now() - began))}.${newId()}`);
  const headers = { ...init.headers, "Tablekeep-Tap": tap.kept.id };
  const answered = new AbortController();
  const first = fetchWhole(path, { ...init, headers, signal: answered.signal });

  /** @returns {Promise<Response | string | undefined>} the reply, or the state that says why there is none */
  async function askAfterIt() {
    for (;;) {
      await pause(ASK_EVERY_MS);
      const state = await fateOf(tap, answered.signal);
      if (state === "too_late" || !state) return state;
      // The first reply may be just behind, even from a hub that has restarted since.
      const reply = await Promise.race([first, pause(ASK_EVERY_MS).then(() => null)]);
      if (reply || state === "unknown") return reply ?? state;
      const again = await fetchWithin(path, { method: init.method, headers }, PATIENCE_MS);
      if (again) return again;
    }
  }
  const asked = askAfterIt();
  const reply = await Promise.race([first.then((own) => own ?? asked), asked]);
  answered.abort();
  const code = reply instanceof Response ? reply.status === 409 && (await reply.clone().json()).error.code : reply;
  if (code === "unknown" || code === "no_reply") throw new Reported(tap.unknown());
  if (code === "too_late" || !(reply instanceof Response)) throw new Reported(tap.notApplied(t("It did not get through in time.")));
  return reply;
}

/** @type {Set<{ tap: Tap, path: string, init: RequestInit, reply: Promise<Response> }>} */
const underWay = new Set();

/** As `fetch`, but the hub runs it once and promptly, or this rejects with `Reported`. @param {string} path @param {RequestInit} init */
export async function fetchOnce(path, init) {
  let sent = [...underWay].find((other) => other.path === path && other.init.method === init.method && other.init.body === init.body && isRepeatOf(other.tap));
  if (!sent) {
    const tap = new Tap({ id: newId(), name: nameOfControl(), route: ROUTE }).begin();
    const entry = (sent = { tap, path, init, reply: deliver(tap, path, init) });
    underWay.add(entry);
    entry.reply.then(() => tap.end(), (error) => error instanceof Reported || tap.end()).then(() => underWay.delete(entry));
  }
  return (await sent.reply).clone();
}

/** Finds out what became of those that an earlier page left unanswered. */
export function resumeHttpTaps() {
  for (const tap of keptTaps().filter(({ route }) => route === ROUTE).map((kept) => new Tap(kept))) {
    if (tap.resume()) fateOf(tap).then((state) => (state === "applied" ? tap.applied() : state === "unknown" ? tap.unknown() : tap.notApplied()));
  }
}
