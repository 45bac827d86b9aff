"""What every reader gives: a sheet that is within Tablekeep's limits, and notes on all that did not get into it."""

from typing import Any, NamedTuple

from pydantic import ValidationError

from tablekeep.hub.engine.game.explanations import explain
from tablekeep.hub.engine.game.fields import LONGEST_NAME, Json, printable
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.notes import listed
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.sheet_copy import SheetCopy
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES
from tablekeep.hub.errors import Problem

MOST_NOTES = 40
_LONGEST = {"name": LONGEST_NAME, "description": 12000, "notes": 12000}


class Reading(NamedTuple):
    sheet: SheetCopy
    notes: list[str]


class Notes:
    """Things of a kind are gathered into one note."""

    def __init__(self) -> None:
        self._sentences: dict[str, None] = {}
        self._story: dict[str, str] = {}
        self._shortened: list[str] = []
        self.as_text: list[str] = []
        """What matters in play and has no place on a sheet, such as a flying speed."""
        self.passing: list[str] = []
        """What it had spent or was under when the file was made."""
        self.left_out: list[str] = []

    def add(self, sentence: str) -> None:
        self._sentences[sentence] = None

    def story(self, heading: str, text: str) -> None:
        if text:
            self._story[heading] = text

    def reading(self, sheet: Json) -> Reading:
        """`sheet` has a `SheetCopy`'s fields. One that is None or breaks a limit is left out, the last with a note."""
        if not sheet["classes"]:
            raise Problem(msg("That character has no class yet. Give it one, and save the file again."))
        if missing := [ability.upper() for ability in ABILITIES if not sheet["abilities"].get(ability)]:
            self.add(msg("The file gives no score for {names}, so 10 was assumed.", names=listed(missing)))
        if not printable(sheet["name"]):
            self.add(msg("The character has no name, so it is called after its class."))
        story = [*dict.fromkeys(self.as_text), *(f"{heading}: {text}" for heading, text in self._story.items())]
        more = {
            "name": printable(sheet["name"]) or sheet["classes"][0]["name"],
            "abilities": {ability: sheet["abilities"].get(ability) or 10 for ability in ABILITIES},
            "notes": "\n\n".join(story),
        }
        copy = self._within_limits(self._tidied(sheet | more))
        return Reading(copy, self._all())

    def _all(self) -> list[str]:
        notes = list(self._sentences)
        if len(notes) > MOST_NOTES:
            notes[MOST_NOTES:] = [msg("There are {untold} more faults.", untold=len(notes) - MOST_NOTES)]
        if self.as_text:
            notes.append(msg("Kept as text in its notes: {things}.", things=listed(self.as_text)))
        if self.passing:
            notes.append(msg("These are not carried over from the file: {things}.", things=listed(self.passing)))
        if self.left_out:
            notes.append(msg("Left out: {things}.", things=listed(self.left_out)))
        if self._shortened:
            notes.append(
                msg("Cut short, as their names or texts were too long: {names}.", names=listed(self._shortened))
            )
        return notes

    def _tidied(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._tidied(member) for member in value]
        if isinstance(value, str):
            return printable(value.encode(errors="replace").decode())  # JSON can hold half of a surrogate pair
        if not isinstance(value, dict):
            return value
        tidy = {key: self._tidied(member) for key, member in value.items() if member is not None}
        for key, most in _LONGEST.items():
            if len(tidy.get(key, "")) > most:
                tidy[key] = tidy[key][: most - 1] + "…"
                self._shortened.append(tidy["name"])
        return tidy

    def _within_limits(self, sheet: Json) -> SheetCopy:
        """Takes out what is at fault, round by round: a thing that loses its name is at fault in the next."""
        while True:
            try:
                return SheetCopy.model_validate(sheet)
            except ValidationError as error:
                faults = error.errors()
                if any(_is_vital(fault["loc"]) for fault in faults):
                    raise Problem(msg("That character cannot be read. {cause}", cause=explain(error))) from None
                for fault in reversed(faults):
                    self._take_out(sheet, fault["loc"], fault.get("ctx", {}).get("max_length"))

    def _take_out(self, sheet: Json, path: tuple[int | str, ...], most: int | None) -> None:
        holder: Any = None
        key: int | str = ""
        value: Any = sheet
        name = sheet["name"]
        for step in path:
            if not (step in value if isinstance(value, dict) else isinstance(value, list) and int(step) < len(value)):
                break
            name = value.get("name", name) if isinstance(value, dict) else name
            holder, key, value = value, step, value[step]
        if isinstance(value, list) and most:
            self.left_out += [each.get("name", "") if isinstance(each, dict) else str(each) for each in value[most:]]
            del value[most:]
        elif holder is not None:
            del holder[key]
            field = next(step for step in reversed(path) if isinstance(step, str))
            self.add(
                msg(
                    "{name}: Tablekeep cannot take “{value}” as its “{field}”, so that was left out.",
                    name=name,
                    value=str(value)[:40],
                    field=field,
                )
            )


def _is_vital(path: tuple[int | str, ...]) -> bool:
    return path[0] in ("name", "abilities") or (path[0] == "classes" and path[2:] in ((), ("name",), ("level",)))
