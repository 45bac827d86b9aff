from playwright.sync_api import expect

from tests.packs import samples
from tests.support.browser import press, show, tap
from tests.support.look import MARKUP, check_look

NARROW = {"viewport": {"width": 360, "height": 700}}
BOX = "A stat block, a whole bestiary, a spell or an item"


def test_a_gm_pastes_a_boss_corrects_it_across_a_reload_and_fights_it(room):
    table = room.new_table("fifth")
    gm = room.console(NARROW)
    show(gm, "Add")
    check_look(gm)
    press(gm, "Paste a stat block")
    gm.get_by_label(BOX).fill(samples.PLAIN.replace("Sleight of Hand", "Dredging"))
    check_look(gm)
    press(gm, "Read it")
    expect(gm.get_by_text("without “dredging”")).to_be_visible()
    expect(gm.get_by_text("+7 · 1d8-1 piercing + 2d6 poison")).to_be_visible()
    check_look(gm)
    press(gm, "Correct Fen Warden")
    gm.get_by_label("Monster’s name").fill(MARKUP)
    gm.get_by_role("dialog").get_by_label("Hit points", exact=True).fill("140")
    check_look(gm)
    press(gm, "Save")
    gm.reload()
    show(gm, "Add")
    press(gm, "Paste a stat block", "Add to the fight")
    expect(gm.get_by_role("dialog")).to_be_hidden()
    (boss,) = table.view()["creatures"].values()
    assert (boss["name"], boss["max_hp"], boss["combat"]["actions"][0]["bonus"]) == (MARKUP, 140, 7)


def test_a_file_of_many_is_saved_and_can_be_changed_under_packs(room):
    table = room.new_table("fifth-2024")
    gm = room.console(NARROW)
    show(gm, "Packs")
    press(gm, "Paste monsters, spells or items")
    book = "\n".join([samples.PLAIN, samples.OF_2024, samples.OSE, samples.SPELL, samples.ITEM])
    file = {"name": "marsh.md", "mimeType": "text/markdown", "buffer": book.encode()}
    gm.locator("dialog input[type=file]").set_input_files(file)
    tap(gm.locator("summary", has_text="Bog Imp"))
    press(gm, "Leave out Bog Imp")
    for name in ("Mire Bolt", "Reed Blade"):
        tap(gm.locator("summary", has_text=name))
    expect(gm.get_by_text("DEX save · 10 ft. area · 3d6 acid · restrained")).to_be_visible()
    check_look(gm)
    press(gm, "Save all 4")
    expect(gm.get_by_text("Saved 4 entries.")).to_be_visible()
    press(gm, "Close", "Delete Fen Warden")
    expect(gm.get_by_role("list", name="Pasted").get_by_role("listitem")).to_have_count(3)
    check_look(gm)
    press(gm, "Edit Cinder Hound")
    gm.locator(".packs").get_by_label("Hit points", exact=True).fill("50")
    press(gm, "Save")
    expect(gm.get_by_role("list", name="Pasted")).to_be_visible()
    table.send("creature.spawn", creature="hound", entry="cinder-hound")
    assert table.view()["creatures"]["hound"]["max_hp"] == 50


def test_a_cairn_monster_has_its_own_editor(room):
    table = room.new_table("cairn")
    gm = room.console(NARROW)
    show(gm, "Add")
    press(gm, "Paste a stat block")
    gm.get_by_label(BOX).fill(samples.CAIRN)
    press(gm, "Read it", "Correct Peat Troll")
    gm.get_by_role("dialog").get_by_label("Armour").fill("2")
    check_look(gm)
    press(gm, "Save", "Add to the fight")
    expect(gm.get_by_role("dialog")).to_be_hidden()
    assert [each["ac"] for each in table.view()["creatures"].values()] == [2]
