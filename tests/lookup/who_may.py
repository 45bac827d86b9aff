INTENTS = {None: {"gm": "book.choose note.add note.edit note.remove"}}
FIELDS = {(None, "book.choose"): {"book": "0" * 16}}
ROUTES = {
    "gm player display": "GET:T/lookup GET:T/lookup/entry",
    "gm": "GET:T/books",
    "owner": "GET:/api/books POST:/api/books DELETE:/api/books/{book}",
}
