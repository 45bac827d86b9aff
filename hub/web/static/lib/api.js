// One HTTP call to the hub.
import { fetchOnce, Reported, resumeHttpTaps } from "./http-taps.js";
import { language, parseWorded, t, wordsLoaded } from "./words.js";

/** These are posted, but only ask something. Every other request but a GET is taken for a change. */
const QUESTIONS = /\/(builder|preview|pairing)$|[?&]preview=/;

export class HubError extends Error {
  /** @param {string} message @param {number} status 0 when the hub was not reached */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {string | null} [key]
 * @param {unknown} [body] JSON, or a file as it is
 * @returns {Promise<any>}
 */
export const call = async (method, path, key, body) => jsonOf(await request(method, path, key, body));

/** @param {Response} reply */
const jsonOf = (reply) => reply.text().then(parseWorded).catch(() => null);

/**
 * As `call`, for a reply that is not JSON.
 * @param {string} method @param {string} path @param {string | null} [key] @param {unknown} [body]
 */
export async function request(method, path, key, body) {
  await wordsLoaded;
  /** @type {Record<string, string>} */
  const headers = language === "en" ? {} : { "Tablekeep-Messages": "ids" };
  if (key) headers.Authorization = `Bearer ${encodeURIComponent(key)}`;
  if (body !== undefined && !(body instanceof Blob)) headers["Content-Type"] = "application/json";
  const send = method === "GET" || (method === "POST" && QUESTIONS.test(path)) ? fetch : fetchOnce;
  const reply = await send(path, { method, headers, body: body instanceof Blob ? body : JSON.stringify(body) }).catch((error) => {
    throw new HubError(error instanceof Reported ? error.message : t("Cannot reach the hub. Check that you are on its network."), 0);
  });
  if (reply.ok) return reply;
  const answer = await jsonOf(reply);
  throw new HubError(answer?.error?.message ?? t("The hub answered {status}.", { status: reply.status }), reply.status);
}

/** Offers a file to be saved. @param {Blob} content @param {string} name */
export function save(content, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

wordsLoaded.then(resumeHttpTaps);
