"""Skills and languages, from their tables."""

from pathlib import Path

from tablekeep.hub.packs.importers.records import slug
from tools.srd.writing import Lists

from .tables import cells, chapter, table

SECRET = ("Druidic", "Thieves' Cant")


def build(data: Path) -> Lists:
    text = chapter(data, "# Playing the Game", "# Classes")
    skills = [{"name": row["Skill"], "ability": row["Ability"][:3].lower()} for row in table(text, "Skills")]
    rare = sorted(name.rstrip("*") for line in cells(text, "Rare Languages")[1:] for name in line if name)
    languages = [
        {"name": name, "exotic": name in rare, "secret": name in SECRET}
        for name in (*(row["Language"] for row in table(text, "Standard Languages")), *rare)
    ]
    return {
        "skills": [{"id": slug(skill["name"]), **skill} for skill in skills],
        "languages": [{"id": slug(str(language["name"])), **language} for language in languages],
    }
