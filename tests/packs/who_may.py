"""Who may choose a table's packs, and paste. tests/people/who_may.py says how to read it."""

INTENTS = {None: {"gm": "pack.choose"}}
FIELDS = {(None, "pack.choose"): {"packs": {"threats": False}}}
ROUTES = {
    "gm": "POST:T/paste GET:T/pasted POST:T/pasted DELETE:T/pasted/{kind}/{entry}",
    "owner": "DELETE:/api/pasted/{kind}/{entry}",
}
