"""What play leaves behind: what each creature has spent and suffers, the latest attacks, and the rolls still owed.

A record may name a creature that is gone, or a condition that has ended, since an undo calls no hook: readers skip
those. A strike that waits for a save has a call that waits for its target.
"""

from typing import Any, Literal

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.state import ONLY, Game, Record, Section
from tablekeep.hub.engine.messages import StoredText
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability
from tablekeep.hub.engine.rules.activity import Activity, Outcome
from tablekeep.hub.engine.rules.rule import Rule

Material = Literal["mundane", "magical", "silvered", "adamantine"]
Verdict = Literal["miss", "hit", "critical"]
Scale = Literal["miss", "half", "full", "double"]


class Form(Record):
    """Another shape, which its bearer has for as long as the hold that carries this."""

    entry: str  # of the table's copies of monsters
    mark: str  # tells this change of shape from any other
    cause: StoredText = ""  # the spell or feature. With none it is the GM's doing, and has the whole stat block
    willing: bool = False  # its bearer may leave it
    lent: bool = False  # its bearer's temporary hit points came with it, and go with it


class Pick(Record):
    """A creature that was picked for a shape or a summons, so that it can be offered again."""

    way: Literal["spell", "feature", "companion", "gm"]
    id: str  # of that spell or feature
    entry: str
    option: str | None = None
    level: int | None = None
    count: int | None = None


class Hold(Record):
    """One reason that a creature has a condition. The condition goes with its last hold."""

    condition: str
    rounds: int | None = None
    at: Literal["start", "end"] | None = None
    whose: str | None = None
    this_turn: bool = False  # that creature's turn was under way, and is not the one whose end counts
    save: Ability | None = None
    dc: int | None = None  # of that save, or else of breaking free
    spell: bool = False
    caster: str | None = None  # it ends with this creature's concentration
    source: str | None = None  # it ends when this creature cannot act
    ends_on: tuple[str, ...] = ()  # triggers
    outlasts_rests: bool = False
    label: StoredText = ""  # the name of the spell or feature, where the condition is no more than that
    rules: tuple[Rule, ...] = ()
    activities: tuple[Activity, ...] = ()
    facts: Json = {}  # of how it was caused, for those rules and activities
    note: StoredText = ""
    strike: str | None = None  # what caused it, should that be amended
    hours: int | None = None  # rests count these off, and fights do not
    form: Form | None = None


class Focus(Record):
    spell: str
    rounds: int | None = None


class Kept(Record):
    """The last check of concentration."""

    total: int
    dc: int


class Failed(Record):
    """Its last failed save that is on no card, kept so that a die which is added afterwards still counts."""

    roll: int  # its place among the table's rolls
    face: int
    total: int
    dc: int
    vitals: Json | None = None  # of a death save: as they were before it
    condition: str | None = None  # that it would have ended, and
    save: Ability | None = None  # by which ability
    lost: Focus | None = None  # the spell that it would have kept, with
    ended: tuple[tuple[str, Hold], ...] = ()  # each bearer and hold of that spell, and
    strike: str | None = None  # the blow, if that is on a card


class Standing(Record):
    spent: dict[str, int] = {}  # by `slot.3`, `hit_dice`, `feature.ID`, `action.ID`, `spell.ID` and the like
    holds: tuple[Hold, ...] = ()
    focus: Focus | None = None
    kept: Kept | None = None
    failed: Failed | None = None
    exhaustion: int = 0
    max_hp: int = 0  # how far its maximum is raised or lowered
    # Rolls that its turn has brought: `death`, `regeneration`, or a key of `spent` to recharge.
    due: tuple[str, ...] = ()
    running: dict[str, int] = {}  # spells that can act again, and the level that each was cast at
    lair: bool = False
    picks: tuple[Pick, ...] = ()  # the latest first


class Use(Record):
    """An activity as somebody has just used it."""

    name: StoredText
    by: str | None = None
    activity: Activity
    facts: Json = {}
    attack: str = ""  # the ledger's key for its attack roll, and
    damage: str = ""  # the selector of the rules that add to its damage
    gap: int = 0
    riders: tuple["Use", ...] = ()  # what comes with a hit
    price: dict[str, int] = {}  # a feature's. A rider's is paid as the hit lands, and paid back if that is amended
    ends: str | None = None  # the condition that doing this uses up
    sustained: bool = False
    knock_out: bool = False
    note: StoredText = ""

    def doing(self, **fields: object) -> "Use":
        """With those fields of its activity changed."""
        return self.model_copy(update={"activity": self.activity.model_copy(update=fields)})


