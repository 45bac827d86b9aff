"""Random encounters. Players learn that a shift passed, whatever the dice said, and nothing more until the reveal."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from tablekeep.hub.engine.board.fielding import as_part_of, fields_of
from tablekeep.hub.engine.board.subjects import kept_out_in
from tablekeep.hub.engine.deciding.intent import Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.entries.content import Content
from tablekeep.hub.engine.entries.copies import current_monster
from tablekeep.hub.engine.entries.monsters import Fielding
from tablekeep.hub.engine.fight.secrecy import reveal
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.fields import Json, Name, Reference
from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.intents.arrivals import AddCreature
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.random_tables import tables
from tablekeep.hub.engine.random_tables.dice_in_text import rolled
from tablekeep.hub.engine.random_tables.journey import (
    Journey,
    Meeting,
    MeetingCard,
    change_journey,
    day_and_shift,
    journey_of,
    pass_shift,
)
from tablekeep.hub.engine.random_tables.own import WithOwn, is_own

MOST_MET = 50
_MOST_REROLLS = 20


class RolledMeeting(MeetingCard):
    roll: int
    creature: str | None
    page: str | None


class WaitingMeeting(RolledMeeting):
    entered: list[str]


class RevealedMeeting(MeetingCard):
    n: int


class JourneyView(TypedDict):
    """The last four are the GM's."""

    day: int
    shift: str
    revealed: RevealedMeeting | None
    checked: NotRequired[bool]
    d6_first: NotRequired[bool]
    terrain: NotRequired[str | None]
    meeting: NotRequired[WaitingMeeting | None]


def journey_part(game: Game, actor: Actor) -> JourneyView:
    journey = journey_of(game)
    day, shift = day_and_shift(journey)
    meeting = journey.meeting
    shown: JourneyView = {"day": day, "shift": shift, "revealed": _on_screens(journey)}
    if actor.role == "gm":
        shown |= {"checked": journey.checked, "d6_first": journey.d6_first, "terrain": journey.terrain}
        shown["meeting"] = {**_gm_card(meeting), "entered": list(meeting.entered)} if meeting else None
    return shown


def _on_screens(journey: Journey) -> RevealedMeeting | None:
    card = (journey.meeting and journey.meeting.shown) or journey.shown
    return {**card, "n": journey.reveals} if card else None


def _card(met: Meeting) -> MeetingCard:
    return {"kind": "encounter", "terrain": met.terrain, "line": met.line, "name": met.name, "count": met.count}


def _gm_card(meeting: Meeting) -> RolledMeeting:
    return {**_card(meeting), "roll": meeting.roll, "creature": meeting.creature, "page": meeting.page}


def _said(meeting: Meeting) -> str:
    """The card in words, for the exported log and whoever cannot draw it."""
    line, name, count = term("encounter", meeting.line), term("monster", meeting.name or ""), meeting.count
    if not name:
        return msg("Encounter: {line}", line=line)
    if meeting.page:
        name = msg("{name} (page {page})", name=name, page=meeting.page)
    return msg("Encounter: {count} × {name}. {line}", count=count, name=name, line=line)


def _waiting(play: Play) -> Meeting:
    if (meeting := journey_of(play.game).meeting) is None:
        raise Conflict("No encounter is waiting. Roll for one first.")
    return meeting


def _present(play: Play, meeting: Meeting) -> list[Creature]:
    return [creature for key in meeting.entered if (creature := play.game.creatures.get(key))]


class RollEncounter(Intent):
    """Makes this shift's roll on a table, or if it has been made, moves on to the next shift and makes that one's.

    The dice are a d6 under the house rule, the table's die, how many, then any in the line. The result has `encounter`.
    """

    type: Literal["wander.roll"] = "wander.roll"
    terrain: Reference
    """An encounter table's id, such as `forest`."""
    again: bool = False
    """Rolls on the table once more, with no d6 and no time passing. The last roll's creatures go, unless revealed."""

    def apply(self, play: Play) -> Json:
        content, earlier = WithOwn(play.game, play.content), journey_of(play.game)
        table = content.entries(tables.TABLES).get(self.terrain)
        if table is None or table.retired:
            raise NotFound("There is no encounter table “{terrain}”.", terrain=self.terrain[:64])
        shown = (earlier.meeting and earlier.meeting.shown) or earlier.shown
        if earlier.checked and not self.again:
            pass_shift(play)
            shown = None
        if self.again and earlier.meeting and not earlier.meeting.shown:
            for creature in _present(play, earlier.meeting):
                if creature.hidden and not creature.met:
                    as_part_of(play, "creature.remove", creature=creature.id)
        play.label = msg("Encounter roll: {name}", name=_name(table))
        meeting = None
        if self.again or not journey_of(play.game).d6_first or _roll(play, "1d6", msg("Is there an encounter?")) == 1:
            meeting = _met(play, content, table)
            play.tell_gm(_said(meeting), card={**_gm_card(meeting)})
        else:
            play.tell_gm(msg("{name}: no encounter this shift", name=_name(table)))
        change_journey(play, checked=True, terrain=table.id, meeting=meeting, shown=shown)
        return {"encounter": meeting and _gm_card(meeting)}


def _name(table: tables.EncounterTable) -> str:
    return term("terrain", table.name)


