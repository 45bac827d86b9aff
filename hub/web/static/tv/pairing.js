// A TV without a table. It has no keyboard, so it shows a code and the GM types.
import { call } from "../lib/api.js";
import { Form } from "../lib/forms.js";
import { complain } from "../lib/notices.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Doorway } from "../parts/frame.js";
import { CodeField } from "../parts/invitation.js";

/** @import { Seat } from "../lib/types.js" */

const ASK_MS = 1500;

/** The code to show, renewed as it lapses. @param {(seat: Seat) => void} onPaired */
function usePairing(onPaired) {
  const [code, setCode] = useState("");
  useEffect(() => {
    let [wanted, secret, timer] = [true, "", 0];
    async function ask() {
      const { state, seat } = secret ? await call("GET", "/api/pairing", secret) : { state: "lapsed", seat: null };
      if (state === "paired" && wanted) onPaired(seat);
      if (state !== "lapsed") return;
      setCode((secret = ""));
      const begun = await call("POST", "/api/pairing");
      secret = begun.secret;
      setCode(begun.code);
    }
    const keepAsking = () => ask().catch(complain).then(() => wanted && (timer = setTimeout(keepAsking, ASK_MS)));
    keepAsking();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, []);
  return code;
}

/** @param {{ onSeat: (seat: Seat) => void, children?: unknown }} props */
export function Pairing({ onSeat, children }) {
  const code = usePairing(onSeat);
  const watch = (/** @type {object} */ values) => call("POST", "/api/watch", null, values).then(onSeat, complain);
  return html`<div class="pairing"><${Doorway} title=${t("Show a table here")}>
    <section class="card offer">
      ${code && html`<img src="/pair/${code}/qr.svg" alt=${t("QR code for pairing this TV")} />`}
      <div>
        <p>${t("GM: scan this with your phone, or enter the code under TV on your console.")}</p>
        <strong class="code" role="status" translate=${false}>${code.slice(0, 3)} ${code.slice(3)}</strong>
      </div>
    </section>
    ${children}
    <${Form} class="row ends" onSend=${watch} keep>
      <${CodeField} label=${t("Or type the table code here")} />
      <button>${t("Show")}</button>
    <//>
  <//></div>`;
}
