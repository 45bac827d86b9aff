// How to join this table: a QR code, and the address and code to type instead.
import { call } from "../lib/api.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { N, rich, t } from "../lib/words.js";

/** The hub's address as other devices in the room reach it. */
export function useRoomAddress() {
  const [address, setAddress] = useState(location.origin);
  useEffect(() => void call("GET", "/api/address").then((reply) => setAddress(reply.address), () => {}), []);
  return address;
}

/** @param {{ code: string }} props */
export function Invitation({ code }) {
  const address = useRoomAddress().replace("http://", "");
  return html`<div class="invitation">
    <img src="/join/${code}/qr.svg" alt=${t("QR code for joining this table")} />
    <p>${rich(N("Scan to join, or open {address} and enter {code}"), { address: html`<b>${address}</b>`, code: html`<strong class="code" translate=${false}>${code}</strong>` })}</p>
  </div>`;
}

/** @param {{ value?: string, label?: string }} props */
export function CodeField({ value, label = t("Table code") }) {
  return html`<label class="field">
    <span>${label}</span>
    <input class="code" name="code" defaultValue=${value ?? ""} required maxlength="20" autocapitalize="characters" spellcheck=${false} />
  </label>`;
}
