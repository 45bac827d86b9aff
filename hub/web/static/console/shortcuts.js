// Keys for a GM on a laptop. They do nothing in a field or a dialog, and can be turned off for speech input.
import { actingIn } from "../lib/creatures.js";
import { recall } from "../lib/keys.js";
import { useEffect, useRef } from "../lib/ui.js";
import { N } from "../lib/words.js";
import { lookUp } from "../parts/look-up.js";

/** @import { ConsoleProps } from "./types.js" */

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
const focusedRow = () => /** @type {HTMLElement | null | undefined} */ (document.activeElement?.closest("[data-creature]"));

/** For the row with the focus, or else for whoever acts. @param {string} kind @returns {(props: ConsoleProps) => unknown} */
const opens = (kind) => ({ view, open }) => {
  const creature = focusedRow()?.dataset.creature ?? actingIn(view)[0];
  return creature && open(kind, creature);
};

/** @param {number} by */
const steps = (by) => () => {
  const rows = all("[data-creature]");
  const from = rows.indexOf(focusedRow() ?? all("[data-creature][aria-current=true]")[0]);
  /** @type {HTMLElement | null | undefined} */ (rows.at(from < 0 ? Math.min(by, 0) : (from + by) % rows.length)?.querySelector(".about"))?.focus();
};

/** @type {Record<string, [string, (props: ConsoleProps) => unknown]>} */
export const SHORTCUTS = {
  n: [N("Next turn, or whatever the main button says"), () => all(".thumb .next")[0]?.click()],
  j: [N("Go to the next creature"), steps(1)],
  k: [N("Go to the creature before"), steps(-1)],
  h: [N("Hit it: type the amount, then Enter"), opens("hit")],
  g: [N("Heal it"), opens("heal")],
  c: [N("Give it a condition"), opens("conditions")],
  m: [N("More about it"), opens("creature")],
  u: [N("Undo"), ({ view, send }) => view.undo && send({ type: "undo" })],
  y: [N("Redo"), ({ view, send }) => view.redo && send({ type: "redo" })],
  r: [N("Roll a d20"), ({ send, onTab }) => (onTab("Dice"), send({ type: "roll", expr: "d20" }))],
  a: [N("Add heroes and foes"), ({ onTab }) => onTab("Add")],
  b: [N("Blank the TV, or bring it back"), ({ view, send }) => send({ type: "tv.set", blank: !view.tv.blank })],
  "/": [N("Look up"), () => lookUp()],
  "?": [N("This list"), ({ open }) => open("shortcuts")],
};

/** @param {ConsoleProps} props */
export function Shortcuts(props) {
  const latest = useRef(props);
  latest.current = props;
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKeyDown(event) {
      const key = event.key?.toLowerCase();
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || (event.repeat && !"jk".includes(key))) return;
      if (recall("shortcuts") === false || all("dialog[open], :is(input:not([type=checkbox]), select, textarea):focus").length) return;
      if (/^[1-9]$/.test(key)) all("nav.tabs [data-tab]")[Number(key) - 1]?.click();
      else if (Object.hasOwn(SHORTCUTS, key)) SHORTCUTS[key][1](latest.current);
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  return null;
}
