// The board's members of the GM's view.

export interface Budget {
  cost: number;
  base: number;
  band: string;
  meter: number;
}

/** A catalog's threat has all of these; one that was made up, or a pack's monster, only some. */
export interface Threat {
  name: string;
  role: string | null;
  tier: number | null;
  themes?: string[];
  attack?: { name: string; bonus: number; damage: string };
  signature?: { name: string; effect: string };
  description?: string;
  hp?: number;
  defence?: number | null;
}

export interface Origin extends Threat {
  key: string;
  threat: string | null;
  monster: string | null;
  /** At the table: its attack is on its sheet, in the rulebook's terms. */
  armed?: boolean;
}

export interface Planned extends Origin {
  count: number;
  cost: number;
  proposed: boolean;
}

export interface Plan {
  name: string;
  tier: number;
  heroes: number | null;
  notes: string;
  threats: Planned[];
  budget: Budget;
}

export interface Npc {
  name: string;
  side: "ally" | "foe";
  max_hp: number;
  ac: number | null;
  count: number;
  leader: { name: string; max_hp: number; ac: number | null } | null;
  notes: string;
}

export interface Place {
  name: string;
  notes: string;
  npcs: string[];
  maps: string[];
  encounters: string[];
}

declare module "../lib/types.js" {
  interface Shown {
    threat?: Origin;
  }
  interface View {
    encounters: Record<string, Plan>;
    places: Record<string, Place>;
    npcs: Record<string, Npc>;
    afield: Budget | null;
    spotlight: Record<string, { acted: number; spoke: number }>;
    scenes: { kind: string; title: string | null; at: number }[];
    session: { number: number; ended: boolean; recap: string; started: number | null; seconds: number | null; halted: boolean };
  }
}
