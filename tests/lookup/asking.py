from urllib.parse import urlencode


def results(table, typed, key=None):
    status, reply = table.hub.call("GET", f"{table.path}/lookup?{urlencode({'q': typed})}", key or table.gm_key)
    assert status == 200, reply
    return reply["results"]


def titles(table, typed, key=None):
    return [result["title"] for result in results(table, typed, key)]


def entry(table, entry_key, key=None):
    """None for a 404."""
    status, reply = table.hub.call(
        "GET", f"{table.path}/lookup/entry?{urlencode({'key': entry_key})}", key or table.gm_key
    )
    assert status in (200, 404), reply
    return reply if status == 200 else None


def lines(article):
    """Each block as one text, with a bar between its spans."""
    return ["|".join(span["text"] for span in block["spans"]) for block in article["blocks"] if block["spans"]]


def tables(article):
    return [block["rows"] for block in article["blocks"] if block["kind"] == "table"]


def add_book(hub, name, content):
    data = content.encode() if isinstance(content, str) else content
    return hub.call("POST", f"/api/books?{urlencode({'name': name})}", hub.owner_key, data)
