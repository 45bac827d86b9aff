// What the builder's routes answer.
import type { SheetView } from "views/fifth.js";

export interface Draft {
  class: string | null;
  species: string | null;
  level: number;
  /** The class that it takes from each of these levels on. */
  multiclass: Record<string, string>;
  method: string;
  abilities: Record<string, number>;
  picks: Record<string, string[]>;
  portrait: string;
}

export interface Option {
  id: string;
  name: string;
  text: string;
  unmet: string | null;
  group: string;
}

export interface Asked {
  id: string;
  name: string;
  /** Its answer is a field of the draft, not one of its picks. */
  field: boolean;
  count: number;
  optional: boolean;
  picked: string[];
  locked: string[];
  options: Option[];
}

export interface ScoreRow {
  id: string;
  name: string;
  base: number;
  score: number;
  modifier: number;
  primary: boolean;
  lower: number | null;
  higher: number | null;
  unmet: string | null;
}

export interface Judged {
  draft: Draft;
  /** Of a character that exists: its build as stored. */
  base?: Draft | null;
  dropped: string[];
  step: string;
  steps: { id: string; todo: string[]; skip: boolean }[];
  least_level: number;
  /** Whether its earlier choices may be changed. */
  free: boolean;
  classes: { levels: string[]; options: Option[] } | null;
  questions: Asked[];
  scores: { fixed: boolean; pool: number[] | null; points: number; rows: ScoreRow[] } | null;
  preview: { ac: number; max_hp: number; sheet: SheetView } | null;
}

/** What survives a reload. */
export interface Work {
  draft: Draft | null;
  base?: Draft;
  step: string;
  name: string;
  roll_hp?: boolean;
  faces?: string;
}

export type Ask = (body: { draft: Draft | null; base?: Draft; step: string; fill: boolean }) => Promise<Judged>;
export type Change = (change: (draft: Draft) => Partial<Draft>) => void;
