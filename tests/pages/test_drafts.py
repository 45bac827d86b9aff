"""What was typed outlives a reload and a dropped link, and is not thrown away unasked."""

from playwright.sync_api import expect

from tests.support.browser import press, show, tap
from tests.support.look import check_look


def test_the_notes_of_a_plan_outlive_a_reload_and_a_hub_that_is_away(room):
    room.table.send("encounter.plan", encounter="e", name="Weir", tier=1)
    gm = room.console()

    def notes():
        gm.reload()
        show(gm, "Plan")
        tap(gm.get_by_role("button", name="Weir No threats"))
        return gm.get_by_label("Your notes")

    notes().fill("The eel can talk.")
    expect(notes()).to_have_value("The eel can talk.")
    expect(gm.get_by_text("Not saved yet.")).to_be_visible()
    check_look(gm)
    room.hub.stop()
    expect(gm.get_by_text("Offline")).to_be_visible()
    press(gm, "Save")
    room.hub.start()
    expect(notes()).to_have_value("The eel can talk.")
    press(gm, "Save")
    expect(gm.get_by_text("Saved.", exact=True)).to_be_visible()
    assert room.table.view()["encounters"]["e"]["notes"] == "The eel can talk."
    room.table.send("undo")
    expect(gm.get_by_label("Your notes")).to_have_value("")


def test_the_npc_dialog_asks_before_it_closes_and_comes_back_after_a_reload(room):
    gm, asked = room.console(), []
    gm.on("dialog", lambda question: (asked.append(question.message), question.dismiss()))

    def name():
        show(gm, "Plan")
        press(gm, "NPCs", "New NPC or group")
        return gm.get_by_role("dialog").get_by_label("Name", exact=True)

    name().fill("Borin")
    press(gm, "Close")
    gm.keyboard.press("Escape")
    assert asked == ["Throw these changes away?"] * 2
    gm.reload()
    expect(name()).to_have_value("Borin")


def test_the_monster_editor_comes_back_after_a_reload(room):
    gm = room.open(f"/#owner={room.hub.owner_key}")
    gm.get_by_role("heading", name="Run a game").wait_for()
    room.open(room.link("/gm", room.table.gm_key), page=gm)

    def name():
        show(gm, "Packs")
        press(gm, "New monster")
        return gm.get_by_label("Monster’s name")

    name().fill("Bog hag")
    gm.reload()
    expect(name()).to_have_value("Bog hag")
    press(gm, "Discard it")
    expect(gm.get_by_label("Monster’s name")).to_have_value("")


def test_a_made_up_threat_is_saved_at_the_tier_that_is_shown(room):
    room.new_table("bx").send("encounter.plan", encounter="e", name="Weir", tier=1)
    gm = room.console()
    show(gm, "Plan")
    tap(gm.get_by_role("button", name="Weir No threats"))
    press(gm, "Add threats", "Make up")
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("Tier").select_option("3")
    for name in ("Bandit", "Captain"):
        dialog.get_by_label("Name").fill(name)
        dialog.get_by_label("Defence").fill("2")
        expect(dialog).to_contain_text("Armour class 9")
        press(dialog, "Add to the plan")
        expect(dialog.get_by_label("Name")).to_have_value("")
        expect(dialog.get_by_label("Tier")).to_have_value("3")
    assert [line["tier"] for line in room.table.view()["encounters"]["e"]["threats"]] == [3, 3]
