// The account that this browser is signed in to. Its cookie is out of any script's reach.
import { call } from "../lib/api.js";
import { useEffect, useState } from "../lib/ui.js";

/** @typedef {{ table: string, name: string, rulebook: string, gm: boolean, player: string | null, characters: string[] }} OwnTable */
/** @typedef {{ account: { name: string, email: string, hosts: boolean } | null, tables: OwnTable[], takes_passwords?: boolean }} Own */

/** Null until the hub has answered. @returns {[Own | null, (own: Own) => void]} */
export function useAccount() {
  const [own, setOwn] = useState(/** @type {Own | null} */ (null));
  useEffect(() => void call("GET", "/api/account").then(setOwn, () => setOwn({ account: null, tables: [] })), []);
  return [own, setOwn];
}
