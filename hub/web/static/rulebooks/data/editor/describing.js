// How a form is described to fields.js, which draws it. The rulebook editor and the homebrew editors share these.

/** @import { Doc } from "./changes.js" */
/**
 * @typedef {object} Field
 * @property {string} key dots lead further in. Faults at that place are shown beside it
 * @property {string} label
 * @property {"text" | "long" | "code" | "number" | "check" | "pick" | "picks" | "words" | "amounts" | "list" | "group" | "drawn"} kind
 * @property {(doc: Doc, entry: Doc) => string[][]} [among] values with their labels, and perhaps a heading
 * @property {(entry: Doc) => unknown} [when]
 * @property {any} [usual] what it is when left out
 * @property {string} [hint]
 * @property {boolean} [rare] under More
 * @property {number} [rows] of a long one
 * @property {boolean} [half] it shares its row
 * @property {(entry: Doc) => any} [read] with `write`, for a field that is more or less than one member
 * @property {(entry: Doc, value: any) => Doc} [write]
 * @property {List} [list]
 * @property {Field[]} [fields] of a group, whose label stands for More
 * @property {Function} [draw] a control of its own, which is handed `field`, `among` and a `spot` with `value` and `set`
 * @property {any} [given] whatever else that control needs
 */
/**
 * @typedef {object} List
 * @property {(entry: Doc) => Field[]} fields
 * @property {string} add its button, or with `named` the label of its field
 * @property {string} [example]
 * @property {string} [named] the member that takes a typed name. With `label`, an id is made too
 * @property {(doc: Doc, earlier: Doc[]) => Doc} [fresh]
 * @property {(entry: Doc) => string} [title] what its row is called
 * @property {(entry: Doc, doc: Doc) => unknown[]} [told] what its closed row says
 * @property {(entry: Doc) => boolean} [unfolded] whether its row starts open
 * @property {boolean} [opens] a row that is added from elsewhere opens
 */

/** @type {(kind: Field["kind"]) => (key: string, label: string, more?: Partial<Field>) => Field} */
export const of = (kind) => (key, label, more) => ({ key, label, kind, ...more });
export const [text, long, code, number, check, pick, picks, words, amounts] = /** @type {const} */ (["text", "long", "code", "number", "check", "pick", "picks", "words", "amounts"]).map(of);
/** @type {(key: string, label: string, list: List, more?: Partial<Field>) => Field} */
export const list = (key, label, list, more) => of("list")(key, label, { list, ...more });
