// The replies of hub/web/routes/lookup.py and books.py.
import type { Live, Seat } from "../lib/types.js";

export type Seated = Live & { seat: Seat };
export type Span = { text: string; bold: boolean; italic: boolean };
export type Block = { kind: "paragraph" | "heading" | "item" | "quote" | "fact" | "table"; spans: Span[]; rows: string[][]; depth: number; page: number | null };
export type Link = { key: string; title: string };
type Placed = { title: string; about: string; book: string | null; page: number | null };
export type Result = Placed & { key: string; kind: string; text: string; marks: string[] };
export type Article = Placed & { blocks: Block[]; links: Link[]; before: Link | null; after: Link | null; markdown: string | null };
export type Book = { id: string; title: string; pages: number | null; sections: number; warnings: string[]; problem: string | null };
export type Books = { books: Book[]; adding: { name: string; done: number; of: number } | null };

/** One step into the dialog. With none, it shows the search. */
export type Step = { key: string; marks?: string[] } | { note: { id?: string; title: string; text: string } } | { books: true };
