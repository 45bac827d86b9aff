"""A card is one action and all its strikes: rolling them, waiting for players' saves, and amending one."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Self, cast

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.state import Creature, Game, Roll
from tablekeep.hub.engine.messages import joined, msg, term, with_name
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import HeldFeature
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import all_holds, rolled_with
from tablekeep.hub.engine.rulebooks.fifth.combat.countering import answered, strikes_after
from tablekeep.hub.engine.rulebooks.fifth.combat.d20 import (
    ADVANTAGE,
    face_of,
    fails_outright,
    roll_d20,
    roll_save,
    save_label,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.damage import (
    effects_at,
    facts_for,
    granted_against,
    harms_of,
    knowing,
    named,
    own_rules,
    reaches,
    rules_against,
    users_rules,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.landing import Lander
from tablekeep.hub.engine.rulebooks.fifth.combat.records import (
    CALLS,
    CARDS,
    Call,
    Card,
    Hold,
    Strike,
    Use,
    Verdict,
    customs_of,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.taking_back import take_back
from tablekeep.hub.engine.rulebooks.fifth.combat.triggers import set_off, triggered
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.engine.rules.formula import fill, holds, value_of
from tablekeep.hub.engine.rules.ledger import Edge, layered

CARDS_KEPT = 6
MOST_CALLS = 20
UNARMOURED = 10  # for a creature that was typed in with no armour class
_THROWN = {"rolled", "saved", "save_roll", "save_total"}  # what a strike's dice came to


def rolls_its_own(game: Game, creature: Creature) -> bool:
    return customs_of(game).own_rolls and creature.side == "hero" and len(CALLS.of(game)) < MOST_CALLS


def open_call(play: Play, **fields: Any) -> str:
    calls = CALLS.of(play.game)
    key = play.chance.new_id(calls)
    play.put(CALLS, key, Call(n=max((call.n for call in calls.values()), default=0) + 1, **fields))
    return key


def awaited(card: Card) -> list[tuple[int, Strike]]:
    return [(index, strike) for index, strike in enumerate(card.strikes) if not (strike.landing or strike.void)]


def this_turn(game: Game) -> str:
    return f"{game.fight.round} {game.fight.active}" if game.fight else ""


def recent(game: Game) -> Iterator[tuple[str, Card, int, Strike]]:
    """This turn's strikes that have landed, the latest first. Out of a fight, the last card's."""
    cards = sorted(CARDS.of(game).items(), key=lambda item: -item[1].n)
    for key, card in cards if game.fight else cards[:1]:
        for index, strike in reversed(list(enumerate(card.strikes))) if card.turn == this_turn(game) else ():
            if strike.landing and strike.target in game.creatures:
                yield key, card, index, strike


def roll_attack(play: Play, use: Use, target: str | None, edge: Edge | None) -> tuple[Roll, bool]:
    """The roll, and whether its face is a critical hit."""
    game, user = play.game, play.game.creatures[use.by or ""]
    facts, against = facts_for(game, use, target), rules_against(game, use, target, "against")
    edges = {edge, *own_rules(use, "attacks", facts).edges, *against.edges}
    denied = granted_against(game, use, target, "denies_advantage")
    more = use.gap + sum(holding.value for holding in against.of("add"))
    roll = roll_d20(
        play, user, use.attack, msg("Attack") if user.alias else use.name, edges, facts, more, denied=denied
    )
    if target:
        rolled_with(play, target, against)
    return roll, _is_critical(game, use, target, face_of(roll))


def _is_critical(game: Game, use: Use, target: str | None, face: int) -> bool:
    user = game.creatures.get(use.by or "")
    return face >= (
        numbers_of(game, user).ledger.value("critical_from", 20, facts_for(game, use, target)) if user else 20
    )


def verdict_of(game: Game, use: Use, target: str, face: int, total: int, ac: int) -> Verdict:
    critical = _is_critical(game, use, target, face)
    if not (critical or (face != 1 and total >= ac)):
        return "miss"
    critical = critical or granted_against(game, use, target, "critical_against")
    return "critical" if critical and not granted_against(game, use, target, "denies_critical") else "hit"


class Dealer:
    """One card while an intent works on it."""

    def __init__(self, play: Play, key: str, card: Card) -> None:
        self.play, self.key, self.card = play, key, card

    @classmethod
    def of_new(cls, play: Play, name: str, by: str | None, **fields: Any) -> Self:
        cards = CARDS.of(play.game)
        key, oldest = play.chance.new_id(cards), sorted(cards, key=lambda other: cards[other].n)[: 1 - CARDS_KEPT]
        called = {call.card for call in CALLS.of(play.game).values()}
        card = Card(n=play.entry, name=name, by=by, turn=this_turn(play.game), **fields)
        play.put_all(CARDS, {old: None for old in oldest if old not in called} | {key: card})
        return cls(play, key, card)

    def _change(self, field: str, index: int, item: Use | Strike) -> int:
        items = getattr(self.card, field)
        self.card = self.card.model_copy(update={field: (*items[:index], item, *items[index + 1 :])})
        self.play.put(CARDS, self.key, self.card)
        return index

    def put(self, index: int, strike: Strike) -> int:
        return self._change("strikes", index, strike)

    def _aim(
        self, use: Use, target: str, *, critical: bool = False, advantage: bool = False, natural: int = 0, **fields: Any
    ) -> Strike:
        game, save = self.play.game, use.activity.save
        if use.activity.die:
            die = fill(use.activity.die, facts_for(game, use, target))
            face = self.play.roll(die, use.name, game.creatures[target]).total
            use = knowing(use, face=face)
        if save and save.or_ability:
            saves = numbers_of(game, game.creatures[target])
            best = max(save.ability, save.or_ability, key=lambda ability: saves.why[f"saves.{ability}"].value)
            use = use.doing(save=save.model_copy(update={"ability": best}))
        uses = self.card.uses
        place = uses.index(use) if use in uses else self._change("uses", len(uses), use)
        facts = facts_for(game, use, target)
        affects = bool(effects_at(game, use, target)) if use.activity.effects else reaches(game, use, target)
        dc = value_of(save.dc, facts) if save and affects and holds(save.when, facts) else None
        harms = harms_of(game, knowing(use, advantage=advantage, natural=natural), target, critical=critical)
        return Strike(use=place, target=target, natural=natural, affects=affects, harms=harms, dc=dc, **fields)

    def _attack(self, use: Use, key: str, edge: Edge | None) -> int:
        play, target = self.play, self.play.game.creatures[key]
        ledger, facts = numbers_of(play.game, target).ledger, facts_for(play.game, use, key, key)
        ac = (ledger.rolling("ac", facts)[0].value if "ac" in ledger.why else UNARMOURED) + self.card.cover
        game, (roll, _) = play.game, roll_attack(play, use, key, edge)
        verdict = verdict_of(game, use, key, face_of(roll), roll.total, ac)
        hits = verdict != "miss"
        play.mark(
            roll,
            term("strike", verdict),
            "critical" if verdict == "critical" else "fumble" if face_of(roll) == 1 else None,
        )
        play.tell_gm(
            msg(
                "{name} at {other}: {total} against {ac}, {verdict}",
                name=use.name,
                other=target.name,
                total=roll.total,
                ac=ac,
                verdict=term("strike", verdict),
            )
        )
        if not hits:
            play.tell_public(msg("{who} is missed"), target)
        rolled: Json = {
            "roll": roll.n,
            "total": roll.total,
            "ac": ac,
            "verdict": verdict,
            "scale": "full" if hits else "miss",
        }
        strike = self._aim(
            use,
            key,
            critical=verdict == "critical",
            advantage=roll.expr.startswith(ADVANTAGE),
            natural=face_of(roll),
            **rolled,
        )
        return self.put(len(self.card.strikes), strike)

    def _guarded(self, index: int) -> int:
        """Before an attack lands, its target's wards may turn it aside."""
        play, strike = self.play, self.card.strikes[index]
        about = {"hits": strike.scale != "miss", "total": strike.total}
        for ward, targets in triggered(play, "attacked", strike.target, self.card.uses[strike.use].by, about):
            before, place = play.game, self.put(len(self.card.strikes), self._aim(ward, targets[0]))
            self.finish([place], now=True)
            lander = Lander(play, self.card, "", self.card.strikes[place])
            if any(e.do == "avert" and lander.comes(e.on) for e in effects_at(before, lander.use, lander.key)):
                play.tell(msg("{who} is saved by {name}", name=ward.name), play.game.creatures[strike.target])
                return self.put(index, strike.model_copy(update={"scale": "miss"}))
        return index

    def run(self, aims: Sequence[tuple[Use, str]], edge: Edge | None = None) -> int:
        """Returns how many were made. Attacks stop at a target that they fell: finishing it off is a choice."""
        play, made, together = self.play, 0, []
        was_up = {target for _, target in aims if play.game.creatures[target].hp}
        for use, target in aims:
            if not use.attack:
                together.append(self.put(len(self.card.strikes), self._aim(use, target)))
            elif play.game.creatures[target].hp or target not in was_up:
                self.finish([self._guarded(self._attack(use, target, edge))])
                made += 1
        self.finish(together)
        self.call_for_saves()
        return made + len(together)

    def save(self, index: int, edge: Edge | None = None, *, now: bool = False) -> None:
        """Rolls the strike's save if it has one, unless that is a player's to roll and `now` is not said."""
        play, strike = self.play, self.card.strikes[index]
        use, target = self.card.uses[strike.use], play.game.creatures[strike.target]
        if not use.activity.save or strike.dc is None or strike.saved is not None or strike.scale == "miss":
            return
        ability = cast(Ability, use.activity.save.ability)
        if granted_against(play.game, use, target.id, "passes"):
            play.tell(msg("{who} makes the save without a roll"), target)
            self.put(index, strike.model_copy(update={"saved": True}))
            return
        if not now and rolls_its_own(play.game, target) and not fails_outright(play.game, target, ability):
            return
        facts = facts_for(play.game, use, target.id)
        dangers = {named(effect, facts) for effect in effects_at(play.game, use, target.id) if effect.on == "lands"}
        user = play.game.creatures.get(use.by or "")
        imposed = users_rules(play.game, use, "their_saves", facts)
        known = layered({"against": dangers, "ability": ability}, facts_for(play.game, use, target.id, target.id))
        rolls = len(play.outcome.rolls)
        answer = roll_save(play, target, ability, strike.dc, edge, *imposed.edges, facts=known, cover=self.card.cover)
        if user:
            rolled_with(play, user.id, imposed)
        label = save_label(ability)
        told = (
            msg("{who} makes the {save}", save=label) if answer.success else msg("{who} fails the {save}", save=label)
        )
        line = with_name(told, target.name)
        play.tell_gm(msg("{line}: {total} against {dc}", line=line, total=answer.total, dc=strike.dc))
        play.tell_public(told, target)
        place = next((roll.n for roll in play.outcome.rolls[rolls:]), None)
        self.put(
            index, strike.model_copy(update={"saved": answer.success, "save_total": answer.total, "save_roll": place})
        )

    def land(self, index: int) -> None:
        strike = self.card.strikes[index]
        if strike.landing or (strike.dc is not None and strike.saved is None and strike.scale != "miss"):
            return
        if not strike.affects:
            self.play.tell(msg("{who} is not affected"), self.play.game.creatures[strike.target])
        before, lander = self.play.game, Lander(self.play, self.card, f"{self.key}.{index}", strike)
        self.put(index, lander.land())
        if any(effect.do == "counter" for effect in lander.use.activity.effects):
            self._counter(strike.target, countered=lander.countered)
        for use, target in set_off(self.play, before, lander) if strike.parent is None else ():
            self._follow(index, use, target)

    def _counter(self, caster: str, *, countered: bool) -> None:
        if found := answered(self.play.game, self.card, caster):
            dealer = Dealer(self.play, *found)
            for index, changes in strikes_after(dealer.card, countered=countered):
                if dealer.card.strikes[index].target in self.play.game.creatures:
                    dealer.amend(index, **changes)

    def _follow(self, parent: int, use: Use, target: str) -> None:
        """It takes the place and the dice that it had before its parent was amended."""
        strikes = self.card.strikes
        earlier = (i for i, s in enumerate(strikes) if s.void and (s.parent, s.target) == (parent, target))
        index = next((i for i in earlier if self.card.uses[strikes[i].use].name == use.name), len(strikes))
        kept = strikes[index].model_dump(include=_THROWN) if index < len(strikes) else {}
        self.finish([self.put(index, self._aim(use, target, parent=parent, **kept))], now=True)

    def finish(self, indices: Sequence[int], edge: Edge | None = None, *, now: bool = False) -> None:
        """Every save comes before any damage, which is the order that real dice are given in."""
        for index in indices:
            self.save(index, edge, now=now)
        for index in indices:
            self.land(index)

    def amend(self, index: int, **changes: Any) -> None:
        """Later strikes that rest on it come off and go back on too, so temporary hit points and a bonus come right."""
        strikes, first = self.card.strikes, self.card.strikes[index]
        chain = [index] + [
            later
            for later, strike in enumerate(strikes)
            if later > index and strike.parent is None and strike.target in self.play.game.creatures
            if strike.target == first.target or (strike.total is not None and any(harm.once for harm in strike.harms))
        ]
        for i in reversed([i for i, strike in enumerate(strikes) if i in chain or strike.parent in chain]):
            take_back(self.play, f"{self.key}.{i}", strikes[i])
            self.put(i, strikes[i].model_copy(update={"landing": None, **(changes if i == index else {})}))
        self.finish([index], now=True)
        for i in chain[1:]:
            if i in self.endings_of(all_holds(self.play.game)):
                self.put(i, self.card.strikes[i].model_copy(update={"scale": "miss"}))
            self.land(i)
        self.call_for_saves()
        for i in self.endings_of(all_holds(self.play.game))[:1]:  # which goes on to any others
            self.amend(i, scale="miss")

    def endings_of(self, holds: Collection[tuple[str, Hold]]) -> list[int]:
        """The strikes that followed from the end of those holds, as Haste's lethargy does. They go if it is back."""
        return [
            index
            for index, strike in enumerate(self.card.strikes)
            if (use := self.card.uses[strike.use]).activity.trigger == "ends"
            if strike.scale != "miss" and strike.target in self.play.game.creatures
            if any(bearer == use.by and use.activity in hold.activities for bearer, hold in holds)
        ]

    def judge(self, index: int, **changes: int) -> None:
        """An attack whose total, face or target's armour class has changed lands afresh, if it now goes otherwise."""
        play, strike = self.play, self.card.strikes[index].model_copy(update=changes)
        use = self.card.uses[strike.use]
        verdict = verdict_of(play.game, use, strike.target, strike.natural, strike.total or 0, strike.ac or 0)
        self.put(index, strike)
        if verdict == "miss" and strike.scale != "miss":
            play.tell(msg("{who} is missed"), play.game.creatures[strike.target])
            self.amend(index, scale="miss")
        elif verdict == "critical" and strike.scale == "miss":
            harms = harms_of(play.game, knowing(use, natural=strike.natural), strike.target, critical=True)
            self.amend(index, scale="full", verdict=verdict, harms=harms)
        elif verdict == "hit" and strike.scale == "miss":
            self.amend(index, scale="full", verdict=verdict)

    def call_for_saves(self) -> None:
        """Leaves the card with one call for all whom it waits for, or with none."""
        play = self.play
        strikes = [strike for _, strike in awaited(self.card) if strike.target in play.game.creatures]
        waiting = tuple(dict.fromkeys(strike.target for strike in strikes))
        key = next((key for key, call in CALLS.of(play.game).items() if call.card == self.key), None)
        if key:
            play.put(CALLS, key, CALLS.of(play.game)[key].model_copy(update={"waiting": waiting}) if waiting else None)
        elif strikes and (save := self.card.uses[strikes[0].use].activity.save):
            label = save_label(cast(Ability, save.ability))
            open_call(play, kind="save", label=label, waiting=waiting, ability=save.ability, card=self.key)


def fire(
    play: Play, trigger: str, creature_id: str, features: Iterable[HeldFeature] | None = None, **facts: Any
) -> None:
    """Plays what this sets off by itself. All of one intent's go on one card, which its line in the log shows."""
    for use, targets in triggered(play, trigger, creature_id, None, facts, features):
        own = [(key, card) for key, card in CARDS.of(play.game).items() if card.n == play.entry]
        if own:
            dealer = Dealer(play, *own[0])
        else:
            dealer = Dealer.of_new(play, use.name, creature_id, by_hand=term("rule", use.activity.by_hand))
            name = play.game.creatures[creature_id].name
            play.tell_gm(joined(": ", (name, use.name)), card={"kind": "attack", "n": play.entry})
        play.replayable = False
        dealer.run([(use, target) for target in targets])


def fire_endings(play: Play, before: Creature) -> None:
    """For the conditions that this intent has ended. One ending may bring another."""
    waiting = [
        held
        for held in numbers_of(play.before, before).features.values()
        if held.passing and held.id in before.conditions
    ]
    while ended := [held for held in waiting if held.id not in play.game.creatures[before.id].conditions]:
        waiting = [held for held in waiting if held not in ended]
        fire(play, "ends", before.id, ended)
