"""Who may move loot and award experience. tests/people/who_may.py says how to read it."""

INTENTS = {
    None: {
        "gm": "loot.add treasure.leave xp.award xp.dismiss xp.milestones xp.set",
        "gm player": "character.give coins.split stash.put stash.remove stash.take treasure.take",
    },
}
FIELDS = {(None, kind): {"item": "rope"} for kind in ("character.give", "stash.put", "stash.remove", "stash.take")}
FIELDS |= {(None, "loot.add"): {"text": "rope"}}
ROUTES = {"gm": "GET:T/catalog/loot"}
