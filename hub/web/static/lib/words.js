// The one door to the interface's language. Messages are looked up by their English text, so English needs no file.
import { recall } from "./keys.js";

/** The codes that this device would like, best first. Nothing after English counts, since English is always there. */
function wanted() {
  const codes = recall("language") ? [String(recall("language"))] : navigator.languages;
  const english = codes.findIndex((code) => /^en\b/i.test(code));
  return english < 0 ? codes : codes.slice(0, english);
}

/** A page in English is better than none. @param {readonly string[]} codes */
const fetched = (codes) => import("./translator.js").then(({ translatorFor }) => translatorFor(codes)).catch(() => null);

/** @type {Awaited<ReturnType<typeof fetched>>} */
let translator = null;

/** The code of the language in use. As with all here, read it while a page is drawn, and not as a module loads. */
export let language = "en";

/** @param {typeof translator} arrived */
function adopt(arrived) {
  translator = arrived;
  document.documentElement.lang = language = arrived?.code ?? "en";
  document.title = document.title.split(" · ").map((part) => t(part)).join(" · ");
}

/** `render` waits for this. An `await` here would make Safari before 27 hand out modules before they have run. */
export const wordsLoaded = (wanted().length ? fetched(wanted()) : Promise.resolve(null)).then(adopt);

/** Marks a message that is translated later, where it is shown. @template {string} Text @param {Text} text */
export const N = (text) => text;

/** A dice expression as the language writes it: 2T6 for 2d6. @param {string} expr */
export const dice = (expr) => translator?.dice(expr) ?? expr;

/** The reverse, for one that was typed. @param {string} expr */
export const undiced = (expr) => translator?.undiced(expr) ?? expr;

/** Keeps the names of a table's players and heroes from being taken for words. @param {import("./types.js").View} view */
export const spareNames = ({ players, creatures }) =>
  translator?.spare([...Object.values(players), ...Object.values(creatures).filter(({ side }) => side === "hero")].map(({ name }) => name));

/** @param {string} text @param {Record<string, unknown>} values */
const wording = (text, values) => translator?.message(text, values) ?? text.replace(/##.*/, "");

/**
 * @param {string} text English, with `{name}` for each value. After `##` it may say which sense is meant: "Save##a saving throw"
 * @param {Record<string, unknown>} [values]
 */
export const t = (text, values = {}) =>
  wording(text, values).replace(/\{(\w+)([*#!]?)\}/g, (whole, name, mark) => (name in values ? (/[*!]/.test(mark) ? logged : dice)(String(values[name])) : whole));

/** Text that the hub made: a label, a message, a name from its packs. Never what a person typed. @param {string | null | undefined} text */
export const said = (text) => (text && translator ? translator.said(String(text)) : (text ?? ""));

/** As `said`, for a line of the log, a refused intent or what undo would take back. @param {string | null | undefined} text */
export const logged = (text) => (text && translator ? translator.said(text, true) : (text ?? ""));

/** As `t`, where values are elements. @param {string} text marked with N() @param {Record<string, unknown>} values */
export const rich = (text, values) => wording(text, values).split(/\{(\w+)[*#!]?\}/).map((piece, at) => (at % 2 ? values[piece] : piece));
