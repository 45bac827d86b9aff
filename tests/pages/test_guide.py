"""The guide's page, and the film as it is shipped."""

import re

import pytest
from playwright.sync_api import expect

from tablekeep.hub.web.shell import STATIC
from tests.support.browser import PHONE, press, tap
from tests.support.look import check_look

GUIDE = STATIC / "guide"
NARROW = PHONE | {"viewport": {"width": 320, "height": 640}}
PLAY = """async (film) => {
    film.muted = true;
    await film.play();
    film.currentTime = film.duration - 5;
    await new Promise((done) => (film.onseeked = done));
    const [shown, ...others] = [...film.textTracks].filter(({ mode }) => mode === 'showing');
    return { seconds: film.duration, at: film.currentTime, width: film.videoWidth, others: others.length,
        heard: film.webkitAudioDecodedByteCount, language: shown.language,
        cues: [...shown.cues].map(({ startTime, endTime, text }) => [startTime, endTime, text]) } }"""


@pytest.mark.parametrize(("language", "theme", "opening"), [("en", "light", "This is"), ("sv", "dark", "Det här är")])
def test_the_page_and_its_film(room, language, theme, opening):
    page, replies = room.device(NARROW | {"locale": language, "color_scheme": theme}), []
    page.on("response", lambda reply: replies.append(reply))
    room.open("/guide", page=page)
    tap(page.locator(".film summary"))
    for picture in page.locator(".part img").all():
        picture.scroll_into_view_if_needed()
        drawn, stated = picture.evaluate(
            """async (it) => (await it.decode(),
                [it.naturalWidth / it.naturalHeight, it.getAttribute('width') / it.getAttribute('height')])"""
        )
        assert drawn == pytest.approx(stated, rel=0.02)
    check_look(page)
    assert not re.search(r"[{}]|undefined", page.inner_text("main"))
    assert not any(reply.url.endswith(".mp4") for reply in replies)

    page.wait_for_selector("track[default]", state="attached")
    film = page.locator("video").evaluate(PLAY)
    assert 70 <= film["seconds"] <= 90
    assert film["at"] >= film["seconds"] - 5.1
    assert (film["width"], film["language"], film["others"]) == (1280, language, 0)
    assert film["heard"] > 0
    times = [time for start, end, _ in film["cues"] for time in (start, end)]
    assert times == sorted(times)
    assert film["seconds"] - 5 < times[-1] <= film["seconds"]
    words = " ".join(text for *_, text in film["cues"])
    assert words.startswith(opening)
    expect(page.locator(".film details p")).to_have_text(words)
    assert all(reply.ok or reply.status == 304 for reply in replies)
    parts = {(reply.status, reply.headers["content-type"]) for reply in replies if reply.url.endswith(".mp4")}
    assert parts == {(206, "video/mp4")}
    assert {reply.headers["content-type"] for reply in replies if reply.url.endswith(".webp")} == {"image/webp"}


def test_the_ways_to_it(room):
    home = room.open("/")
    tap(home.get_by_role("link", name="Guide"))
    expect(home.get_by_role("heading", name="For players")).to_be_visible()

    phone = room.phone("Maja")
    press(phone, "This device")
    with phone.context.expect_page() as opened:
        tap(phone.get_by_role("link", name="How to install"))
    expect(opened.value.get_by_role("heading", name="As an app")).to_be_in_viewport()
    expect(opened.value.get_by_text(room.origin, exact=True)).to_be_visible()
    assert "/guide" not in phone.evaluate("async () => (await fetch('/worker.js')).text()")


def test_it_is_small():
    assert (GUIDE / "media/film.mp4").stat().st_size <= 1_500_000
    assert sum(file.stat().st_size for file in GUIDE.glob("media/*.webp")) <= 250_000


def test_the_controls_that_it_names_are_on_the_pages():
    named = re.findall(r'^  \w+: N\((".*")\),$', (GUIDE / "chapters.js").read_text(encoding="utf-8"), re.MULTILINE)
    scripts = (path for path in STATIC.rglob("*.js") if not {"guide", "vendor"} & {*path.relative_to(STATIC).parts})
    pages = "".join(path.read_text(encoding="utf-8") for path in scripts)
    assert len(named) > 20
    assert [name for name in named if f"t({name})" not in pages and f"N({name})" not in pages] == []


def test_a_chapter_button_does_not_load_the_page_again(room):
    page = room.open("/guide")
    page.locator("video").evaluate("(film) => (film.dataset.same = 'yes')")
    page.get_by_role("navigation").get_by_role("link").last.click()
    page.wait_for_timeout(500)
    assert page.locator("video").get_attribute("data-same") == "yes"
