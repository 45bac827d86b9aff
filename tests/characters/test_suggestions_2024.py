"""What “Choose for me” makes of a 2024 character, one step after another."""

import pytest

from tablekeep.hub.engine.rulebooks.fifth.characters.asking import STEPS
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Draft
from tablekeep.hub.engine.rulebooks.fifth.characters.wizard import Wizard
from tablekeep.hub.packs.library import built_in


@pytest.mark.parametrize(
    ("kind", "background", "masteries"),
    [("ranger", "criminal", ["longbow", "scimitar"]), ("paladin", "soldier", ["javelin", "longsword"])],
)
def test_the_background_and_masteries_suit_the_class_and_no_step_undoes_another(kind, background, masteries):
    wizard = Wizard(lambda shelf: built_in(shelf, "fifth-2024"))
    draft = Draft.model_validate({"class": kind, "species": "orc", "level": 12})
    for step in STEPS:
        examined = wizard.settle(draft, step, fill=True)
        draft = examined.draft
    assert (draft.background, draft.picks[f"{kind}-masteries"]) == (background, masteries)
    assert (max(examined.traits.natural.values()), any(wizard.todo(examined).values())) == (20, False)
