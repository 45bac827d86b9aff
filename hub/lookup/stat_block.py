"""A fifth-edition monster, laid out as a stat block."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from tablekeep.hub.engine.messages import dice, msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import ABILITY_NAMES
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import Action, Damage, FifthMonster, Inflicts
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, modifier
from tablekeep.hub.engine.rules.activity import Activity
from tablekeep.hub.lookup.articles import Article, Block, facts, listed, markdown, paragraph, signed, table, under
from tablekeep.hub.lookup.effects import amounts


def stat_block(monster: FifthMonster, spells: Mapping[str, Spell]) -> Article:
    challenge = str(Fraction(monster.challenge))
    blocks = [*_numbers(monster, challenge), *markdown(monster.description)]
    names = {action.id: action.name for action in monster.every_action}
    routines = (
        listed(f"{strike.dice or strike.count} × {names[strike.action]}" for strike in routine)
        for routine in monster.multiattack
    )
    multiattack = paragraph(listed(routines, " / "), term("feature", "Multiattack")) if monster.multiattack else []
    a_round = paragraph(msg("{count} a round.", count=monster.legendary_actions)) if monster.legendary else []
    for heading, first, actions in (
        (msg("Traits"), _standing_traits(monster), monster.traits),
        (msg("Actions"), multiattack, monster.actions),
        (msg("Bonus actions"), [], monster.bonus_actions),
        (msg("Reactions"), [], monster.reactions),
        (msg("Legendary actions"), a_round, monster.legendary),
        (msg("Lair actions"), [], monster.lair_actions),
    ):
        blocks += under(heading, [*first, *(block for action in actions for block in _action(action, spells))])
    blocks += under(msg("Spellcasting"), _casting(monster, spells))
    kind = listed([term("size", monster.size.capitalize()), monster.type and term("creature type", monster.type)], " ")
    return Article(monster.name, blocks, listed([kind, msg("challenge {challenge}", challenge=challenge)]))


def _distances(feet: Iterable[tuple[str, int]]) -> list[str]:
    return [
        listed([None if way == "walk" else term("reach", way), msg("{feet} ft", feet=far)], " ") for way, far in feet
    ]


def _numbers(monster: FifthMonster, challenge: str) -> list[Block]:
    scores = [monster.abilities[ability] for ability in ABILITIES]
    saves = [monster.saves.get(ability, modifier(monster.abilities[ability])) for ability in ABILITIES]
    passive = monster.passive_perception and msg("passive Perception {number}", number=monster.passive_perception)
    skills = (
        listed([term("skill", key.replace("-", " ").title()), signed(by)], " ") for key, by in monster.skills.items()
    )

    def defences(kind: str, always: Iterable[str]) -> str:
        sometimes = (each for each in monster.defences if each.kind == kind)
        told = [
            each.text or f"{', '.join(each.types)} ({listed([each.against, each.unless and f'not {each.unless}'])})"
            for each in sometimes
        ]
        return listed([listed(term("damage", name) for name in always), *told], "; ")

    return [
        *facts(
            (msg("Armour class"), monster.ac),
            (msg("Hit points"), listed([str(monster.hp), monster.hit_dice and dice(f"({monster.hit_dice})")], " ")),
            (msg("Speed"), listed(_distances(monster.speed.items()))),
            (msg("Initiative"), signed(monster.initiative)),
        ),
        *table(
            ["", *(term("field", ability.upper()) for ability in ABILITIES)],
            [msg("Score"), *scores],
            [msg("Mod"), *(signed(modifier(score)) for score in scores)],
            [msg("Save##a saving throw"), *map(signed, saves)],
        ),
        *facts(
            (msg("Skills"), listed(skills)),
            (msg("Vulnerable"), defences("vulnerable", monster.vulnerable)),
            (msg("Resists"), defences("resist", monster.resist)),
            (msg("Immune"), defences("immune", monster.immune)),
            (msg("Immune to conditions"), listed(term("condition", key) for key in monster.condition_immunities)),
            (msg("Gear"), monster.gear),
            (msg("Senses"), listed([*_distances(monster.senses.items()), passive or None])),
            (msg("Languages"), monster.languages),
            (msg("Challenge"), msg("{challenge} ({xp} XP)", challenge=challenge, xp=f"{monster.experience:,}")),
        ),
    ]


def _standing_traits(monster: FifthMonster) -> list[Block]:
    """Those that are fields of its own, unless a trait of that name tells of them."""
    traits = (
        (
            monster.legendary_resistance,
            msg("Legendary Resistance"),
            msg("{count} a day", count=monster.legendary_resistance),
        ),
        (monster.magic_resistance, msg("Magic Resistance"), msg("Advantage on saves against spells.")),
        (monster.regeneration, msg("Regeneration"), msg("{count} hit points a turn.", count=monster.regeneration)),
    )
    told = " ".join(trait.name for trait in monster.traits)
    return [block for has, name, text in traits if has and name not in told for block in paragraph(text, name)]


def _harm(damage: list[Damage], conditions: list[Inflicts]) -> list[str | None]:
    parts = (listed([dice(part.dice), part.type and term("damage", part.type)], " ") for part in damage)
    caused = (
        msg("{condition} (escape DC {dc})", condition=name, dc=each.escape_dc) if each.escape_dc else name
        for each in conditions
        for name in [term("condition", each.condition)]
    )
    return [listed(parts, " + "), *caused]


def _action(action: Action, spells: Mapping[str, Spell]) -> list[Block]:
    limit, save, marks = action.limit, action.save, []
    if limit and limit.recharge:
        marks.append(msg("recharge {faces}", faces="6" if limit.recharge == 6 else f"{limit.recharge}–6"))
    elif limit and limit.rest == "turn":
        marks.append(msg("{count} a round", count=limit.uses))
    elif limit:
        count = limit.uses
        marks.append(msg("{count} a day", count=count) if limit.rest == "long" else msg("{count} a rest", count=count))
    if action.cost > 1:
        marks.append(msg("costs {count}", count=action.cost))
    lead = listed([action.name, listed(["(", listed(marks), ")"], "") if marks else None], " ")
    if action.description:
        return paragraph(action.description, lead)
    hit = None if action.attack is None else msg("{bonus} to hit", bonus=signed(action.attack))
    casts = (spells[key].name for key in action.casts if key in spells)
    others = [amount for _, amount in amounts(Activity(effects=action.effects), {})] if action.effects else []
    numbers = [listed([hit, *_harm(action.damage, action.conditions), *others, *casts])]
    if save:
        asked = msg("DC {dc} {ability} save", dc=save.dc, ability=ABILITY_NAMES[save.ability])
        harm = listed([*_harm(save.damage, save.conditions), msg("half damage on a success") if save.half else None])
        numbers.append(listed([asked, harm], ": "))
    by_hand = None if action.by_hand in action.text else action.by_hand
    rolled = listed(numbers, "; ")
    return paragraph(listed([rolled and listed([rolled, "."], ""), action.text, by_hand], " "), lead)


def _casting(monster: FifthMonster, spells: Mapping[str, Spell]) -> list[Block]:
    if not (casting := monster.casting):
        return []
    groups: dict[str, list[str]] = {}
    for known in casting.spells:
        if known.per_day:
            how = msg("{count} a day", count=known.per_day)
        elif known.at_will or not known.level:
            how = msg("At will")
        elif not casting.slots:
            how = msg("Spells")
        else:
            slots = casting.slots.get(str(known.level), 0)
            how = msg("Level {level} ({count} {count:slot|slots})", level=known.level, count=slots)
        groups.setdefault(how, []).append(spells[known.spell].name if known.spell in spells else known.spell)
    attack = None if casting.attack is None else signed(casting.attack)
    lists = ((how, listed(names)) for how, names in groups.items())
    return facts((msg("Save DC"), casting.dc), (msg("Attack"), attack), *lists)
