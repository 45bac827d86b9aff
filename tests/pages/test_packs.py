import json

from playwright.sync_api import expect

from tablekeep.hub.packs.pack import read_pack
from tests.support.browser import press, show, tap
from tests.support.look import MARKUP, check_look

NARROW = {"viewport": {"width": 320, "height": 640}}


def packs_tab(room, rulebook):
    room.new_table(rulebook)
    gm = room.console(NARROW)
    gm.on("dialog", lambda question: question.accept())
    show(gm, "Packs")
    gm.get_by_label("The owner’s link").fill(f"{room.origin}/#owner={room.hub.owner_key}")
    check_look(gm)
    press(gm, "Unlock")
    return gm


def test_a_homebrew_monster_starts_from_a_published_one_and_reaches_the_table(room):
    gm = packs_tab(room, "fifth")
    gm.get_by_label("Or start from a monster").fill("owlb")
    press(gm, "Owlbear")
    gm.get_by_label("Monster’s name").fill(MARKUP)
    gm.get_by_label("DEX", exact=True).first.fill("18")
    press(gm, "Add an action")
    screech = gm.locator("details details[open]")
    screech.get_by_label("Its name").fill("Screech")
    screech.get_by_label("Saving throw").select_option("con")
    screech.get_by_label("Save DC").fill("14")
    press(screech, "Add damage on a failure")
    screech.get_by_label("Damage", exact=True).fill("3d6 + 1")
    screech.get_by_label("Damage type").select_option("thunder")
    screech.get_by_label("Conditions on a failure").select_option("deafened")
    screech.get_by_label("Recharges on").fill("5")
    gm.evaluate("document.querySelectorAll('.packs details').forEach((fold) => (fold.open = true))")
    gm.get_by_label("Resists").select_option("cold")
    gm.get_by_label("Spells").last.select_option("fireball")
    expect(gm.get_by_role("group", name="Fireball")).to_be_visible()
    press(gm, "Remove Beak")
    check_look(gm)
    press(gm, "Save as new")
    expect(gm.get_by_text("Find it under Add")).to_be_visible()

    (made,) = read_pack(room.hub.data / "packs/homebrew.json").shelves["fifth.monsters"].values()
    claws, action = made.actions
    assert (made.name, made.hp, made.initiative, made.resist, claws.attack) == (MARKUP, 59, 4, ["cold"], 7)
    assert (action.save.dc, action.save.damage[0].dice, action.limit.recharge) == (14, "3d6+1", 5)
    assert (action.save.conditions[0].condition, made.casting.spells[0].level) == ("deafened", 3)
    assert [strike.action for strike in made.multiattack[0]] == ["claws"]

    room.table.send("creature.spawn", entry=made.id, creature="o")
    press(gm, f"Edit {MARKUP}")
    gm.get_by_label("Monster’s name").fill("Screecher")
    press(gm, "Save", "Refresh this table’s copies")
    expect(gm.get_by_text("The packs have changed")).to_be_hidden()
    press(gm, "Delete Screecher")
    expect(gm.get_by_text("plays on with its own copies: Screecher")).to_be_visible()


def test_a_pack_is_uploaded_refused_and_removed(room):
    gm = packs_tab(room, "generic")

    def upload(hp):
        pack = {"format": "tablekeep-pack", "version": 2, "name": MARKUP, "credit": f"By {MARKUP}"}
        content = json.dumps(pack | {"monsters": [{"id": "eel", "name": "Eel", "hp": hp}]}).encode()
        gm.locator(".packs input[type=file]").set_input_files({"name": "fen.json", "mimeType": "", "buffer": content})

    upload(0)
    expect(gm.get_by_text("fen.json: The field “monsters.0.hp”")).to_be_visible(timeout=30_000)
    upload(9)
    expect(gm.get_by_text("Added fen.json.")).to_be_visible(timeout=30_000)
    check_look(gm)
    credits = room.open("/credits", NARROW)
    expect(credits.get_by_text("Creative Commons Attribution 4.0")).to_have_count(2)  # one for each SRD
    expect(credits.get_by_text(f"By {MARKUP}")).to_be_visible()
    check_look(credits)
    tap(gm.get_by_role("button", name="Remove fen.json"))
    expect(gm.get_by_role("button", name="Remove fen.json")).to_be_hidden()
    assert not (room.hub.data / "packs/fen.json").exists()


def test_a_table_chooses_its_packs_and_namesakes_are_told_apart(room):
    goblin = {"id": "goblin", "name": "Goblin", "hp": 30}
    heading = {"format": "tablekeep-pack", "version": 3}
    (room.hub.data / "packs").mkdir(exist_ok=True)
    marsh = heading | {"name": MARKUP, "fifth": {"monsters": [goblin]}}
    (room.hub.data / "packs/marsh.json").write_text(json.dumps(marsh))
    gm = packs_tab(room, "fifth")
    expect(gm.get_by_role("checkbox", name="srd-5.1")).to_be_disabled()

    grim = heading | {"name": "Grim", "fifth": {"monsters": [goblin | {"hp": 12, "replaces": "srd-5.1:goblin"}]}}
    file = {"name": "grim.json", "mimeType": "", "buffer": json.dumps(grim).encode()}
    gm.locator(".packs input[type=file]").set_input_files(file)
    expect(gm.get_by_role("checkbox", name="Grim")).to_be_checked(timeout=30_000)
    expect(gm.get_by_text("Replaces Goblin.")).to_be_visible()
    check_look(gm)

    gm.get_by_label("Or start from a monster").fill("goblin")
    press(gm, "Goblin (marsh)")
    gm.get_by_label("Hit points", exact=True).fill("31")
    press(gm, "Replace original")
    expect(gm.get_by_role("checkbox", name="Homebrew")).to_be_checked()
    tap(gm.get_by_role("checkbox", name="Grim"))
    expect(gm.get_by_role("checkbox", name="Grim")).not_to_be_checked()
    assert room.table.view()["packs"] == {"grim": False}

    show(gm, "Add")
    gm.get_by_label("Name, or search").fill("goblin")
    expect(gm.locator("button.monster").first).to_contain_text("Goblin 7 hp")
    expect(gm.locator("button.monster", has_text="Goblin (marsh)")).to_contain_text("31 hp")
