"""Who may send the intents about items. tests/people/who_may.py says how to read it."""

INTENTS = {
    "fifth": {
        "gm": "character.identify",
        "gm player": "character.attune item.charges",
        "gm player token": "item.use",
    },
}
