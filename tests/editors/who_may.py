"""Who may use the editors' routes. tests/people/who_may.py says how to read it."""

ROUTES = {"gm": "GET:T/editors POST:T/editors/{kind}/preview"}
