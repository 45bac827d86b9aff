"""B/X's entries as articles. Armour class is shown as the table counts it."""

from functools import partial

from tablekeep.hub.engine.game.state import ONLY
from tablekeep.hub.engine.messages import dice, msg, term
from tablekeep.hub.engine.rulebooks.bx import content
from tablekeep.hub.engine.rulebooks.bx.content import (
    Armor,
    BestiaryMonster,
    CharacterClass,
    Fighting,
    Source,
    Spell,
    Weapon,
    row_for,
)
from tablekeep.hub.engine.rulebooks.bx.hit_dice import monster_saves, monster_thac0, monster_xp
from tablekeep.hub.engine.rulebooks.bx.records import OPTIONS, Options
from tablekeep.hub.engine.rulebooks.bx.vocabulary import SAVES
from tablekeep.hub.lookup.articles import Article, Articles, facts, listed, paragraph, table
from tablekeep.hub.lookup.effects import activity_facts, amounts
from tablekeep.hub.lookup.rulebook import Reference, own_words

_SAVES = [term("save", save.capitalize()) for save in SAVES]


class BxReference(Reference):
    kinds = [content.CLASSES, content.ARMOR, content.WEAPONS, content.ITEMS, content.SPELLS, content.RULES]

    @property
    def setting(self) -> Options:
        return OPTIONS.of(self.game).get(ONLY, Options())

    def articles(self) -> Articles:
        articles = self.each(content.CLASSES, "class", _class)
        articles |= self.each(content.SPELLS, "spell", partial(_spell, lines=own_words("bx-spells")))
        for kind in (content.ARMOR, content.WEAPONS):
            articles |= self.each(kind, "item", partial(_item, options=self.setting))
        return articles

    def monsters(self) -> Articles:
        """Magic items too: the referee hands them out, and no list offers them to a player."""
        fighting = self.known(content.RULES)[content.STANDARD].fighting
        monsters = self.each(content.MONSTERS, "monster", partial(_monster, fighting=fighting, options=self.setting))
        return monsters | self.each(content.ITEMS, "item", partial(_item, options=self.setting))


def _class(entry: CharacterClass) -> Article:
    blocks = facts(
        (msg("Hit die"), dice(f"d{entry.hit_die}")),
        (msg("Requires"), listed(f"{ability.upper()} {score}" for ability, score in entry.minimums.items())),
        (msg("Armour"), msg("any") if entry.only_armor is None else listed(entry.only_armor) or msg("none")),
        (msg("Weapons"), None if entry.only_weapons is None else listed(entry.only_weapons)),
        (msg("Infravision"), msg("{feet} ft", feet=entry.infravision) if entry.infravision else None),
    )
    rows = []
    for level, xp in enumerate(entry.xp, 1):
        band = row_for(entry.bands, level)
        slots = ["/".join(str(count) for count in entry.slots[level - 1] if count)] if entry.magic else []
        rows.append([level, f"{xp:,}", band.thac0, *(band.saves[save] for save in SAVES), *slots])
    heading = [msg("Level"), msg("XP"), "THAC0", *_SAVES, *([msg("Spells a day")] if entry.magic else [])]
    return Article(term("class", entry.name), [*blocks, *table(heading, *rows)])


def _spell(spell: Spell, lines: dict[str, list[str]]) -> Article:
    reach, line = lines.get(spell.id, ["", ""])
    duration = msg("Until it is ended") if spell.lasting else None
    if spell.turns_per_level:
        duration = msg(
            "{turns} turns, and {more} more a level", turns=dice(spell.turns or "0"), more=spell.turns_per_level
        )
    elif spell.turns:
        duration = msg("1 turn") if spell.turns == "1" else msg("{turns} turns", turns=dice(spell.turns))
    blocks = facts(
        (msg("Range"), reach),
        (msg("Duration"), duration),
        (msg("Light"), msg("{feet} ft", feet=spell.light) if spell.light else None),
    )
    if activity := spell.activity:
        blocks += activity_facts(activity, {}, partial(term, "save"))
        first = 2 * spell.level - 1  # when a magic-user first has it
        steps: dict[str, int] = {}
        for level in (first, 6, 11):
            steps.setdefault(listed(amount for _, amount in amounts(activity, {"level": level})), level)
        if len(steps) > 1:
            blocks += facts(*((msg("At level {level}", level=level), dealt) for dealt, level in steps.items()))
        blocks += facts((msg("By hand"), activity.by_hand and term("special", activity.by_hand)))
    about = listed([msg("Level {level}", level=spell.level), term("magic", spell.magic)])
    return Article(term("spell", spell.name), paragraph(line) + blocks, about)


def _item(item: Source, options: Options) -> Article:
    blocks = []
    if isinstance(item, Armor):
        blocks = facts((msg("Armour class"), options.descending(item.ac)))
    elif isinstance(item, Weapon):
        traits = {
            msg("slow"): item.slow,
            msg("two-handed"): item.two_handed,
            msg("missile"): item.missile,
            msg("thrown"): item.thrown,
        }
        label = msg("Damage") if options.variable_damage else msg("With variable damage")
        blocks = facts(
            (label, dice(item.damage)), (msg("Properties"), listed(name for name, has in traits.items() if has))
        )
    if isinstance(item, Armor | Weapon):
        blocks += facts((msg("Weight"), msg("{load} cn", load=item.weight)))
    return Article(
        term("gear", item.name),
        blocks + facts(*((listed(rule.selector), rule.value or rule.mode) for rule in item.rules)),
    )


def _monster(monster: BestiaryMonster, fighting: Fighting, options: Options) -> Article:
    attacks = (
        listed(
            [f"{each.count} ×" if each.count > 1 else None, term("gear", each.name), each.damage and dice(each.damage)],
            " ",
        )
        for each in monster.attacks
    )
    saves = monster_saves(fighting, monster)
    blocks = facts(
        (msg("Armour class"), None if monster.ac is None else options.descending(monster.ac)),
        (msg("Hit dice"), monster.hit_dice),
        (msg("Hit points"), monster.hp),
        (msg("Attacks"), listed(attacks)),
        ("THAC0", monster_thac0(fighting, monster)),
        (msg("Speed"), msg("{feet} ft", feet=monster.move)),
        (msg("Morale"), monster.morale),
        (msg("XP"), monster_xp(fighting, monster)),
        (msg("Number appearing"), dice(monster.appearing)),
    )
    special = paragraph(monster.special and term("special", monster.special))
    return Article(term("monster", monster.name), [*blocks, *table(_SAVES, [saves[save] for save in SAVES]), *special])
