"""The pages in Swedish, read for any English that is left, and a third language from the data folder."""

import ast
import json
import re
from pathlib import Path
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from tablekeep.hub.engine.messages import id_of, with_ids
from tablekeep.hub.languages import shipped_text
from tablekeep.hub.languages.fluent import english, messages_in, template_of
from tablekeep.hub.packs.built_in import BUILT_IN, whole
from tests.characters.builds import build
from tests.languages.evenings import heard
from tests.support.browser import HOST, LAPTOP, PHONE, TV, press, show, tap
from tests.support.demo import demo_hub, seat_links
from tests.support.look import SPILLS

HUB = Path(__file__).parents[2] / "hub"
ENGLISH = [template_of(message.value) for message in english().values()]
SWEDISH = [template_of(m.value, form) for m in messages_in(shipped_text("sv")).values() for form in (0, -1)]
WORD = re.compile(r"[^\W\d_]{2,}")
SHOWN = """() => {
  const walk = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [document.title];
  while (walk.nextNode())
    if (!walk.currentNode.parentElement.closest("[lang=en], [translate=no], code")) texts.push(walk.currentNode.data);
  for (const name of ["placeholder", "aria-label", "title", "alt"])
    for (const element of document.querySelectorAll(`[${name}]`)) texts.push(element.getAttribute(name));
  return texts.map((text) => text.trim()).filter(Boolean) }"""
CUT_OFF = """() => [...document.querySelectorAll("nav.tabs > button, .sheet .sections button, .sheet .save")]
  .filter((button) => button.scrollWidth > button.clientWidth).map((button) => button.textContent)"""
EACH = """async ([given, module, how]) => {
  const found = await import(`/static/lib/${module}.js`);
  return given.map((one) => found[how](one)) }"""


def words_in(texts):
    return {word.lower() for text in texts for word in WORD.findall(re.sub(r"\{\w+\}", " ", text))}


ENGLISH_WORDS = words_in(ENGLISH) - words_in(SWEDISH)


def strings_in(value):
    if isinstance(value, str):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from strings_in(inner)


def content():
    """What stays English by design, longest first: the demo's own writing, the threats, and the SRD's long lists."""
    packs = [whole(BUILT_IN / name) for name in ("srd-5.1", "srd-5.2", "threats.json")]
    texts = {text for pack in packs for text in strings_in(pack) if text[:1].isupper()}
    for demo in (HUB / "demos").glob("*.py"):
        written = (node.value for node in ast.walk(ast.parse(demo.read_bytes())) if isinstance(node, ast.Constant))
        texts.update(text for text in written if isinstance(text, str) and text[:1].isupper())
    return sorted(texts, key=len, reverse=True)


CONTENT = content()
ADVENTURE = " ".join(WORD.findall((HUB / "modules/the-drowned-bell.md").read_text(encoding="utf-8")))


def from_the_adventure(text):
    words = WORD.findall(text)
    return len(words) > 1 and " ".join(words[:6]) in ADVENTURE


def english_in(texts, names=()):
    """Creatures keep the `names` that they were given."""
    given = sorted({re.escape(name.rstrip("0123456789 ")) for name in names}, key=len, reverse=True)
    untouched = re.compile("|".join([r"<\w+>|”[^”]*”|`[^`]*`|tablekeep \w+|\S*\w[./_]\w\S*", *given]))
    left = []
    for text in sorted(set(texts)):
        rest = untouched.sub(" ", text)
        if (words_in([rest]) & ENGLISH_WORDS or re.search(r"\b\d*d\d", rest)) and not from_the_adventure(text):
            for known in (known for known in CONTENT if known in text):
                rest = rest.replace(known, " ")
            parts = [part for part in re.split(r" [·|→] |: |\d\. |äventyret", rest) if not from_the_adventure(part)]
            if words_in(parts) & ENGLISH_WORDS or re.search(r"\b\d*d\d", " ".join(parts)):
                left.append(text)
    return left


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    codes = (f"Q{n}CP9{m}" for m in "6743" for n in "34679")  # a code may spell an English word, here the copper piece
    with (
        patch("tablekeep.hub.tables.door.random_code", codes.__next__),
        demo_hub(tmp_path_factory.mktemp("demo")) as up,
    ):
        yield up


@pytest.fixture
def visit(browser, demo):
    contexts = []

    def opened(path, size=PHONE, locale="sv-SE"):
        contexts.append(browser.new_context(locale=locale, **size))
        page = contexts[-1].new_page()
        page.goto(f"http://{HOST}:{demo[0].port}{path}", wait_until="networkidle")
        return page

    yield opened
    for context in contexts:
        context.close()


def every_tab(page, look):
    loading = set()
    page.on("request", lambda request: loading.add(request))
    for end in ("requestfinished", "requestfailed"):
        page.on(end, lambda request: loading.discard(request))
    page.locator("nav.tabs").wait_for()
    for tab in [button.get_attribute("data-tab") for button in page.locator("nav.tabs [data-tab]").all()]:
        page.locator(f'nav.tabs [data-tab="{tab}"]').dispatch_event("click")
        expect(page.locator(f'nav.tabs [data-tab="{tab}"]')).to_have_attribute("aria-current", "page")
        page.wait_for_timeout(120)
        while loading:
            page.wait_for_timeout(120)
        assert page.evaluate(SPILLS) + page.evaluate(CUT_OFF) == [], tab
        look(page)
        yield from page.evaluate(SHOWN)


