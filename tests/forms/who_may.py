"""Who may take shapes and call companions. tests/people/who_may.py says how to read it."""

_OWN = {"gm player": "companion.call", "gm player token": "companion.dismiss shape.drop shape.take"}
INTENTS = {"fifth": _OWN}
ROUTES = {"gm player": "GET:T/creatures/{creature}/forms"}