def _roll(play: Play, expr: str, label: str) -> int:
    return int(expr) if expr.isdecimal() else play.roll(expr, label, None, gm_only=True).total


def _allowed_row(play: Play, content: Content, table: tables.EncounterTable) -> tuple[int, tables.Row]:
    """Rolls past the rows that touch on a subject which the table keeps out."""

    def subjects(row: tables.Row) -> list[str]:
        found = tables.find(play.rules, content, row.creature or "")
        return kept_out_in(play.game, f"{found.monster.name if found else row.creature or ''} {row.line}")

    allowed = [(faces[0], row) for faces, row in table.spans() if not subjects(row)]
    if not allowed:
        raise Conflict("Every row of {name} touches on a subject that this table keeps out.", name=_name(table))
    for _ in range(_MOST_REROLLS):
        face = _roll(play, f"1d{table.die}", _name(table))
        row = next(row for faces, row in table.spans() if face in faces)
        if not (touched := subjects(row)):
            return face, row
        play.tell_gm(msg("Rolled again, since the table keeps out {list}", list=", ".join(touched)))
    return allowed[0]


def _met(play: Play, content: Content, table: tables.EncounterTable) -> Meeting:
    face, row = _allowed_row(play, content, table)
    about: Json = {}
    if row.creature:
        found = tables.find(play.rules, content, row.creature)
        about = {
            "creature": found and row.creature,
            "name": found.monster.own_name if found else row.creature,
            "count": max(1, min(MOST_MET, _roll(play, row.count, msg("How many")))),
            "page": tables.page_of(play.rules, content, found.monster.id if found else row.creature),
        }
    line = rolled(row.line, lambda expr: _roll(play, expr, _name(table)))
    return Meeting(terrain=table.name, roll=face, line=line, **about)


def _bring_in(play: Play, meeting: Meeting, name: str | None) -> Meeting:
    found = tables.find(play.rules, WithOwn(play.game, play.content), meeting.creature or "")
    if found is None:
        raise Conflict("This encounter has no creature with numbers under this rulebook. Add one by hand.")
    kind, monster = found
    if kind is not tables.WANDERERS and not is_own(play.game, kind, monster.id):
        made = as_part_of(play, "creature.spawn", entry=monster.id, name=name, count=meeting.count, hidden=True)
        return meeting.model_copy(update={"entered": tuple(made["creatures"])})
    entry = None
    if kind is tables.WANDERERS:
        role, tier = play.rules.weight_of(monster)
        monster = Fielding(**monster.model_dump(exclude={"ours", "also"}), role=role, tier=tier)
    elif monster.id in play.content.entries(kind):  # the table's numbers, with whatever else the pack's can do
        entry = current_monster(play, monster.id).id
    arrival = AddCreature(name=monster.name, side="foe", max_hp=monster.hp, hidden=True)
    numbers = fields_of(play, monster)
    made = arrival.bring_in(play, name or monster.name, meeting.count, side="foe", entry=entry, **numbers)
    return meeting.model_copy(update={"entered": tuple(made["creatures"])})


class EnterEncounter(Intent):
    """Brings the waiting encounter's creatures in, hidden. In a fight they slot in. The result has `creatures`."""

    type: Literal["wander.enter"] = "wander.enter"
    name: Name | None = None
    """What to call them, as in the GM's language."""

    def apply(self, play: Play) -> Json:
        meeting = _waiting(play)
        if meeting.entered:
            raise Conflict("They are at the table already.")
        meeting = _bring_in(play, meeting, self.name)
        change_journey(play, meeting=meeting)
        return {"creatures": list(meeting.entered)}


class RevealEncounter(Intent):
    """Shows the players the encounter's line, and those of its creatures that were brought in."""

    type: Literal["wander.reveal"] = "wander.reveal"

    def apply(self, play: Play) -> None:
        meeting = _waiting(play)
        present = _present(play, meeting)
        if meeting.shown and not any(creature.hidden for creature in present):
            raise Conflict("That encounter has been revealed.")
        play.label = msg("Reveal the encounter")
        play.tell_gm(msg("The encounter is revealed"))
        if not meeting.shown:
            # A page would lead to its numbers, and its name would spoil a disguise.
            told = meeting.model_copy(update={"page": None} | ({"name": None} if any(c.alias for c in present) else {}))
            card = _card(told)
            play.tell_public(_said(told), card={**card})
            reveals = journey_of(play.game).reveals + 1
            change_journey(play, meeting=meeting.model_copy(update={"shown": card}), reveals=reveals)
        reveal(play, [creature for creature in present if creature.hidden])


class PassShift(Intent):
    """Moves the table on to the next six-hour shift, with no roll."""

    type: Literal["shift.pass"] = "shift.pass"

    def apply(self, play: Play) -> None:
        pass_shift(play)


class SetHouseRule(Intent):
    """Turns the house rule on or off: a d6 first, and only a 1 is an encounter."""

    type: Literal["wander.house_rule"] = "wander.house_rule"
    d6_first: bool

    def apply(self, play: Play) -> None:
        change_journey(play, d6_first=self.d6_first)
        play.tell_gm(msg("An encounter needs a 1 on a d6") if self.d6_first else msg("Every shift has an encounter"))
