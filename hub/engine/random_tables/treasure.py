"""The table's treasure deck. Its cards are the GM's until drawn, and a drawn card goes straight back in."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints
from typing_extensions import TypedDict

from tablekeep.hub.engine.deciding.intent import Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.edits import ABSENT, Absent
from tablekeep.hub.engine.game.fields import Input, Json, Name, Notes, Reference
from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.game.state import ONLY, Game, Record, Section
from tablekeep.hub.engine.messages import joined, msg
from tablekeep.hub.engine.random_tables.dice_in_text import rolled, unambiguous

MOST_CARDS = 200
MOST_DRAWN = 5
MOST_REMEMBERED = 15

Suit = Literal["diamonds", "hearts", "spades", "clubs"]
_SUITS: tuple[Suit, ...] = ("diamonds", "spades", "hearts", "clubs")
_RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")


class Typed(Input):
    title: Annotated[Name, AfterValidator(unambiguous)]
    text: Annotated[Notes, StringConstraints(max_length=300), AfterValidator(unambiguous)] = ""
    copies: Annotated[int, Field(ge=1, le=20)] = 1
    suit: Suit | None = None
    """Only for looks. By default the suits take turns."""


class CardFace(TypedDict):
    title: str
    text: str
    suit: Suit
    rank: str


class DeckCard(CardFace):
    copies: int
    number: int


class DrawView(TypedDict):
    n: int
    cards: list[CardFace]


class Card(Record):
    number: int
    title: str
    text: str
    copies: int
    suit: Suit

    @property
    def face(self) -> CardFace:
        rank = _RANKS[(self.number - 1) % len(_RANKS)]
        return {"title": self.title, "text": self.text, "suit": self.suit, "rank": rank}


class Draw(Record):
    n: int
    cards: tuple[CardFace, ...]


class Face(Record):
    """A card as it was drawn, kept so that the party can take it."""

    draw: int
    title: str
    text: str


DECK = Section("treasure", Card)
DRAWN = Section("treasure.drawn", Draw, undoable=False)
LATELY = Section("treasure.lately", Face, undoable=False)


def card_part(game: Game, actor: Actor, key: str) -> DeckCard | Absent:
    card = DECK.of(game).get(key)
    return {**card.face, "copies": card.copies, "number": card.number} if card and actor.role == "gm" else ABSENT


def drawn_part(game: Game, actor: Actor) -> DrawView | None:
    draw = DRAWN.of(game).get(ONLY)
    return {"n": draw.n, "cards": list(draw.cards)} if draw and draw.cards else None


def _card(play: Play, key: str) -> Card:
    if (card := DECK.of(play.game).get(key)) is None:
        raise NotFound("There is no such card in the deck.")
    return card


def _numbered(typed: Typed, number: int) -> Card:
    return Card(number=number, **typed.model_dump() | {"suit": typed.suit or _SUITS[(number - 1) % len(_SUITS)]})


class AddCards(Intent):
    """Adds cards to the table's treasure deck. The result has their ids as `cards`."""

    type: Literal["treasure.add"] = "treasure.add"
    cards: Annotated[list[Typed], Field(min_length=1, max_length=MOST_CARDS)]

    def apply(self, play: Play) -> Json:
        deck = DECK.of(play.game)
        if len(deck) + len(self.cards) > MOST_CARDS:
            raise Conflict("A deck holds at most {most} different cards.", most=MOST_CARDS)
        first = max((card.number for card in deck.values()), default=0) + 1
        added = {str(number): _numbered(typed, number) for number, typed in enumerate(self.cards, first)}
        play.put_all(DECK, added)
        play.tell_gm(msg("Treasure cards added: {count}", count=len(added)))
        return {"cards": list(added)}


class EditCard(Intent, Typed):
    """Rewrites a treasure card."""

    type: Literal["treasure.edit"] = "treasure.edit"
    card: Reference

    def apply(self, play: Play) -> None:
        card = _card(play, self.card)
        fields = self.model_dump(include={"title", "text", "copies", "suit"}, exclude_none=True)
        play.put(DECK, self.card, card.model_copy(update=fields))
        play.tell_gm(msg("Treasure card changed: {title}", title=self.title))


class RemoveCard(Intent):
    """Takes a treasure card out of the deck."""

    type: Literal["treasure.remove"] = "treasure.remove"
    card: Reference

    def apply(self, play: Play) -> None:
        play.tell_gm(msg("Treasure card removed: {title}", title=_card(play, self.card).title))
        play.put(DECK, self.card, None)


class DrawTreasure(Intent):
    """Draws for all to see, rolls the dice on the cards and shuffles them back in. The result has `cards`.

    `faces` are the dice on the cards; the hub always does the drawing.
    """

    undoable = False
    type: Literal["treasure.draw"] = "treasure.draw"
    count: Annotated[int, Field(ge=1, le=MOST_DRAWN)] = 1
    """Drawn together, so no copy comes up twice."""

    def apply(self, play: Play) -> Json:
        cards = sorted(DECK.of(play.game).values(), key=lambda card: card.number)
        pile = [card for card in cards for _ in range(card.copies)]
        if len(pile) < self.count:
            raise Conflict("The treasure deck has too few cards for that." if pile else "The treasure deck is empty.")
        real = list(play.chance.faces)
        play.chance.faces.clear()
        drawn = [pile.pop(play.chance.face(len(pile)) - 1) for _ in range(self.count)]
        play.chance.faces.extend(real)

        def roll(expr: str) -> int:
            return play.roll(expr, msg("Treasure"), None).total

        faces = [card.face | {"title": rolled(card.title, roll), "text": rolled(card.text, roll)} for card in drawn]
        for face in faces:
            line = joined(". ", filter(None, (msg("Treasure: {title}", title=face["title"]), face["text"])))
            play.tell(line, card={**face, "kind": "treasure"})
        last = DRAWN.of(play.game).get(ONLY)
        n = last.n + 1 if last else 1
        play.put(DRAWN, ONLY, Draw(n=n, cards=tuple(faces)))
        play.put_all(
            LATELY, {f"{n}.{at}": Face(draw=n, title=f["title"], text=f["text"]) for at, f in enumerate(faces)}
        )
        play.put_all(LATELY, dict.fromkeys([*LATELY.of(play.game)][:-MOST_REMEMBERED]))
        return {"cards": faces}


class PutAway(Intent):
    """Takes the drawn cards off the screens. They stay in the log."""

    undoable = False
    type: Literal["treasure.put_away"] = "treasure.put_away"

    def apply(self, play: Play) -> None:
        if last := DRAWN.of(play.game).get(ONLY):
            play.put(DRAWN, ONLY, Draw(n=last.n, cards=()))
