"""Who may bring characters in. tests/people/who_may.py says how to read it."""

INTENTS = {"fifth": {"gm": "character.approve", "gm player": "character.copy character.reject"}}
FIELDS = {("fifth", "character.copy"): {"sheet": {"name": "Isa", "classes": [{"name": "Bard", "level": 1}]}}}
ROUTES = {
    "gm player": """
        POST:T/characters/copy GET:T/characters/{creature}/copy GET:T/characters/{creature}/paper
        GET:T/waiting-characters/{waiting} GET:T/catalog/names
    """
}
