// The film, which `make guide` makes. Only its poster and captions are fetched before it is played.
import { html, useEffect, useState } from "../lib/ui.js";
import { language, t } from "../lib/words.js";

export const MEDIA = "/static/guide/media";
const CAPTIONS = { en: "English", sv: "Svenska" };
const read = () => (language in CAPTIONS ? language : "en");

/** The captions, without their times. */
function Transcript() {
  const [words, setWords] = useState("");
  useEffect(() => {
    fetch(`${MEDIA}/film.${read()}.vtt`)
      .then((reply) => reply.text())
      .then((captions) => setWords([...captions.matchAll(/-->.*\r?\n(.*)/g)].map((cue) => cue[1]).join(" ")), () => {});
  }, []);
  return words && html`<details><summary>${t("The film’s words")}</summary><p lang=${read()}>${words}</p></details>`;
}

export function Film() {
  return html`<section class="film" aria-label=${t("The film")}>
    <video controls playsinline preload="none" width="1280" height="720" poster="${MEDIA}/poster.webp" src="${MEDIA}/film.mp4">
      ${Object.entries(CAPTIONS).map(([code, name]) => html`<track kind="captions" srclang=${code} label=${name} src="${MEDIA}/film.${code}.vtt" default=${code === read()} />`)}
    </video>
    <small class="block muted">${t("The screens are Tablekeep’s own. The voice is synthetic, and speaks English.")}</small>
    <${Transcript} />
  </section>`;
}
