"""Items in a character's file."""

import json

from tests.characters.builds import build
from tests.characters.test_routes import bring


def test_items_travel_with_their_charges_and_a_secret_stays_behind(running_hub):
    hub, table = running_hub, running_hub.new_table("fifth")
    table.send("character.create", creature="oda", **build())
    for name in ("Flame Tongue Greatsword", "Shield +1", "Scroll of Fireball", "Wand of Secrets", "Silvered dagger"):
        table.send("character.carry", creature="oda", name=name)
    table.send("character.carry", creature="oda", name="Ring of Protection", unidentified=True)
    table.send("character.attune", creature="oda", item="flame-tongue")
    table.send("character.equip", creature="oda", item="shield-1")
    table.send("item.use", creature="oda", item="wand-of-secrets")

    _, file = hub.call("GET", f"/api/tables/{table.id}/characters/oda/export", table.gm_key)
    assert "protection" not in json.dumps(file).lower()
    other = hub.new_table("fifth")
    there = bring(hub, other, other.gm_key, file)[1]["result"]["creature"]
    assert other.view()["creatures"][there]["sheet"] == table.view()["creatures"]["oda"]["sheet"]

    ring = other.view()["creatures"][there]["sheet"]["inventory"][-1]
    other.send("character.identify", creature=there, item=ring["id"])
    assert other.view()["creatures"][there]["sheet"]["inventory"][-1]["name"] == "Ring"
