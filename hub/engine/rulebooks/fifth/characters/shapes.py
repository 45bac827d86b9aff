"""The types of a creature's `sheet`."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Adjustment, Coin
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability, Rest, Size
from tablekeep.hub.engine.rulebooks.fifth.items.shapes import CarriedView
from tablekeep.hub.engine.views.shapes import sent_as

Who = Literal["self", "friend", "foe"]


class PoolView(TypedDict):
    left: int
    max: int


class DiceView(PoolView):
    die: int


class HitDiceView(DiceView):
    """All of them. `die` is the largest that is left."""

    sizes: list[DiceView]


class PactView(PoolView):
    """Those of the slots of this level that a short rest gives back."""

    level: int


class PreparedView(TypedDict):
    count: int
    max: int


class CareerView(TypedDict):
    id: str
    name: str
    level: int
    subclass: str | None
    prepared: PreparedView | None


class AbilityView(TypedDict):
    id: Ability
    name: str
    score: int | None
    modifier: int
    check: int
    proficient: bool


class SkillView(TypedDict):
    id: str
    name: str
    ability: Ability
    proficient: int
    bonus: int


class DamageView(TypedDict):
    dice: str
    type: str | None


class AttackView(TypedDict):
    id: str
    name: str
    bonus: int
    damage: list[DamageView]
    damage_bonus: int
    melee: bool
    extras: list[str]
    note: str


class Asks(TypedDict):
    """What a page has to ask before it sends a spell or a feature with this option."""

    option: str | None
    who: Who
    most: dict[str, int] | None  # targets, by the slot's level. "0" holds for all that are not listed
    roll: Literal["attack", "save"] | None  # what `edge` bears on
    rays: bool  # there are just that many, and they go round the targets
    slot: int | None  # the lowest that a feature takes
    picks: str | None  # `transform` or `summon`, where its user picks a creature
    counted: bool  # its user says how many points to spend
    attack: NotRequired[str]  # of the sheet's, where a spell is cast as that attack


class Usable(TypedDict):
    id: str
    name: str
    text: str
    source: str
    options: list[str]
    asks: list[Asks]  # one for each option, or a single one


class SpellView(Usable):
    level: int
    time: str
    range: str
    concentration: bool
    area: bool
    save: str | None
    ways: list[str]
    after_hit: bool


class FeatureView(Usable):
    use: Who | None
    left: int | None
    max: int | None
    rest: Rest
    roll: str | None
    dc: int | None
    spends: str | None  # the feature whose uses it takes
    slot: bool


class PowerView(Usable):
    """Something that `item.use` can do. The `most` of its `asks` goes by the charges that are spent."""

    item: str
    title: str  # without its item's name
    charges: list[int]  # how many may be spent on it
    bonus: int | None  # where it attacks with one of its own
    dc: int | None
    level: int | None  # of its spell, with the fewest
    concentration: bool
    left: int | None  # how many more times it can be used


class PendingView(TypedDict):
    id: str
    name: str
    left: int


PortraitView = TypedDict("PortraitView", {"style": str, "class": str | None, "species": str | None})
_OfAClass = TypedDict("_OfAClass", {"class": str}, total=False)


class CharacterView(_OfAClass, total=False):
    """What only a character has."""

    classes: list[CareerView]
    subclass: str | None
    copied: bool
    experience: int
    species: str
    background: str | None
    portrait: PortraitView
    pending: list[PendingView]
    prepared: PreparedView | None
    spellbook: bool
    languages: list[str]
    tools: list[str]
    darkvision: int
    inventory: list[CarriedView]
    attunements: int
    powers: list[PowerView]
    coins: dict[Coin, int]
    load: float
    capacity: int


class SheetView(CharacterView):
    kind: Literal["character", "monster", "plain"]
    type: str | None
    size: Size | None
    level: int
    proficiency: int | None
    speed: int
    passive_perception: int
    spell_attack: int | None
    spell_dc: int | None
    shape_challenge: int | None
    initiative_bonus: int
    abilities: list[AbilityView]
    saves: dict[str, int]
    skills: list[SkillView]
    attacks: list[AttackView]
    attacks_per_action: int
    slots: dict[str, PoolView]
    pact: bool  # all of its slots are pact slots
    pact_slots: PactView | None
    spells: list[SpellView]
    hit_dice: HitDiceView | None
    features: list[FeatureView]
    resist: list[str]
    vulnerable: list[str]
    immune: list[str]
    condition_immunities: list[str]
    adjustments: dict[str, Annotated[Json, sent_as(Adjustment)]]
