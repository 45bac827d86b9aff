import type { Creature, Live, Seat } from "../lib/types.js";

export interface Props extends Live {
  seat: Seat;
  creature?: Creature | null;
  open: (kind: string, creature?: string, data?: unknown) => void;
  onClose: () => void;
}
