"""What an edition costs in memory before a table uses it, and after. It needs Linux."""

import asyncio
from typing import Any

import aiohttp

from bench.rig import HUB, scratch, serving

SCORES = {"str": 8, "dex": 14, "con": 13, "int": 15, "wis": 12, "cha": 10}
WIZARD = {"name": "Ilo", "class": "wizard", "species": "human", "level": 5, "method": "standard", "abilities": SCORES}


async def main() -> None:
    with scratch() as folder:
        async with serving(HUB, folder) as hub, aiohttp.ClientSession(raise_for_status=True) as http:

            async def post(path: str, key: str, **body: Any) -> Any:
                headers = {"Authorization": f"Bearer {key}"}
                async with http.post(f"{hub.address}/api/tables{path}", json=body, headers=headers) as reply:
                    return await reply.json()

            print(f"with no table: {hub.megabytes():.1f} MB")
            for rulebook in ("generic", "fifth", "fifth-2024"):
                keys = await post("", (hub.folder / "owner.key").read_text().strip(), name="Bench", rulebook=rulebook)
                arrivals: list[dict[str, Any]] = [
                    {"type": "character.create", **WIZARD},
                    {"type": "creature.spawn", "entry": "lich"},
                ]
                for intent in arrivals if rulebook != "generic" else ():
                    await post(f"/{keys['table']}/intents", keys["gm_key"], **intent)
                print(f"and with a table of {rulebook}: {hub.megabytes():.1f} MB")


if __name__ == "__main__":
    asyncio.run(main())
