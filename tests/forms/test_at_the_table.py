"""Shapes and summons on a real hub: its list, its files, a restart, and the pages."""

import re

import pytest
from playwright.sync_api import expect

from tests.characters.builds import build
from tests.forms.circle import WISE
from tests.pages.conftest import browser, room  # noqa: F401
from tests.support.browser import press, show, tap
from tests.support.hub import RemoteTable
from tests.support.look import check_look

FERN = build("druid", "human", 9, WISE, name="Fern", picks={"spells.prepared": ["conjure-animals"]})


def test_a_shape_and_its_summons_outlast_a_restart_and_a_session_file(running_hub):
    hub, table = running_hub, running_hub.new_table("fifth")
    table.send("character.create", creature="d", **FERN)
    table.send("cast", creature="d", spell="conjure-animals", entry="dire-wolf")
    export = f"{table.path}/characters/d/export"
    unshaped = hub.call("GET", export, table.gm_key)
    paper, fern = f"{table.path}/characters/d/paper", table.view()["creatures"]["d"]
    table.send("shape.take", creature="d", entry="brown-bear")
    table.send("hit", creature="d", amount=4, faces=[20])
    assert (200, hub.call("GET", export, table.gm_key)[1]) == unshaped
    printed = hub.call("GET", paper, table.gm_key)[1]
    assert (printed["ac"], printed["max_hp"]) == (fern["ac"], fern["max_hp"])
    assert all(printed["sheet"][part] == fern["sheet"][part] for part in ("abilities", "attacks", "speed"))
    before, session = table.view()["creatures"], hub.call("GET", f"{table.path}/export/session.json", table.gm_key)[1]
    hub.stop()
    hub.start()
    copy = RemoteTable(hub, **hub.call("POST", "/api/tables/import", hub.owner_key, session)[1])
    for each in (table, copy):
        assert each.view()["creatures"] == before
        each.send("hit", creature="d", amount=36, faces=[1])
        assert [(c["name"], c["hp"]) for c in each.view()["creatures"].values()] == [("Fern", 60)]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("d/forms?feature=wild-shape", 200),
        ("d/forms?spell=fireball", 404),
        ("d/forms?spell=conjure-animals&level=ten", 422),
        ("d/forms?spell=conjure-animals&targets=lurker", 404),
        ("ogre/forms", 403),
        ("lurker/forms", 404),
    ],
)
def test_a_player_asks_only_for_their_own(hub, path, status):
    table = hub.new_table("fifth")
    key = table.join("Ann")["key"]
    table.send("character.create", creature="d", **FERN)
    table.send("hero.claim", key, creature="d")
    table.send("creature.spawn", creature="ogre", entry="ogre")
    table.send("creature.spawn", creature="lurker", entry="ogre", hidden=True)
    assert hub.call("GET", f"{table.path}/creatures/{path}", key)[0] == status


def starting(where, *names):
    for name in names:
        tap(where.get_by_role("button", name=re.compile(f"^{name}")).first)


def test_a_druid_on_a_phone_and_the_gm_on_the_console(room):  # noqa: F811
    table = room.new_table("fifth")
    table.send("character.create", creature="d", **FERN)
    table.send("creature.spawn", creature="ogre", entry="ogre")
    phone = room.phone("Ann", "Fern")
    card = phone.get_by_role("region", name="Fern")
    show(phone, "Sheet")
    starting(phone, "Add a companion", "Warhorse", "Actions", "Wild Shape")
    expect(phone.get_by_role("button", name="Brown Bear")).to_be_visible()
    check_look(phone)
    starting(phone, "Brown Bear")
    show(phone, "Table")
    starting(card, "Multiattack")
    starting(phone.locator("dialog"), "Ogre")
    expect(card).to_contain_text("Claws")
    check_look(phone)
    starting(card, "Leave the shape", "Wild Shape")
    expect(card).to_contain_text("Brown Bear (Wild Shape)")
    press(phone.get_by_role("region", name="Warhorse"), "Open", "Dismiss")
    expect(phone.get_by_role("region", name="Warhorse")).to_have_count(0)

    console = room.console()
    tap(console.locator("button.about", has_text="Fern"))
    press(console, "Put in a shape")
    console.get_by_label("Allow its own shapes up to challenge").fill("3")
    press(console, "Allow")
    console.get_by_label("Find a creature").fill("troll")
    check_look(console)
    starting(console, "Troll")
    expect(card).to_contain_text("Troll")
    assert table.view()["creatures"]["d"]["sheet"]["shape_challenge"] == 3
