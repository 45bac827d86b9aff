"""A filled-in form as a sheet."""

import re
from collections.abc import Callable, Iterator

from tablekeep.hub.characters.pdf import handwriting, spells
from tablekeep.hub.characters.pdf.form import Form, number_in
from tablekeep.hub.characters.pdf.layouts import NAMED, NUMBERED, Layout
from tablekeep.hub.characters.reading import Notes, Reading
from tablekeep.hub.characters.words import COINS, FEET_IN_A_METRE, SKILLS, is_heading, proficiency_at, rolls, slug
from tablekeep.hub.engine.game.fields import LONGEST_NAME, Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.notes import listed
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, DAMAGE_TYPES, SIZES, Ability, modifier
from tablekeep.hub.errors import Problem

_LANGUAGES = re.compile(
    "common|dwar[fv]|elv|giant|gnom|goblin|halfling|orc|abyssal|celestial|draconic|deep speech|infernal|primordial"
    "|sylvan|undercommon|druidic|thieves.? cant|aquan|auran|ignan|terran"
)
_WORN = re.compile(r"armou?r|mail|plate|shield|chain shirt|^(studded )?leather$|^(splint|hide|padded)$")
_KINDS = re.compile(r"((all|light|medium|heavy|simple|martial|armou?rs?|weapons?|shields?|and)\b[ &/:]*)+")
_TRAINING = {
    "Light Armor": "light|all armo", "Medium Armor": "medium|all armo", "Heavy Armor": "heavy|all armo",
    "Shields": "shield", "Simple Weapons": "simple|all weap", "Martial Weapons": "martial|all weap",
}  # fmt: skip
_RANGED = re.compile("bow|sling|dart|gun|pistol|musket|bolt|blast|ray")


def read_pdf(data: bytes, notes: Notes) -> Reading:
    form = Form(data, notes)
    if not form.boxes:
        raise Problem(
            msg(
                "That PDF has no form fields: it was printed, scanned or flattened. "
                "Send the form itself, or use Copy my sheet."
            )
        )
    if {"text1", "text106.0", "text270"} <= form.keys:
        layout = NUMBERED
    elif {"classlevel", "str", "ac"} <= form.keys:
        layout = NAMED
    else:
        raise Problem(msg("That PDF is a form, but not a standard character sheet or D&D Beyond's. Use Copy my sheet."))
    filled = _Filled(form, layout)
    if not filled.text("name") and not filled.text("class"):
        raise Problem(msg("That sheet is empty. Fill it in and save it, then send the saved file."))
    return notes.reading(filled.sheet())


