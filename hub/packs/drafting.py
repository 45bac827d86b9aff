"""An entry that is being written in an editor: its faults, each at its place, and what makes it a new entry."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from pydantic import ValidationError

from tablekeep.hub.engine.entries.content import Content, Entry, Kind
from tablekeep.hub.engine.game.explanations import causes
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import Text, msg
from tablekeep.hub.engine.rulebooks.fifth.content import FEATS, SPELLS
from tablekeep.hub.engine.rulebooks.fifth.content.features import Choice, Feature
from tablekeep.hub.engine.rulebooks.fifth.content.magic_items import MagicItem, Power
from tablekeep.hub.engine.rulebooks.fifth.content.references import References
from tablekeep.hub.engine.rules.activity import Effect
from tablekeep.hub.engine.rules.vocabulary import parts_of
from tablekeep.hub.packs.importers.pasted import WithAdded

MOST_FAULTS = 50


class Fault(NamedTuple):
    place: str  # as `rules.0.value`
    cause: str


def faults_in(kind: Kind[Any], fields: Json, content: Content) -> list[Fault]:
    try:
        entry = kind.model.model_validate(fields, strict=False)
    except ValidationError as error:
        found = islice(causes(error.errors(include_url=False)), MOST_FAULTS)
        return [Fault(".".join(map(str, path))[:200], cause or msg("there is no such field")) for path, cause in found]
    references = References(WithAdded(content, {kind.name: {entry.id: entry}}))
    faults = [*map(_placed, islice(references.faults(entry), MOST_FAULTS)), *islice(_idle(entry), MOST_FAULTS)]
    return [Fault(place.removeprefix("."), cause) for place, cause in faults]


def _placed(fault: str) -> Fault:
    """From `.path: cause`, keeping a cause that is a message whole."""
    return Fault(*fault.args["parts"]) if isinstance(fault, Text) else Fault(*fault.split(": ", 1))


def _idle(entry: Entry) -> Iterator[Fault]:
    """What a pack may hold, but which would do nothing at the table, or not what it seems to."""
    for path, part in parts_of(entry):
        match part:
            case Effect(do="damage" | "heal" | "temp_hp", value=None):
                yield Fault(f"{path}.value", msg("needs dice or a number"))
            case Feature(dc=None) if any(each.save and each.save.dc == "dc" for each in part.activities):
                yield Fault(f"{path}.dc", msg("a saving throw needs a DC"))
            case Choice() if part.kind != "feat" and 0 < len(part.among) < part.count:
                yield Fault(f"{path}.among", msg("there are fewer than the {count} to be picked", count=part.count))
            case MagicItem(category="weapon" | "armour", bases=[]) if part.bonus:
                yield Fault("bases", msg("say what it is a kind of, or its bonus adds to nothing"))
            case Power() if isinstance(entry, MagicItem) and entry.charges and part.charges > entry.charges.count:
                yield Fault(f"{path}.charges", msg("that is more charges than the item has"))


def as_new(kind: Kind[Any], fields: Json, entry_id: str) -> Json:
    """Under that id. What it says of the entry that it was started from, it now says of itself."""
    text, old = json.dumps(fields, ensure_ascii=False), re.escape(str(fields.get("id", "")).rpartition(":")[2])
    if old and kind in (FEATS, SPELLS):
        before = r"feature\.|uses\.|dc\." if kind is FEATS else r"spell [=!]= '"
        text = re.sub(rf"\b({before}){old}(?![\w-])", lambda found: found[1] + entry_id, text)
    new: Json = json.loads(text) | {"id": entry_id}
    if old and kind is FEATS and isinstance(choices := new.get("choices"), list):
        # A character's picks are stored by the choice's id, and one character may take both feats.
        for number, choice in enumerate(choices, 1):
            if isinstance(choice, dict):
                choice["id"] = f"{entry_id}-{number}"
    return new
