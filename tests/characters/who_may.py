"""Who may bring characters in. tests/people/who_may.py says how to read it."""

INTENTS = {"fifth": {"gm": "character.approve", "gm player": "character.copy character.reject"}}
FIELDS = {("fifth", "character.copy"): {"sheet": {"name": "Isa", "classes": [{"name": "Bard", "level": 1}]}}}