class _Filled:
    def __init__(self, form: Form, layout: Layout) -> None:
        self.form, self.layout, self.notes = form, layout, form.notes

    def text(self, box: str) -> str:
        return self.form.text(*self.layout.boxes.get(box, ()))

    def number(self, box: str) -> int | None:
        return self.form.number(*self.layout.boxes[box])

    def all_text(self, names: tuple[str, ...]) -> str:
        return "\n".join(filter(None, map(self.form.text, names)))

    def sheet(self) -> Json:
        form, boxes = self.form, self.layout.boxes
        continued = tuple(f"FeaturesTraits{row}" for row in form.numbered("FeaturesTraits"))
        written = self.all_text(boxes["features"] + continued)
        features, before = handwriting.features_in(written)
        classes, scores = self._classes(features), self._scores()
        reader = (
            spells.in_a_table
            if self.layout is NUMBERED
            else spells.under_headings
            if form.numbered("spellName")
            else spells.in_columns
        )
        known, slots = reader(form)
        attacks = list(self._attacks(known))
        # The form has no place for pact slots beside the others, and everybody writes them differently.
        beside_a_pact = len(classes) > 1 and any(each["name"] == "Warlock" for each in classes)
        darkvision = re.search(r"darkvision\D{0,40}(\d{2,3})", f"{self.text('senses')}\n{written}".lower())
        defences = dict(re.findall(r"(resist|immun)\w* - (.*)", self.text("defences").lower()))
        sheet = {
            "name": self.text("name"),
            "edition": "fifth-2024" if self.layout is NUMBERED or re.search(r"Core \w+ Traits", written) else None,
            "classes": classes,
            **{box: {"name": name} for box in ("species", "background") if (name := self.text(box))},
            "size": next((size for size in SIZES if size[0] == self.text("size")[:1].lower()), None),
            "abilities": scores,
            "max_hp": self._one_of_several("max_hp", max),
            "hp": self.number("hp"),
            "ac": self._one_of_several("ac", lambda numbers: numbers[0]),
            "speed": self._speed(),
            "darkvision": int(darkvision[1]) if darkvision else None,
            **self._rolls(scores, sum(each["level"] for each in classes)),
            **self._training(),
            "resist": [kind for kind in DAMAGE_TYPES if kind in defences.get("resist", "")],
            "immune": [kind for kind in DAMAGE_TYPES if re.search(rf"\b{kind}\b", defences.get("immun", ""))],
            "slots": slots if any(slots) and not beside_a_pact else None,
            "attacks": attacks,
            "spells": known,
            "features": [each for each in features if not is_heading(each["name"])] + handwriting.options_in(features),
            "masteries": handwriting.masteries_in(written),
            "items": self._items(attacks),
            "coins": {coin: self.number(coin) for coin in COINS},
            "experience": number_in(self.text("experience")),
        }
        self._note_the_rest(sheet, before)
        return sheet

    def _classes(self, features: list[Json]) -> list[Json]:
        text, level = self.text("class"), self.text("level")
        classes = handwriting.classes_in(text if re.search(r"\d", text) else f"{text} {level}".strip())
        dice = self.text("hit_dice").lower()
        if classes[0]["level"] is None:
            classes[0]["level"] = (not dice.startswith("d") and number_in(dice)) or 1
            self.notes.add(msg("The sheet gives no level, so {level} was assumed.", level=classes[0]["level"]))
        subclasses = handwriting.list_in(self.text("subclass").replace("/", ";")) or handwriting.subclass_in(features)
        # With fewer subclasses than classes, they are those of the classes that have come furthest.
        furthest = sorted(classes, key=lambda each: -each["level"])[: len(subclasses)]
        for each, name in zip((each for each in classes if each in furthest), subclasses, strict=False):
            each["subclass"] = {"name": name}
        for each in classes:
            if each.get("subclass") and slug(each["subclass"]["name"]) == slug(
                self.text("species")
            ):  # “Hill Dwarf Cleric”
                each["subclass"] = None
            if not each.get("subclass") and (found := handwriting.subclass_among(features, each["name"])):
                features.remove(found[0])
                each["subclass"] = {"name": found[1], "description": found[0].get("description")}
        if len(classes) == 1:
            die, casting = re.search(r"d(4|6|8|10|12)\b", dice), self.text("casting")[:3].lower()
            classes[0] |= {"hit_die": die and int(die[1]), "casting": casting if casting in ABILITIES else None}
        return classes

    def _one_of_several(self, box: str, choose: Callable[[list[int]], int]) -> int | None:
        """Some write `16/18` for with and without a shield, or what is left before the maximum."""
        text = self.text(box)
        if not (found := re.match(r"(\d{1,3}) ?[/(] ?(\d{1,3})", text)):
            return self.number(box)
        taken = choose([int(found[1]), int(found[2])] if "/" in found[0] else [int(found[1])])
        self.notes.add(msg("A box on the sheet says “{text}”, and {number} was taken.", text=text[:40], number=taken))
        return taken

    def _speed(self) -> int | None:
        if metres := re.fullmatch(r"(?i)(\d{1,2}(?:[.,]5)?) ?m(?:et\w{1,4})?\.?", self.text("speed")):
            return round(float(metres[1].replace(",", ".")) * FEET_IN_A_METRE)
        self.notes.as_text += [self.text("speed")] * (len(re.findall(r"\d+", self.text("speed"))) > 1)
        return self.number("speed")

    def _scores(self) -> dict[Ability, int]:
        """Many write the modifier in the large box and the score in the small one."""
        scores, guessed = {}, []
        for ability, boxes in self.layout.scores.items():
            texts = [self.form.text(box) for box in boxes]
            numbers = [number for text in texts if (number := number_in(text)) is not None]
            unsigned = [int(number) for number in re.findall(r"(?<![-−–+\d])\d{1,2}(?!\d)", " ".join(texts))]
            if unsigned and (max(unsigned) > 5 or modifier(max(unsigned)) in numbers):
                scores[ability] = max(unsigned)
            elif numbers:
                scores[ability] = min(30, max(1, 10 + 2 * numbers[0]))
                guessed.append(ability.upper())
        if guessed:
            self.notes.add(
                msg("The sheet has only modifiers for {names}, so even scores were assumed.", names=listed(guessed))
            )
        return scores

    def _rolls(self, scores: dict[Ability, int], level: int) -> Json:
        """A total tells of proficiency where nothing is ticked, and of expertise, which has no box."""
        modifiers = {ability: modifier(scores.get(ability, 10)) for ability in ABILITIES}
        proficiency = proficiency_at(max(1, level))
        marks = {key: self.form.text(*boxes[1:]) for key, boxes in self.layout.rolls.items()}
        typed = {key: self.form.number(boxes[0]) for key, boxes in self.layout.rolls.items()}
        typed |= {key: self.number(key) for key in ("initiative", "passive_perception")}
        ranks: dict[str, float] = {}
        for key, mark in marks.items():
            subject = key.partition(".")[2]
            plain = next(bonus for ability, bonus in modifiers.items() if ability == SKILLS.get(subject, subject))
            above = None if (total := typed[key]) is None else total - plain
            ranks[key] = mark != "H" if mark else not any(marks.values()) and above in (proficiency, 2 * proficiency)
            if ranks[key] and subject in SKILLS and (mark == "E" or above == 2 * proficiency):
                ranks[key] = 2
        for key, base in (("spell_dc", 8), ("spell_attack", 0)):
            usual = [base + proficiency + bonus for bonus in modifiers.values()]
            typed[key] = None if (total := number_in(self.text(key))) in usual else total
        return rolls(modifiers, proficiency, ranks, {key: total for key, total in typed.items() if total is not None})

    def _training(self) -> Json:
        training = [name for name, box in self.layout.armour.items() if self.form.text(box)]
        languages = [
            name for line in handwriting.lines_in(self.text("languages")) for name in handwriting.list_in(line)
        ]
        heading = ""
        for line in handwriting.lines_in(self.all_text(self.layout.boxes["training"])):
            if found := re.match(r"=== (.*) ===|([\w &]{1,30}):|(languages|armou?r|weapons|tools)(?: -|$)", line, re.I):
                heading, line = found[0].lower(), line[found.end() :]
            for name in handwriting.list_in(line):
                if len(name) > LONGEST_NAME:
                    self.notes.as_text.append(name)
                elif _LANGUAGES.match(name.lower()) or (
                    "language" in heading and not re.search("(?i)tool|kit|armo|weapon", name)
                ):
                    languages.append(name)
                elif _KINDS.fullmatch(words := f"{name} {heading * (name.lower() == 'all')}".lower().strip()):
                    training += [kind for kind, said in _TRAINING.items() if re.search(said, words)]
                elif name.lower() != "none":
                    training.append(name)
        return {"training": training, "languages": languages}

    def _attacks(self, known: list[Json]) -> Iterator[Json]:
        """A cantrip's row gives that spell its damage instead."""
        by_name = {slug(spell["name"]): spell for spell in known}
        for row in self.layout.attacks:
            name, bonus, damage, remark = map(self.form.text, row)
            hurts = handwriting.damage_in(damage)
            saved = re.search("dc|" + "|".join(ABILITIES), bonus.lower())
            if spell := by_name.get(slug(name)):
                spell |= hurts | ({} if saved or spell.get("save") else {"attack": "ranged"})
            elif name and (saved or not hurts["damage"]):
                self.notes.as_text.append(" ".join(filter(None, (name, bonus, damage, remark))))
            elif name:
                more = damage * (len(re.findall(r"d\d", damage)) > 1)
                yield hurts | {
                    "name": name,
                    "bonus": number_in(bonus),
                    "ranged": bool(_RANGED.search(name.lower())),
                    "description": f"{more} {remark}",
                }

    def _items(self, attacks: list[Json]) -> list[Json]:
        """No sheet says what is worn, so armour is taken to be, and what it attacks with."""
        form = self.form
        items = list(handwriting.items_in(self.text("equipment")))
        for row in form.numbered("Eq Name"):
            items.append({"name": form.text(f"Eq Name{row}"), "count": form.number(f"Eq Qty{row}") or 1})
        boxes = (
            *self.layout.boxes.get("attuned", ()),
            *(f"Attuned Name{row}" for row in form.numbered("Attuned Name")),
        )
        attuned = {slug(name): name for name in map(form.text, boxes) if name}
        carried = {slug(item["name"]) for item in items}
        items += [{"name": name} for key, name in attuned.items() if key not in carried]
        used = {slug(attack["name"]) + plural for attack in attacks for plural in ("", "s")}
        for item in items:
            key = slug(item["name"])
            item |= {
                "attuned": key in attuned,
                "equipped": key in attuned or key in used or bool(_WORN.search(item["name"].lower())),
            }
        return items

    def _note_the_rest(self, sheet: Json, before_features: str) -> None:
        notes = self.notes
        notes.story("Features", before_features.strip())
        for heading, names in self.layout.story.items():
            notes.story(heading, self.all_text(names))
        rest = [*self.text("senses").splitlines(), *self.text("defences").splitlines()]
        notes.as_text += [line for line in rest if not line.lower().startswith(("darkvision", "resist"))]
        notes.as_text += [msg("the box of attacks and spellcasting")] * bool(self.form.text("AttacksSpellcasting"))
        notes.passing += [msg("temporary hit points")] * bool(number_in(self.text("temp_hp")))
        if sheet["max_hp"] is None:
            notes.add(msg("The sheet gives no hit point maximum, so Tablekeep works it out."))
        if sheet["ac"] is None:
            notes.add(msg("The sheet gives no armour class, so Tablekeep works it out."))
