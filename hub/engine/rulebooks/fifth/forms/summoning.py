"""Summons and companions: their arrival, their place in the order and on the map, and their going."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, repeat

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.fight import order
from tablekeep.hub.engine.game.actors import DISPLAY, GM
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.state import Condition, Creature, Game, Record, Section, Slot
from tablekeep.hub.engine.intents.arrivals import SpawnCreature
from tablekeep.hub.engine.intents.creatures import RemoveCreature
from tablekeep.hub.engine.maps.grids import Cell
from tablekeep.hub.engine.maps.paths import can_step
from tablekeep.hub.engine.maps.records import TOKENS, Token, current_map, key_on, key_parts
from tablekeep.hub.engine.maps.survey import Survey
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Bond, Entered, Sheet, stored
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import release, spend_holds
from tablekeep.hub.engine.rulebooks.fifth.combat.records import (
    CARDS,
    STANDINGS,
    Hold,
    Standing,
    Use,
    stand,
    standing_of,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import settle, status_of
from tablekeep.hub.engine.rulebooks.fifth.content import MONSTERS
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import FifthMonster
from tablekeep.hub.engine.rulebooks.fifth.forms.choosing import MOST_SUMMONED, judging
from tablekeep.hub.engine.rules.activity import Effect
from tablekeep.hub.engine.rules.formula import holds
from tablekeep.hub.engine.rules.ledger import Ledger
from tablekeep.hub.engine.rules.rule import Source


class Departed(Record):
    """A summons that went with a blow which may yet be amended."""

    creature: Creature
    standing: Standing
    tokens: dict[str, Token]


DEPARTED = Section("fifth.departed", Departed)


def bond_of(creature: Creature) -> Json:
    bond: Json = creature.sheet.get("bond", {})
    return bond


def bound_to(game: Game, creature_id: str) -> list[Creature]:
    return [other for other in game.creatures.values() if bond_of(other).get("by") == creature_id]


def summon(play: Play, use: Use, effect: Effect, summoner: Creature, hold: Hold) -> None:
    """`hold` is what the effect would be as a plain condition. Its `value` is how many come."""
    picked, how = use.facts["form"], Ledger([Source("summons", "", hold.rules, hold.facts)])
    if not holds(effect.form, judging(play.game, use, None)):  # it is another of the activity's effects that allows it
        return
    for other in bound_to(play.game, summoner.id) if how.granted("summons.sole") else ():
        release(play, other.id, lambda held: held.condition == hold.condition)
    count = max(1, min(picked["how_many"] or MOST_SUMMONED, hold.facts.get("value", 1)))
    bond = Bond(by=summoner.id, condition=hold.condition, follows=bool(how.granted("summons.follows")))
    # What an instant's magic has made cannot be dispelled.
    magic = hold.spell and bool(hold.caster or hold.rounds or hold.hours)
    hold = hold.model_copy(update={"spell": magic, "facts": hold.facts | {"form": picked}})
    monster = MONSTERS.kept.of(play.game)[picked["entry"]]
    conditions = {hold.condition: Condition(turns=hold.rounds)}
    for key in bring(play, summoner, monster, monster.own_name, count, bond, conditions=conditions):
        play.put(STANDINGS, key, Standing(holds=(hold,)))
        summons = settle(play, key)
        play.change(summons, hp=summons.max_hp)


def bring(
    play: Play, owner: Creature, monster: FifthMonster, name: str, count: int, bond: Bond, **fields: object
) -> list[str]:
    """On its owner's side, held by its owner's player. A hidden foe's are hidden too."""
    foe, label = owner.side == "foe", play.label
    arrival = SpawnCreature(entry=monster.id, shared_roll=count > 1, hidden=foe and owner.hidden)
    sheet = stored(Sheet(entered=Entered(ac=monster.ac, max_hp=monster.hp), bond=bond))
    fields |= {"side": "foe" if foe else "ally", "player": owner.player, "entry": monster.id, "sheet": sheet}
    made: list[str] = arrival.bring_in(play, name, count, max_hp=monster.hp, ac=monster.ac, **fields)["creatures"]
    play.label = label or play.label
    _stand_beside(play, owner, made)
    return made


def _stand_beside(play: Play, owner: Creature, keys: list[str]) -> None:
    """A friend's go by what the table can see, so that no gap gives a hidden foe away."""
    if (map_ := current_map(play.game)) is None or (start := Survey(play.game, GM, map_).cell_of(owner)) is None:
        return
    survey = Survey(play.game, GM if owner.side == "foe" and owner.hidden else DISPLAY, map_)
    taken = {start, *map(survey.cell_of, play.game.creatures.values())}
    free = (cell for cell in _outwards(survey, start) if cell not in taken and survey[cell].terrain != "hazard")
    cells = zip(keys, chain(free, repeat(start)), strict=False)
    play.put_all(TOKENS, {key_on(map_.id, key): Token(cell=cell) for key, cell in cells})


