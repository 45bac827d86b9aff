"""Look-up on a phone: typing, opening, going back, notes and books."""

from playwright.sync_api import expect

from tests.support.browser import press, tap
from tests.support.look import MARKUP, check_look


def find(page, typed):
    page.get_by_role("searchbox", name="Look up").fill(typed)
    page.get_by_role("searchbox", name="Look up").press("Enter")
    return page.locator(".lookup article")


def test_a_player_looks_up_a_spell_and_a_condition(room):
    room.new_table("fifth").add("Oda")
    room.table.send("condition.add", creature="oda", name="prone")
    phone = room.phone("Ann", take="Oda")
    press(phone, "Look up")
    expect(phone.get_by_role("searchbox")).to_be_focused()
    expect(find(phone, "fierball")).to_contain_text("8d6 fire")
    check_look(phone)
    phone.go_back()
    expect(phone.locator(".lookup .found").first).to_contain_text("Fireball")
    expect(phone.get_by_role("button", name="Books")).to_have_count(0)
    check_look(phone)
    press(phone, "Close")
    tap(phone.get_by_title("Look up prone"))
    expect(phone.locator(".lookup article h2")).to_have_text("Prone")


def test_the_gm_opens_a_foe_writes_a_note_and_shares_a_book(room):
    room.new_table("fifth").send("creature.spawn", entry="goblin", creature="g")
    console = room.console()
    tap(console.locator("[data-creature=g] .about"))
    tap(console.get_by_role("link", name="Goblin"))
    expect(console.locator(".lookup article")).to_contain_text("Scimitar")
    console.go_back()
    expect(console.locator("dialog[open]")).to_have_count(1)  # the goblin's own is still there
    press(console, "Close", "Look up", "New note")
    console.get_by_label("Title").fill("Zorvath")
    console.get_by_label("Text, in Markdown").fill(f"He **salted** the well. {MARKUP}")
    press(console, "Save the note")
    expect(find(console, "salted")).to_contain_text("He salted the well.")
    press(console, "Edit")
    console.get_by_label("Text, in Markdown").fill("He repented.")
    press(console, "Save the note")
    expect(console.locator(".lookup article")).to_contain_text("He repented.")

    press(console, "Back", "Books")
    console.get_by_label("The owner’s link").fill(f"{room.origin}/#owner={room.hub.owner_key}")
    press(console, "Unlock")
    book = {"name": "Almanac.md", "mimeType": "text/markdown", "buffer": f"# Mizzle\n\nRain. `{MARKUP}`".encode()}
    console.locator(".lookup input[type=file]").set_input_files(book)
    press(console, "Players too")
    expect(console.get_by_role("button", name="Players too")).to_have_attribute("aria-pressed", "true")
    assert list(room.table.view()["books"].values()) == ["everyone"]
    check_look(console)
