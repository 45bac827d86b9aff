// The one door to Preact. Templates put values in as text, never as markup.
import htm from "/static/vendor/htm.js";
import { h, render as draw } from "/static/vendor/preact.js";
import { wordsLoaded } from "./words.js";

export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "/static/vendor/hooks.js";
export const html = htm.bind(h);

let worded = false;
wordsLoaded.then(() => (worded = true));

/** Draws at once, or as soon as this device's language has come. @param {Parameters<typeof draw>} given */
export async function render(...given) {
  if (!worded) await wordsLoaded;
  draw(...given);
}