def _outwards(survey: Survey, start: Cell) -> Iterator[Cell]:
    waiting, seen = deque([start]), {start}
    while waiting:
        yield (cell := waiting.popleft())
        for step in survey.grid.neighbours(cell):
            if step not in seen and can_step(survey, cell, step) and (survey.sees_all or not survey[step].fog):
                seen.add(step)
                waiting.append(step)


def seated_behind_summoner(play: Play, creature: Creature) -> bool:
    """For one that takes its turn right after its summoner's, unless the GM has given it a number of its own."""
    bond, fight = bond_of(creature), play.fight
    if not bond.get("follows") or bond["by"] not in fight.order or creature.id in fight.order:
        return False
    leader = play.game.creatures[bond["by"]]
    if creature.initiative not in (None, leader.initiative):
        return False
    play.change(creature, initiative=leader.initiative, tiebreak=leader.tiebreak)
    train = {other.id for other in bound_to(play.game, leader.id) if other.initiative == leader.initiative}
    place = next(at for at, slot in enumerate(fight.slots) if leader.id in slot.creatures) + 1
    while place < len(fight.slots) and fight.slots[place].id in train:
        place += 1
    to_come, ahead = {slot.id for slot in fight.to_come()}, fight.slots[place - 1].id
    if fight.active in (None, ahead) or ahead in to_come:
        to_come.add(creature.id)
    own = Slot(id=creature.id, creatures=(creature.id,))
    play.change_fight(slots=(*fight.slots[:place], own, *fight.slots[place:]))
    order.keep_to_come(play, to_come)
    return True


def _is_over(play: Play, creature: Creature) -> bool:
    """One that has been felled lies there until the turn passes, so that the blow can be read and amended."""
    if (condition := (bond := bond_of(creature)).get("condition")) is None:
        return False
    was, now = play.before.fight, play.game.fight
    same_turn = was and now and (was.round, was.active) == (now.round, now.active)
    felled = status_of(creature) == "dead" and not same_turn
    return felled or condition not in creature.conditions or bond["by"] not in play.game.creatures


def send_off_the_ended(play: Play) -> None:
    """As an intent ends, since much that ends a spell is in the middle of going through the creatures."""
    while over := next((c for c in play.game.creatures.values() if "bond" in c.sheet and _is_over(play, c)), None):
        send_off(play, over)


def send_off(play: Play, creature: Creature) -> None:
    condition, label = bond_of(creature).get("condition"), play.label
    spend_holds(play, creature.id, lambda hold: hold.condition == condition)
    _keep_for_amending(play, creature := play.game.creatures[creature.id])
    with play.as_the_gm():
        RemoveCreature(creature=creature.id).apply(play)
    play.label = label or msg("{name} is gone", name=creature.name)
    for topic in play.topics:  # the engine may have made its round of these already
        topic.creature_changed(play, creature, None)


def _keep_for_amending(play: Play, creature: Creature) -> None:
    landings = (strike.landing for card in CARDS.of(play.game).values() for strike in card.strikes if strike.landing)
    bearers = {bearer for landing in landings for bearer, _ in landing.ended}
    play.put_all(DEPARTED, dict.fromkeys(DEPARTED.of(play.game).keys() - bearers))
    if creature.id in bearers:
        tokens = {key: token for key, token in TOKENS.of(play.game).items() if key_parts(key)[1] == creature.id}
        departed = Departed(creature=creature, standing=standing_of(play.game, creature.id), tokens=tokens)
        play.put(DEPARTED, creature.id, departed)


def call_back(play: Play, creature_id: str) -> None:
    """As it was when it went. It goes again unless it is given its hold back."""
    if (departed := DEPARTED.of(play.game).get(creature_id)) is None or creature_id in play.game.creatures:
        return
    play.put(DEPARTED, creature_id, None)
    fight, fresh = play.game.fight, {"delayed": False, "ready": None}
    creature = departed.creature.model_copy(update=fresh if fight else fresh | {"initiative": None})
    play.put("creatures", creature_id, creature)
    play.follow_heirs(creature)
    stand(play, creature_id, **dict(departed.standing))
    maps = play.game.records("maps")
    play.put_all(TOKENS, {key: token for key, token in departed.tokens.items() if key_parts(key)[0] in maps})
    if fight:
        order.slot_in(play, play.game.creatures[creature_id])


def follow_player(play: Play, before: Creature, after: Creature) -> None:
    """Whoever takes a hero over has its summons and companions too."""
    for other in bound_to(play.game, after.id) if before.player != after.player else ():
        if other.player == before.player:
            play.change(other, player=after.player)
