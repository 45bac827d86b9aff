"""Small files in other programs' shapes, and what is read from them."""

import json

from tablekeep.hub.characters.reader import read_character

CLASS_FEATURE = 12168134


def read(document):
    return read_character(document if isinstance(document, bytes) else json.dumps(document).encode())


def by_name(things):
    return {thing.name: thing for thing in things}


def modifier(kind, subject, value=None, of=None, **more):
    return {"type": kind, "subType": subject, "value": value, "componentId": of, "restriction": ""} | more


def beyond_class(name="Fighter", level=4, die=10, features=(), first=True, **definition):
    """Each feature is its id, name and level."""
    return {
        "id": die,
        "level": level,
        "isStartingClass": first,
        "definition": {"name": name, "hitDice": die} | definition,
        "classFeatures": [
            {"definition": {"id": key, "name": title, "requiredLevel": at}}
            for key, title, at in (*features, (die, "Hit Points", 1))
        ],
    }


def beyond_item(name, *modifiers, key=1, equipped=True, attuned=False, **definition):
    definition = {"name": name, "grantedModifiers": modifiers} | definition
    return {"id": key, "equipped": equipped, "isAttuned": attuned, "quantity": 1, "definition": definition}


def stats(*six):
    return [{"id": at, "value": value} for at, value in enumerate(six, 1)]


def beyond(**more):
    return {
        "id": 7,
        "name": "Oda",
        "baseHitPoints": 30,
        "preferences": {"hitPointType": 2},
        "stats": stats(15, 16, 14, 12, 13, 8),
        "race": {"fullName": "Human", "weightSpeeds": {"normal": {"walk": 30}}},
        "classes": [beyond_class()],
    } | more


def effect(*changes, **more):
    rows = [{"key": key, "mode": mode, "value": value} for key, mode, value in changes]
    return {"name": "Effect", "transfer": True, "changes": rows} | more


def foundry_item(name, kind, *effects, **system):
    return {"_id": name.replace(" ", ""), "name": name, "type": kind, "system": system, "effects": effects}


def foundry_class(name="Fighter", die=10, gains=("max", "avg", 3), steps=(), **system):
    hit_points = {"type": "HitPoints", "value": dict(enumerate(gains, 1))}
    system |= {"levels": len(gains), "hd": {"denomination": f"d{die}"}, "advancement": [hit_points, *steps]}
    return foundry_item(name, "class", **system)


def foundry(*items, effects=(), flags=None, **system):
    scores = dict(zip(("str", "dex", "con", "int", "wis", "cha"), (15, 16, 14, 12, 13, 8), strict=True))
    return {
        "name": "Oda",
        "type": "character",
        "system": {"abilities": {ability: {"value": score} for ability, score in scores.items()}} | system,
        "items": [*items, *[foundry_class()] * all(item["type"] != "class" for item in items)],
        "effects": effects,
        "flags": flags,
    }


def pdf(*pages, listed=True):
    """Each page maps a field's name to its text, or True for a tick, alone or with its left and bottom.

    A name with a dot is a field within a field. Unless `listed`, the file has no list of its fields.
    """
    objects, kids, fields = ["", ""], [], []

    def add(body):
        objects.append(body)
        return f"{len(objects)} 0 R"

    for page in pages:
        widgets = []
        for row, (name, given) in enumerate(page.items()):
            value, left, bottom = given if isinstance(given, tuple) else (given, 20, 780 - 5 * row)
            state = "/Yes" if value else "/Off"
            holds = f"/FT/Btn/V{state}/AS{state}" if isinstance(value, bool) else f"/FT/Tx/V<{_hex(str(value))}>"
            outer, _, inner = name.rpartition(".")
            parent = outer and add(f"<</T({outer})/Kids[{len(objects) + 2} 0 R]>>")
            place = f"/Rect[{left} {bottom} {left + 9} {bottom + 9}]" + (parent and f"/Parent {parent}")
            widgets.append(add(f"<</Type/Annot/Subtype/Widget/T({inner}){holds}{place}>>"))
            fields.append(parent or widgets[-1])
        kids.append(add(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Annots[{' '.join(widgets)}]>>"))
    objects[0] = "<</Type/Catalog/Pages 2 0 R" + f"/AcroForm<</Fields[{' '.join(fields)}]>>" * listed + ">>"
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>"
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.7\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def _hex(text):
    return ("\ufeff" + text).encode("utf-16-be").hex()
