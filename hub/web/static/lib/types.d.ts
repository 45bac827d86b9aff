// The view as the hub sends it. docs/api.md says who gets which member.

export interface SavedRoll {
  label: string;
  expr: string;
}

export interface Shown {
  name: string;
  side: "hero" | "ally" | "foe";
  status: string;
  health: "unhurt" | "hurt" | "bloodied" | "down";
  initiative: number | null;
  delayed: boolean;
  ready: string | null;
  conditions: Record<string, { turns: number | null }>;
  player: string | null;
  hp?: number;
  max_hp?: number;
  temp_hp?: number;
  ac?: number | null;
  stress?: number | null;
  /** The rulebook's own. */
  sheet?: any;
  why?: Record<string, { label: string; value: number }[]>;
  hidden?: boolean;
  until_seen?: boolean;
  away?: boolean;
  alias?: string | null;
  notes?: string;
  tiebreak?: number;
  last_change?: { amount: number; source: string } | null;
}

export type Creature = Shown & { id: string };

export interface Roll {
  expr: string;
  total: number;
  faces: number[];
  sides: number[];
  dropped: number[];
  physical: boolean;
  secret: boolean;
  by: string;
  label: string;
  /** The label is a person's own words. */
  typed?: boolean;
  creature?: string;
  outcome?: string;
  moment?: "critical" | "fumble" | "dragon" | "demon";
}

export interface Slot {
  id: string;
  label: string;
  creatures: string[];
  initiative?: number;
  spent?: boolean;
}

export interface Line {
  text: string;
  card?: { kind: string } & Record<string, any>;
  entry?: number;
  twin?: boolean;
  undoes?: number;
  redoes?: number;
}

export interface View {
  seq: number;
  you: { role: string; player: string | null; co_gm?: boolean };
  table: { name: string; code: string; rulebook: string; player_faces: boolean; by_number: boolean; armour: string; conditions: Record<string, string> };
  creatures: Record<string, Shown>;
  fight: null | { round: number; turn: string | null; next: string | null; done: string[]; order: string[]; slot: string | null; slots: Slot[] };
  players: Record<string, { name: string; asks_for?: string | null; refused?: boolean; co_gm?: boolean }>;
  whispers: Record<string, { creature: string; text: string; at: number; read: boolean }>;
  rolls: Roll[];
  log: Line[];
  undo?: string | null;
  redo?: string | null;
  undo_entry?: number | null;
  redo_entry?: number | null;
}

export interface Seat {
  table: string;
  key: string;
}

export interface Reply {
  seq: number;
  result?: any;
}

export type Intent = { type: string } & Record<string, unknown>;

/** Resolves to the hub's reply, or to null once a refusal has been shown. */
export type Send = (intent: Intent) => Promise<Reply | null>;

/** What nearly every component is handed. */
export interface Live {
  view: View;
  send: Send;
}
