"""Who may send this rulebook's own intents. tests/people/who_may.py says how to read it."""

INTENTS = {
    "bx": {
        "gm": """
            bx.options camp delve.act delve.edit delve.encounter delve.end delve.fight delve.flee delve.meeting
            delve.monsters delve.resolve delve.show delve.start delve.talk delve.timer delve.trap door.note door.try
            module.add module.close module.edit module.hide module.merge module.move module.remove module.see
            module.show module.split module.wandering module.wandering_remove morale.check morale.yield
        """,
        "gm player": """
            attack character.advance character.create character.roll character.wield delve.carry delve.flame
            delve.light delve.supply spell.declare
        """,
        "gm player token": "save skill.roll spell.cast",
    },
}
FIELDS = {
    ("bx", "character.create"): {"class": "fighter"},
    ("bx", "spell.cast"): {"spell": "light"},
}
# Refused before that question comes up: B/X has no delaying, and there is no delve in the scene.
NOT_403 = {("bx", "fight.delay"): 409, ("bx", "delve.flame"): 409}
