// Signing in, signing up, and choosing a password after a reset.
import { call } from "../lib/api.js";
import { Field } from "../lib/forms.js";
import { recall } from "../lib/keys.js";
import { complain } from "../lib/notices.js";
import { html, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { NewPassword, Password, PasswordForm } from "./password.js";

/** @import { Own } from "./own.js" */

/** @param {{ onDone: (own: Own) => void }} props */
export function SignInOrUp({ onDone }) {
  const [fresh, setFresh] = useState(false);
  /** An account made in the owner's browser may run games. @param {object} values */
  const send = (values) =>
    (fresh ? call("POST", "/api/account", recall("owner"), values) : call("POST", "/api/account/sign-in", null, values)).then(onDone, complain);
  return html`<section class="card stack" aria-label=${t("Account")}>
    <h2>${fresh ? t("Make an account") : t("Sign in")}</h2>
    <p class="muted">${t("An account keeps your tables and characters on any device.")}</p>
    <${PasswordForm} onSend=${send} keep>
      <${Field} label=${t("Email")} name="email" type="email" required maxlength="254" autocomplete="username" />
      ${fresh && html`<${Field} label=${t("What friends call you")} name="name" required maxlength="60" autocomplete="nickname" />`}
      ${fresh ? html`<${NewPassword} name="password" />` : html`<${Password} />`}
      <button class="primary">${fresh ? t("Sign up") : t("Sign in")}</button>
    <//>
    <button class="quiet" onClick=${() => setFresh(!fresh)}>${fresh ? t("I have an account") : t("I have no account yet")}</button>
    ${!fresh && html`<small class="muted">${t("Forgotten your password? The hub sends no mail, but its owner can reset it.")}</small>`}
  </section>`;
}

/** @param {{ token: string, onDone: (own: Own) => void }} props */
export function FinishReset({ token, onDone }) {
  const send = (/** @type {object} */ values) => call("POST", "/api/account/reset", null, { ...values, token }).then(onDone, complain);
  return html`<${PasswordForm} class="card stack" onSend=${send} keep>
    <h2>${t("Choose a new password")}</h2>
    <${NewPassword} />
    <button class="solid primary">${t("Save and sign in")}</button>
  <//>`;
}
