"""Tells what kind of character file some bytes are, and reads it.

Each reader is imported when it is needed, so that the hub's own process never loads PDFium or lxml.
"""

from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.reading import Notes, Reading
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.errors import Problem
from tablekeep.hub.packs.files import json_in, plain_keys

MOST_MB = 20


def read_character(data: bytes) -> Reading | Json:
    """Another program's character as a `Reading`, or the JSON of Tablekeep's own file. Raises `Problem`."""
    if len(data) > MOST_MB * 2**20:
        raise Problem(msg("A character file may be {most} MB at most.", most=MOST_MB))
    notes = Notes()
    if b"%PDF-" in data[:1024]:
        from tablekeep.hub.characters.pdf.sheet import read_pdf

        return read_pdf(data, notes)
    try:
        document = json_in(data, msg("That file"))
    except Problem as problem:
        raise Problem(msg("{cause}.", cause=str(problem))) from None
    if isinstance(document, list) and len(document) == 1:
        document = document[0]
    top = Node(plain_keys(document, 16), notes)
    if top["format"].text.startswith("tablekeep"):
        own: Json = plain_keys(document, 2)
        return own
    for wrapped in (top, top["data"], top["character"], top["ddb.character"], top["data.character"]):
        if wrapped["stats"] and wrapped["classes"].given:
            from tablekeep.hub.characters.beyond.sheet import read_beyond

            return read_beyond(wrapped)
    if top["system.abilities"] or top["data.abilities"]:
        from tablekeep.hub.characters.foundry.sheet import read_foundry

        return read_foundry(top)
    if top["success"].given and not top["success"].flag:
        raise Problem(
            msg("That is D&D Beyond's refusal, not a character. Make the character public and save it again.")
        )
    raise Problem(
        msg(
            "That is not a character that Tablekeep can read. It reads its own character files, D&D Beyond's JSON, "
            "Foundry's export of a dnd5e actor, and filled-in PDF sheets."
        )
    )
