"""Skills, languages, conditions and common rules."""

from tablekeep.hub.engine.game.fields import Id
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability, Described, Few
from tablekeep.hub.engine.rules.activity import Activities
from tablekeep.hub.engine.rules.formula import Formula
from tablekeep.hub.engine.rules.rule import Rules


class Skill(Described):
    ability: Ability


class Language(Described):
    exotic: bool = False
    secret: bool = False
    """Only a feature grants it: it is never offered as a choice."""


class CommonRule(Described):
    """Its rules hold for every creature at the table, and its activities are every character's."""

    rules: Rules = []
    activities: Activities = []
    dc: Formula | None = None
    """Of the saves against it."""
    mastery: bool = False
    """A weapon's `mastery` names it, and only a character who has mastered such a weapon has it."""


class ConditionRule(Described):
    """Each entry is whole: what an implied condition does is repeated here."""

    rules: Rules = []
    activities: Activities = []
    ends_on: Few[Id] = []
    """Triggers that end it, however it was caused."""
    brings: Few[Id] = []
    """Conditions that come with it and outlast it, as prone does with unconscious."""
