"""One use landing on one target."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import MOST_POINTS
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.game.state import Effect as Blow
from tablekeep.hub.engine.intents.health import heal, marks
from tablekeep.hub.engine.intents.health import strike as deal
from tablekeep.hub.engine.messages import msg, term, with_name
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import apart, plus
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import (
    all_holds,
    cure,
    exhaust,
    inflict,
    let_go,
    mind,
    spend_holds,
    use_up,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.countering import counter
from tablekeep.hub.engine.rulebooks.fifth.combat.damage import (
    Amounts,
    damage_label,
    effects_at,
    facts_for,
    granted_against,
    halved,
    knowing,
    lessened,
    named,
    reaches,
    suffered,
    together,
    users_rules,
    with_the_blow,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.lasting import hold_for, same_cause
from tablekeep.hub.engine.rulebooks.fifth.combat.records import (
    Card,
    Harm,
    Hold,
    Landing,
    Strike,
    Use,
    stand,
    standing_of,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import EXHAUSTION, holds_on, settle, status_of
from tablekeep.hub.engine.rulebooks.fifth.combat.wounds import STABLE, braced
from tablekeep.hub.engine.rulebooks.fifth.forms.amending import health_of, noted
from tablekeep.hub.engine.rulebooks.fifth.forms.hit_points import set_aside
from tablekeep.hub.engine.rulebooks.fifth.forms.shifting import in_hours, transform
from tablekeep.hub.engine.rulebooks.fifth.forms.summoning import summon
from tablekeep.hub.engine.rulebooks.fifth.items.things import POOL
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.engine.rules.activity import Effect, Outcome
from tablekeep.hub.engine.rules.formula import Facts, fill, value_of
from tablekeep.hub.engine.rules.ledger import Holdings, Ledger, Part, layered


def public_name(game: Game, use: Use) -> str:
    """What a hidden or disguised creature does would give it away."""
    user = game.creatures.get(use.by or "")
    return use.name if user is None or (user.in_sight and not user.alias) else msg("something")


class Lander:
    """Its attack roll and its save are settled. `mark` tells what it causes from what others did."""

    def __init__(self, play: Play, card: Card, mark: str, strike: Strike) -> None:
        self.play, self.card, self.mark, self.strike = play, card, mark, strike
        self.use, self.key = card.uses[strike.use], strike.target
        self.amounts: Amounts = {}
        self.dealt = 0
        self.rolled: int | None = None
        self.countered = False
        self.riders: list[Use] = []  # those that came with it, once it has landed

    @property
    def target(self) -> Creature:
        return self.play.game.creatures[self.key]

    def comes(self, on: Outcome) -> bool:
        strike = self.strike
        if strike.scale == "miss":
            return on in ("miss", "always") and strike.total is not None and not strike.countered
        return {"lands": not strike.saved, "success": bool(strike.saved), "miss": False}.get(on, True)

    def land(self) -> Strike:
        play, before, use = self.play, self.play.game, self.use
        play.source = public_name(before, use)
        riders = {index: rider for index, rider in enumerate(use.riders) if self.comes("hit") and self._paid(rider)}
        # Darts and blasts share one roll, so they all have what one roll is given.
        taken = self.strike.total is not None and any(s.landing and s.landing.had_once for s in self.card.strikes)
        harms = [h for h in self.strike.harms if h.rider in (None, *riders) and not (h.once and taken)]
        self._hurt(together(harms))
        self.riders = [knowing(rider, damage=self.dealt) for rider in riders.values()]
        for each in (use, *map(with_the_blow, self.riders)):
            for effect in effects_at(before, each, self.key):
                if effect.to == "target" and self.comes(effect.on):
                    self._apply(each, effect)
            if each.ends and use.by and self.comes("hit"):
                use_up(play, use.by, each.ends)
        return self.strike.model_copy(update={"landing": self._landing(before, riders, harms)})

    def _landing(self, before: Game, riders: Mapping[int, Use], harms: Iterable[Harm]) -> Landing:
        game, was, left = self.play.game, standing_of(before, self.key), all_holds(self.play.game)
        spent = [
            (who, pool, count)
            for who in dict.fromkeys(filter(None, (self.use.by, self.key)))
            for old, new in [(standing_of(before, who).spent, standing_of(game, who).spent)]
            for pool in old | new
            if (count := new.get(pool, 0) - old.get(pool, 0))
        ]
        charges = (each for rider in riders.values() for each in rider.price.items() if each[0].startswith(POOL))
        spent += [(self.use.by or "", pool, count) for pool, count in charges]
        return Landing(
            before=health_of(before.creatures[self.key]),
            after=health_of(self.target),
            dealt=self.dealt,
            rolled=self.rolled,
            spent=tuple(spent),
            riders=(*(rider.name for rider in riders.values()), *self.strike.joined),
            had_once=bool(self.amounts) and any(harm.once for harm in harms),
            lost=None if standing_of(game, self.key).focus else was.focus,
            ended=tuple(held for held in all_holds(before) if held not in left),
            caused=tuple({h.label or term("condition", h.condition): None for _, h in left if h.strike == self.mark}),
            **noted(before, game, self.key),
            drained=was.max_hp - standing_of(game, self.key).max_hp,
        )

    def _paid(self, rider: Use) -> bool:
        play, user = self.play, self.play.game.creatures.get(self.use.by or "")
        if user is None or (rider.ends and rider.ends not in user.conditions):
            return False
        would = effects_at if rider.activity.effects else reaches
        if not would(play.game, knowing(rider, damage=1), self.key):
            return False
        if not pools.can_pay(play.game, user, rider.price):
            play.tell_gm(msg("{name} has nothing left to pay for {rider} with", name=user.name, rider=rider.name))
            return False
        pools.pay(play, user, rider.price)
        line = msg("{who} adds {name}", name=rider.name)
        play.tell_gm(with_name(line, user.name))
        if not user.alias:
            play.tell_public(line, user)
        return True

    def roll(self, dice: str, label: str, purpose: str = "") -> int:
        """What needs no attack roll is rolled once, for all of its targets."""
        thrown, flat = apart(dice)
        key, strike = f"{purpose or label} {thrown}", self.strike
        sharing = [strike, *(s for s in self.card.strikes if s.use == strike.use and strike.total is None)]
        total = next((each.rolled[key] for each in sharing if key in each.rolled), None) if thrown else 0
        if total is None:
            total = self.play.roll(plus(dice, 0), label, self.play.game.creatures.get(self.use.by or "")).total - flat
        if thrown:
            self.strike = strike.model_copy(update={"rolled": strike.rolled | {key: total}})
        return min(MOST_POINTS, max(0, total + flat))

    def _hurt(self, harms: Sequence[Harm]) -> None:
        play, strike, save = self.play, self.strike, self.use.activity.save
        facts = facts_for(play.game, self.use, self.key, self.key)
        evades = bool(save and save.ability == "dex") and granted_against(play.game, self.use, self.key, "evasion")
        shares: list[Amounts] = [{}, {}, {}]  # taken whole, by half, and not at all
        missed = strike.scale == "miss" and strike.total is not None
        grazes = missed and users_rules(play.game, self.use, "half_on_miss", facts_for(play.game, self.use, self.key))
        for harm in harms:
            halves = harm.half and harm.on == "lands" and strike.saved is not None and strike.scale != "miss"
            if halves or grazes or self.comes(harm.on):
                label = damage_label(harm.type)
                share = shares[bool(strike.saved) + evades if halves else bool(grazes)]
                share[harm.type] = share.get(harm.type, 0) + self.roll(
                    harm.dice, label, f"{harm.type} {harm.on} {harm.half}"
                )
        self.rolled = sum(sum(share.values()) for share in shares) if any(shares) else None
        half = halved(shares[1])
        amounts = {kind: shares[0].get(kind, 0) + half.get(kind, 0) for kind in shares[0] | half}
        if not amounts:
            return
        amounts = {
            kind: amount * (1 + (strike.scale == "double")) for kind, amount in lessened(amounts, strike.less).items()
        }
        self.amounts = halved(amounts) if strike.scale == "half" else amounts
        self.dealt = suffered(play.game, self.target, self.amounts, facts)
        if limits := users_rules(play.game, self.use, "dealt", facts_for(play.game, self.use, self.key)):
            self.dealt = max(0, Ledger().apply(limits, [Part("", self.dealt)]).value)
        details = {"strike": self.mark, "knock_out": self.use.knock_out}
        details |= {"concentration": strike.concentration, "fortitude": strike.fortitude}
        blow = Blow(
            kind="hit", creature=self.key, amount=self.dealt, critical=strike.verdict == "critical", details=details
        )
        blow, checked = braced(play, self.target, blow, amounts), standing_of(play.game, self.key).kept
        deal(play, blow, marks(self.dealt, amounts, blow.critical), msg("{who} is hit"), play.source)
        ledger = numbers_of(play.game, self.target).ledger
        if absorbed := sum(amount for kind, amount in self.amounts.items() if ledger.granted(f"absorbs.{kind}", facts)):
            heal(play, self.key, absorbed, play.source)
        kept = standing_of(play.game, self.key).kept
        held = kept.total if kept and kept is not checked else strike.concentration
        self.strike = self.strike.model_copy(update={"fortitude": blow.details["fortitude"], "concentration": held})

    def _apply(self, use: Use, effect: Effect) -> None:
        play, target, status = self.play, self.target, status_of(self.target)
        dealt = self.dealt or use.facts.get("damage", 0)  # or that of the strike that this follows
        facts = layered({"damage": dealt, "left": self._left(use)}, facts_for(play.game, use, self.key))
        name, dice = named(effect, facts), fill(effect.value or "1", facts)
        match effect.do:
            case "revive" if status == "dead":
                ledger, level = numbers_of(play.game, target).ledger, standing_of(play.game, self.key).exhaustion
                level = min(len(EXHAUSTION) - 1, ledger.value("revived_exhaustion", level))
                stand(play, self.key, exhaustion=max(0, level))
                self._become(
                    msg("{who} returns to life"),
                    hp=max(1, min(target.max_hp, self.roll(dice, msg("hit points")))),
                    vitals={},
                )
            case "drain":
                most = self.roll(dice, use.name) if effect.value else target.max_hp
                self._drain({kind: n for kind, n in self.amounts.items() if name in (None, kind)}, facts, most)
            case "counter":
                most = self.roll(dice, use.name) if effect.value else MOST_POINTS
                self.countered = counter(play, self.card, self.key, most, refund=name == "refund")
            case "cure":
                spend_holds(
                    play, self.key, lambda hold: hold.facts.get("cause") == name if name else same_cause(use, hold)
                )
                self._cure(name or "")
            case "tally":
                self._tally(use, name or "", self.roll(dice, use.name))
            case _ if status == "dead":
                pass
            case "stabilise" if status == "dying":
                self._become(msg("{who} is stable"), vitals=STABLE)
            case "kill":
                self._become(msg("{who} is dead"), hp=0, vitals={"dead": True})
                mind(play, self.key)
            case "heal":
                heal(play, self.key, self._healing(use, dice, facts), play.source)
            case "temp_hp":
                amount = self.roll(dice, msg("temporary hit points"))
                deal(
                    play,
                    Blow(kind="temp_hp", creature=self.key, amount=amount),
                    msg("{amount} temporary", amount=amount),
                    None,
                    play.source,
                )
            case "restore":
                pools.restore(play, self.key, name or "", self.roll(dice, use.name))
            case "dispel" if name == "one":
                self._dispel_one(self.roll(dice, use.name))
            case "dispel":
                level = self.roll(dice, use.name)
                spend_holds(play, self.key, lambda hold: hold.spell and hold.facts.get("slot", 0) <= level)
            case "condition":
                self._inflict(use, effect, facts)
            case "transform" | "summon" if "form" in use.facts and (hold := self._hold(use, effect, facts)):
                hold = in_hours(hold, value_of(effect.duration.rounds or "0", facts))
                (transform if effect.do == "transform" else summon)(play, use, effect, target, hold)

    def _dispel_one(self, level: int) -> None:
        """The latest that the other side cast on it, or else the latest."""
        game, foe = self.play.game, self.target.side == "foe"
        friends = {key for key, other in game.creatures.items() if (other.side == "foe") == foe}
        spells = [h for h in reversed(holds_on(game, self.target)) if h.spell and h.facts.get("slot", 0) <= level]
        if first := min(spells, key=lambda hold: hold.facts.get("caster") in friends, default=None):
            spend_holds(self.play, self.key, lambda hold: hold.spell and hold.strike == first.strike)

    def _become(self, told: str, **fields: Any) -> None:
        self.play.replayable = False
        self.play.tell(told, self.play.change(self.target, **fields))

    def _left(self, use: Use) -> int:
        """Of the healing that its targets share."""
        landings = (s.landing for s in self.card.strikes if s.use == self.strike.use and s.landing)
        return int(use.facts.get("left", 0)) - sum(landing.after.hp - landing.before.hp for landing in landings)

    def _healing(self, use: Use, dice: str, facts: Facts) -> int:
        game, user = self.play.game, self.play.game.creatures.get(use.by or "")
        ledger = numbers_of(game, self.target).ledger
        given = numbers_of(game, user).ledger.holding(["healing"], facts) if user else Holdings()
        taken = ledger.holding(["healed"], facts_for(game, use, self.key, self.key))
        dice = plus(Holdings(given + taken).shaped(dice) + given.added_dice, ledger.apply(given, []).value)
        return max(0, ledger.apply(taken, [Part("", self.roll(dice, msg("healing")))]).value)

    def _drain(self, amounts: Amounts, facts: Facts, most: int) -> None:
        """Whoever has no maximum left dies."""
        play, target = self.play, self.target
        if drained := min(suffered(play.game, target, amounts, facts), self.dealt, target.max_hp, most):
            stand(play, self.key, max_hp=standing_of(play.game, self.key).max_hp - drained)
            settle(play, self.key)
            self._become(msg("{who} is drained"))
            if drained == target.max_hp and status_of(self.target) != "dead":
                self._become(msg("{who} is dead"), hp=0, vitals={"dead": True})

    def _tally(self, use: Use, name: str, more: int) -> None:
        """The hold becomes this strike's, so that amending the strike brings the old count back."""

        def counted(hold: Hold) -> Hold:
            tally = hold.facts.get("tally", {})
            facts = hold.facts | {"tally": tally | {name: tally.get(name, 0) + more}}
            return hold.model_copy(update={"facts": facts, "strike": self.mark})

        holds = standing_of(self.play.game, self.key).holds
        stand(self.play, self.key, holds=tuple(counted(hold) if same_cause(use, hold) else hold for hold in holds))

    def _cure(self, name: str) -> None:
        play, standing = self.play, standing_of(self.play.game, self.key)
        if name == "exhaustion" and 0 < standing.exhaustion < len(EXHAUSTION):
            exhaust(play, self.target, standing.exhaustion - 1)
        elif name == "concentration":
            let_go(play, self.target)
        elif name == "drained":
            stand(play, self.key, max_hp=max(0, standing.max_hp))
            settle(play, self.key)
        else:
            cure(play, self.target, name)

    def _inflict(self, use: Use, effect: Effect, facts: Facts) -> None:
        play, most, was_shaped = self.play, self.target.max_hp, set_aside(self.target)
        if hold := self._hold(use, effect, facts):
            inflict(play, self.key, hold)
        if (raised := self.target.max_hp - most) > 0 and not (was_shaped and not set_aside(self.target)):
            heal(play, self.key, raised, play.source)

    def _hold(self, use: Use, effect: Effect, facts: Facts) -> Hold | None:
        if (hold := hold_for(self.play, use, effect, self.key, facts)) is None:
            return None
        rolled = {"value": self.roll(fill(effect.value, facts), use.name)} if effect.value else {}
        return hold.model_copy(update={"facts": hold.facts | rolled, "strike": self.mark})
