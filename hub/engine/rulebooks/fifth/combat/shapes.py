"""The types of what play adds to the view. Of a foe's numbers, a player is sent none."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.characters.shapes import Asks, PoolView, SpellView, Who
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Answer, Kept, Scale, Verdict
from tablekeep.hub.engine.views.shapes import sent_as

Group = Literal["action", "bonus", "reaction", "legendary", "lair", "trait"]


class SaveView(TypedDict):
    ability: str
    dc: int


class ActionView(TypedDict):
    id: str
    name: str
    group: Group
    text: str
    aim: Literal["one", "many"] | None
    helps: bool  # it is for friends, its user among them
    bonus: int | None
    melee: bool
    save: SaveView | None
    damage: str
    pool: str | None
    recharge: int | None
    cost: int | None
    casts: NotRequired[list[SpellView]]


class RoutineView(TypedDict):
    routine: int
    name: str


class EndingView(TypedDict):
    condition: str
    at: Literal["start", "end"] | None
    own: bool
    save: str | None
    sustained: bool
    note: str
    whose: NotRequired[str | None]
    dc: NotRequired[int | None]


class StatBlockView(TypedDict, total=False):
    actions: list[ActionView]
    routines: list[RoutineView]
    masteries: dict[str, list[str]]  # a character's: by attack, the features that it may be made with
    spells: list[SpellView]
    regeneration: int
    has_lair: bool


class CombatView(StatBlockView):
    aims: dict[str, Who]
    pools: dict[str, PoolView]
    due: list[str]
    kept: Annotated[Json, sent_as(Kept)] | None
    endings: list[EndingView]
    again: list[str]
    asks_again: dict[str, list[Asks]]
    max_change: int
    lair: bool


class DeathSaves(TypedDict):
    successes: int
    failures: int


class InPlay(TypedDict, total=False):
    death_saves: DeathSaves
    concentration: str | None
    condition_names: dict[str, str]
    exhaustion: int
    stress: int | None
    combat: CombatView
    unidentified: dict[str, str]  # for the GM: what each such thing in its inventory is


class StrikeView(TypedDict):
    index: int
    name: str
    target: str
    total: int | None
    verdict: Verdict | None
    saved: bool | None
    waiting: bool
    caused: list[str]
    rolled: int | None
    riders: list[str]
    affects: bool
    dealt: NotRequired[int | None]
    healed: NotRequired[int | None]
    scale: NotRequired[Scale]
    save_total: NotRequired[int | None]
    harmful: NotRequired[bool]


class CardView(TypedDict):
    name: str
    by: str | None
    strikes: list[StrikeView]
    option: str | None
    by_hand: str
    n: NotRequired[int]


class CallView(TypedDict):
    kind: Literal["check", "save", "initiative"]
    label: str
    condition: str | None
    waiting: list[str]
    n: NotRequired[int]
    answers: NotRequired[dict[str, Annotated[Json, sent_as(Answer)]]]
    dc: NotRequired[int | None]
    attack: NotRequired[str | None]