class Harm(Record):
    """One part of a strike's damage, with all that its attacker's rules made of it."""

    dice: str
    type: str | None = None
    on: Outcome = "lands"
    half: bool = False
    rider: int | None = None
    once: bool = False  # only the first strike of its card to land has it


class Health(Record):
    hp: int
    temp_hp: int
    vitals: Json


class Landing(Record):
    """What a strike did, kept so that it can be put back."""

    before: Health
    after: Health
    dealt: int = 0
    rolled: int | None = None  # its damage before any defence
    spent: tuple[tuple[str, str, int], ...] = ()  # a creature, its pool, and how much that took
    riders: tuple[StoredText, ...] = ()  # by name
    had_once: bool = False
    lost: Focus | None = None
    ended: tuple[tuple[str, Hold], ...] = ()  # each bearer, and the hold that it lost
    caused: tuple[StoredText, ...] = ()  # conditions
    drained: int = 0
    shape: str | None = None  # the mark of the shape that it left its target in
    reshaped: dict[str, tuple[Health, Health]] = {}  # before and after, of each whose shape it changed
    let_go: dict[str, Focus] = {}  # others' spells that it left with nothing to hold


class Strike(Record):
    """One use at one target. Its dice are rolled as they are first needed, and never again."""

    use: int
    target: str
    parent: int | None = None  # the strike that set it off. While that one has not landed, this is void
    affects: bool = True
    roll: int | None = None  # its attack's place among the table's rolls
    natural: int = 0  # the face of that roll
    total: int | None = None
    ac: int | None = None
    verdict: Verdict = "hit"
    harms: tuple[Harm, ...] = ()
    dc: int | None = None
    saved: bool | None = None
    save_roll: int | None = None
    save_total: int | None = None
    rolled: dict[str, int] = {}  # by what the dice are for, and without their modifier
    less: int = 0  # what a reaction takes off its damage
    concentration: int | None = None
    fortitude: int | None = None
    scale: Scale = "full"
    joined: tuple[StoredText, ...] = ()  # what has added to its damage since, by name
    countered: bool = False  # its spell was stopped, so that nothing comes of it
    landing: Landing | None = None  # None while its target's save is awaited

    @property
    def void(self) -> bool:
        return self.parent is not None and self.landing is None


class Card(Record):
    n: int  # its entry in the GM's log
    name: StoredText
    by: str | None
    turn: str = ""  # the round and slot that it was played in
    cover: int = 0
    by_hand: StoredText = ""  # what is left for the table to apply
    uses: tuple[Use, ...] = ()
    strikes: tuple[Strike, ...] = ()


class Answer(Record):
    total: int
    success: bool | None = None


class Call(Record):
    """A roll that some creatures owe. With a `card` or a `condition`, the save against it."""

    n: int
    kind: Literal["check", "save", "initiative"]
    label: StoredText
    waiting: tuple[str, ...]
    ability: Ability = "dex"
    skill: str | None = None
    dc: int | None = None
    secret: bool = False
    answers: dict[str, Answer] = {}
    card: str | None = None
    condition: str | None = None
    fighters: tuple[str, ...] = ()


class Customs(Record):
    own_rolls: bool = False


STANDINGS = Section("fifth.standings", Standing)
CARDS = Section("fifth.cards", Card)
CALLS = Section("fifth.calls", Call)
CUSTOMS = Section("fifth.customs", Customs)
FRESH, _USUAL = Standing(), Customs()


def customs_of(game: Game) -> Customs:
    return CUSTOMS.of(game).get(ONLY, _USUAL)


def standing_of(game: Game, creature_id: str) -> Standing:
    return STANDINGS.of(game).get(creature_id, FRESH)


def stand(play: Play, creature_id: str, **fields: Any) -> None:
    """Writes nothing unless something differs, so that a plain hit stays a step that can be lifted out alone."""
    old = standing_of(play.game, creature_id)
    if (new := old.model_copy(update=fields)) != old:
        play.put(STANDINGS, creature_id, None if new == FRESH else new)
