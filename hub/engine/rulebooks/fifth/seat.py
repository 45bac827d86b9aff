"""What a token shows at a fifth-edition table: STATS, SKILLS, SPELLS, COND, CONC, DEATH and CALL."""

from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import ABILITY_NAMES, Numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.slots import pact_spent
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.card_views import bonus_for
from tablekeep.hub.engine.rulebooks.fifth.combat.checks import owed
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Call, Hold, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import exhaustion_effects, holds_on, status_of
from tablekeep.hub.engine.rulebooks.fifth.combat.views import death_saves
from tablekeep.hub.engine.rulebooks.fifth.combat.wounds import SAVES_NEEDED
from tablekeep.hub.engine.rulebooks.fifth.content import CONDITIONS
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES
from tablekeep.hub.engine.rulebooks.fifth.forms.numbers import takes_shapes
from tablekeep.hub.engine.rulebooks.fifth.forms.views import latest_picks, shape_view
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.engine.rulebooks.seat import Seat, plain_row
from tablekeep.hub.engine.views.seat_shapes import ConditionRow, Question, Row, SeatParts

_ONE_COLUMN = 5  # the rows that a token shows at full width
_ANSWERS = (("Roll", None), ("With advantage", "advantage"), ("With disadvantage", "disadvantage"))


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _ending(hold: Hold, hero: Creature) -> str:
    if hold.save:
        return f"A {ABILITY_NAMES[hold.save]} save ends it."
    if hold.at:
        return f"Until the {hold.at} of {'your' if hold.whose == hero.id else 'another’s'} turn."
    return "It ends with the spell." if hold.caster else ""


def _conditions(game: Game, hero: Creature) -> list[ConditionRow]:
    known, holds = CONDITIONS.kept.of(game), {hold.condition: hold for hold in holds_on(game, hero)}
    rows: list[ConditionRow] = []
    for name, held in sorted(hero.conditions.items()):
        hold = holds.get(name) or Hold(condition=name)
        rule = known[name].text if name in known else hold.note
        rows.append({"name": hold.label or name, "turns": held.turns, "rule": f"{rule} {_ending(hold, hero)}".strip()})
    if level := standing_of(game, hero.id).exhaustion:
        rule = ", ".join(exhaustion_effects(game, level)).capitalize() + "."
        rows.append({"name": f"exhaustion {level}", "turns": None, "rule": rule})
    return rows


class FifthSeat(Seat):
    def parts(self) -> SeatParts:
        game, hero = self.game, self.hero
        numbers, standing = numbers_of(game, hero), standing_of(game, hero.id)
        saves = [
            self._rolled(a.upper(), numbers.why[f"saves.{a}"].value, a in numbers.proficient_saves, "save", ability=a)
            for a in ABILITIES
        ]
        plain = [
            plain_row("Armour", "-" if hero.ac is None else hero.ac),
            plain_row("Perception", numbers.value("passive_perception")),
            plain_row("Speed", f"{numbers.value('speed')} ft"),
        ]
        skills = [
            self._rolled(s.name, s.bonus.value, s.proficient, "check", skill=s.id) for s in numbers.skills.values()
        ]
        checks = [
            self._rolled(ABILITY_NAMES[a], numbers.why[f"checks.{a}"].value, False, "check", ability=a)
            for a in ABILITIES
        ]
        slots = self._slots(numbers)
        check = f"Held: {standing.kept.total} against {standing.kept.dc}" if standing.kept else None
        drop, roll = self.action("concentrate", spell=None), self.action("death_save")
        calls = [self._call(key, call) for key, call in owed(game, hero.id)]  # a press may answer any that is owed
        return {
            "stats": {"rows": self._shape(numbers) + saves + plain},
            "skills": {"rows": sorted(skills, key=lambda row: row["label"]) + checks},
            "spells": {"rows": slots} if slots else None,
            "conditions": _conditions(game, hero),
            "conc": {"spell": standing.focus.spell, "check": check, "action": drop} if standing.focus else None,
            "death": {**death_saves(hero), "of": SAVES_NEEDED, "action": roll} if status_of(hero) == "dying" else None,
            "call": calls[0] if calls else None,
        }

    def _shape(self, numbers: Numbers) -> list[Row]:
        """The shape that it has, or else the one that it last took."""
        if shape := shape_view(self.game, self.hero):
            own = [plain_row("Own hit points", f"{shape['own_hp']}/{shape['own_max_hp']}")] if shape["own_hp"] else []
            return [
                self.row(shape["name"], "Leave", "shape.drop")
                if shape["willing"]
                else plain_row("Shape", shape["name"]),
                *own,
            ]
        return [
            self.row(held.name, pick["name"], "shape.take", entry=pick["entry"])
            for pick in latest_picks(self.game, self.hero)
            if pick["way"] == "feature" and (held := numbers.features.get(pick["id"])) and takes_shapes(held)
        ]

    def _rolled(self, label: str, bonus: int, proficient: object, intent_type: str, **fields: str) -> Row:
        return self.row(label, _signed(bonus), intent_type, **fields) | {"mark": bool(proficient)}

    def _slots(self, numbers: Numbers) -> list[Row]:
        slots = {level: most for level, most in numbers.slots.items() if most}
        word = "Level" if len(slots) <= _ONE_COLUMN else "Lv"
        rows: list[Row] = []
        for level, most in slots.items():
            left = pools.left(self.game, self.hero, f"slot.{level}")
            rows.append(
                self.row(f"{word} {level}", f"{left}/{most}", "slot.use", level=level) | {"meter": [left, most]}
            )
        if (pact := numbers.pact) and sum(slots.values()) > pact.most and len(rows) < _ONE_COLUMN:
            left = pact.most - pact_spent(numbers, standing_of(self.game, self.hero.id).spent)
            rows.append(plain_row(f"Pact slots, of level {pact.level}", f"{left}/{pact.most}"))
        return rows

    def _call(self, key: str, call: Call) -> Question:
        bonus = _signed(bonus_for(self.game, self.hero, call))
        rows = [self.row(label, bonus, "call.answer", call=key, edge=edge) for label, edge in _ANSWERS]
        return {"prompt": f"Roll {call.label}", "rows": rows}