@pytest.mark.parametrize("rulebook", ["generic", "dragonbane", "bx", "fifth", "fifth-2024"])
def test_no_english_is_left_at_a_table(visit, demo, rulebook, look=lambda page: None):
    links = seat_links(demo[1][rulebook])
    texts = [text for path in ("/gm", "/play") for text in every_tab(visit(links[path]), look)]
    tv = visit(links["/tv"], TV)
    expect(tv.locator(".heroes")).to_be_attached()
    look(tv)
    assert len(set(texts)) > 150
    names = [creature["name"] for creature in demo[1][rulebook].view()["creatures"].values()]
    left = english_in(texts + tv.evaluate(SHOWN), names)
    assert not left, "\n".join(left)


def test_no_english_is_left_at_the_doors(visit, demo):
    owner, left = f"#owner={demo[0].owner_key}", []
    for path in ("/", f"/{owner}", "/play", "/tv", "/owner", f"/owner{owner}"):
        page = visit(path, LAPTOP)
        expect(page.locator("html")).to_have_attribute("lang", "sv")
        if path == f"/owner{owner}":
            page.get_by_text("Datamapp", exact=True).wait_for()  # doctor's findings come last
        left += english_in(page.evaluate(SHOWN), names=["Cairn", "Forged in the Dark"])
    assert not left, "\n".join(left)


def test_what_the_hub_says_in_random_evenings_is_worded(visit):
    texts, names = heard(seeds=[0], length=150)
    said = visit("/").evaluate(EACH, [[json.dumps(with_ids(text)) for text in texts], "words", "parseWorded"])
    assert len(said) > 400
    # An intent added to the engine reshuffles the evenings, and may turn up a typed or a spell's name in lower case.
    assert len(left := english_in(said, names)) < len(said) / 50, "\n".join(left)


def test_a_page_and_the_hub_give_a_message_the_same_id(visit):
    texts = [*ENGLISH, "…", "İ 😀 ÅÄÖ", "Save##a saving throw"]
    assert visit("/").evaluate(EACH, [texts, "catalogue", "idOf"]) == [id_of(text) for text in texts]


def test_each_screen_words_the_log_in_its_own_language_and_leaves_names_alone(visit, demo):
    table = demo[0].new_table()
    link = f"/gm#table={table.id}&key={table.gm_key}"
    swedish, plain = visit(link), visit(link, locale="en-GB")
    table.send("creature.add", creature="wolf", name="Wolf", side="hero", max_hp=9)
    table.send("creature.add", creature="prone", name="Prone", side="foe", max_hp=9, alias="d6")
    table.send("condition.add", creature="prone", name="prone", turns=1)
    table.send("condition.add", creature="wolf", name="armour", turns=2)
    table.send("hit", creature="wolf", amount=3, damage_type="fire")
    table.send("whisper", creature="wolf", text="The fight begins")
    table.send("hit", creature="prone", amount=1)
    table.send("undo")
    lines = {
        "Prone is prone for 1 turn": "Prone är liggande i 1 tur",
        "Wolf is armour for 2 turns": "Wolf är armour i 2 turer",
        "Wolf: -3 fire from the GM": "Wolf: -3 eld från SL",
        "Whispered to Wolf: The fight begins": "Viskat till Wolf: The fight begins",
        "Taken back: Prone -1": "Ångrat: Prone -1",
    }
    for page, wanted in ((plain, lines), (swedish, lines.values()), (visit(link), lines.values())):
        show(page, "Log")
        for line in wanted:
            expect(page.locator(".log").get_by_text(line, exact=True)).to_be_visible()
    seen = demo[0].call("GET", f"/api/tables/{table.id}/view", table.display_key, headers={"Tablekeep-Messages": "ids"})
    told = seen[1]["log"][-1]["text"]
    assert (told["text"], told["args"]["change"]["args"]) == ("Taken back: d6 is hit", {"who": "d6"})
    assert "Prone" not in json.dumps(seen[1]["log"])


def test_a_spell_keeps_its_name_where_a_weapon_and_a_class_are_worded(visit, demo):
    table = demo[0].new_table("fifth")
    cleric = build("cleric", name="Ada", picks={"spells.prepared": ["bane"], "cantrips": ["light"]})
    table.send("character.create", creature="ada", **cleric)
    table.add("Mace", "foe", 99)
    table.send("character.carry", creature="ada", item="dagger")
    table.send("character.equip", creature="ada", item="dagger")
    table.send("attack", creature="ada", action="dagger", targets=["mace"])
    table.send("cast", creature="ada", spell="bane", targets=["mace"])
    table.send("cast", creature="ada", spell="light", targets=["ada"])
    gm = visit(f"/gm#table={table.id}&key={table.gm_key}")
    show(gm, "Log")
    for line in ("Ada kastar Bane", "Ada kastar Light", "Ada använder Dolk", "Mace"):
        expect(gm.locator(".log")).to_contain_text(line)

    show(gm, "Fight")
    press(gm, re.compile("^Ada \\d"), "Formulär")
    expect(gm.get_by_role("dialog")).to_contain_text("Människa, Präst på nivå 1")
    texts = []
    for part in gm.locator(".sheet .sections button").all():
        tap(part)
        texts += gm.evaluate(SHOWN)
    tap(gm.locator(".sheet .pending"))
    expect(gm.locator(".wizard")).to_be_visible()
    assert english_in(texts + gm.evaluate(SHOWN), ["Mace", "Friday"]) == []


def test_dice_are_written_with_the_languages_letter_and_keep_their_labels(visit):
    written = {"4d6dl1+d%": "4T6dl1+T%", "2d6[d4 of it]+d8": "2T6[d4 of it]+T8", "constructor": "constructor"}
    assert visit("/").evaluate(EACH, [list(written), "words", "dice"]) == list(written.values())


def test_a_swedish_gm_rolls_t20_and_meets_swedish_creatures(visit, demo):
    table = demo[0].new_table("dragonbane")
    gm = visit(f"/gm#table={table.id}&key={table.gm_key}")
    show(gm, "Dice")
    gm.locator("input[name=expr]").fill("T20 nackdel")
    press(gm, "Slå")
    expect(gm.locator(".roll").first).to_contain_text("T20 nackdel")
    assert len(table.view()["rolls"][-1]["faces"]) == 2
    table.send("roll", expr="2d6", label="Sword")
    expect(gm.locator(".roll").first).to_contain_text(re.compile("Sword.*2T6|2T6.*Sword"))
    gm.locator("input[name=expr]").fill("2T")
    press(gm, "Slå")
    expect(gm.get_by_role("alert").first).to_contain_text("Tärningsuttrycket")

    show(gm, "Fortune")
    table.send("wander.roll", terrain="forest", faces=[15])
    press(gm, "Sätt in i striden, dolda")
    expect(gm.get_by_role("article", name="Möte")).to_contain_text("De väntar dolda")
    assert [creature["name"] for creature in table.view()["creatures"].values()] == ["Brunbjörn"]


def test_a_language_dropped_in_the_data_folder_is_offered_and_remembered(visit, demo):
    folder = demo[0].data / "languages"
    folder.mkdir()
    german = {"name": "Deutsch", "die": "W", "pages": {"Join a table": "An einen Tisch setzen"}}
    (folder / "de.json").write_text(json.dumps({"format": "tablekeep-language", "version": 1} | german))
    (folder / "nb.ftl").write_text(f"language-version = 2\nlanguage-name = Norsk\n{id_of('Join a table')} = Bli med")
    (folder / "fi.json").write_text("{\n,")
    try:
        page = visit("/", locale="en-GB")
        fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        assert not [name for name in fetched if re.search("language|catalogue|fluent", name)]
        press(page, "This device")
        expect(page.get_by_role("dialog")).to_contain_text("fi.json: The JSON is broken at line 2")
        tap(page.get_by_role("button", name="Deutsch"))
        expect(page.get_by_role("heading", name="An einen Tisch setzen")).to_be_visible()
        expect(page.get_by_role("button", name="Join", exact=True)).to_be_visible()
        expect(page.locator("html")).to_have_attribute("lang", "de")
        assert page.evaluate(EACH, [["2d6"], "words", "dice"]) == ["2W6"]
        assert page.evaluate(EACH, [["2w6+W4"], "words", "undiced"]) == ["2d6+d4"]
        expect(visit("/", locale="de-AT").locator("html")).to_have_attribute("lang", "de")
        expect(visit("/", locale="nb").get_by_role("heading", name="Bli med")).to_be_visible()
        expect(visit("/", locale="fi").locator("html")).to_have_attribute("lang", "en")
    finally:
        for path in folder.iterdir():
            path.unlink()


def test_the_built_in_advisor_is_worded_in_its_answer_and_in_the_view(visit, demo):
    table, page = demo[0].new_table(), visit("/")
    table.add("Ada")
    ids, path = {"Tablekeep-Messages": "ids"}, f"/api/tables/{table.id}"
    answer = demo[0].call("POST", f"{path}/asks/beats", table.gm_key, {}, ids)[1]
    advice = demo[0].call("GET", f"{path}/view", table.gm_key, headers=ids)[1]["advice"]
    answer, advice = page.evaluate(EACH, [[json.dumps(answer), json.dumps(advice)], "words", "parseWorded"])
    for beats, pins in ((answer, answer["complications"]), (advice["beats"], advice["pins"].values())):
        texts = [beats["spotlight"]["why"], beats["pacing"]["why"], beats["delivery"], *beats["questions"]]
        assert texts[0].startswith("Det står lika, så börja med Ada. ")
        assert english_in(texts + [pin["text"] for pin in pins], ["Ada"]) == []
    assert table.view()["advice"]["beats"]["spotlight"]["why"].startswith("The tally is level, so start with Ada. ")
