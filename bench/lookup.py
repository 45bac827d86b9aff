"""Look-up's speed with a book added, as a GM types, and what a book costs in memory. It needs Linux."""

import argparse
import asyncio
import statistics
import time
from pathlib import Path

import aiohttp

from bench.rig import HUB, Served, lay_table, scratch, serving

# Each is sent after every letter.
TYPED = """
    fireball, fierball, grapple, opp attack, prone, how does hiding work, short rest, adult red dragon, sheild of faith,
    cure wounds, can I cast two spells in a turn, sneak attack, potion of healing, goblin, exhaustion, presdigitation,
    the damage of a creature, saving throw against poison, wild shape, two weapon fighting, zzyzx qwfp, counterspell
"""
QUERIES = [phrase[:end] for phrase in map(str.strip, TYPED.split(",")) for end in range(1, len(phrase) + 1)]


async def typing(http: aiohttp.ClientSession, table: str, key: str) -> list[float]:
    times = []
    for query in QUERIES:
        started = time.perf_counter()
        async with http.get(
            f"{table}/lookup", params={"q": query}, headers={"Authorization": f"Bearer {key}"}
        ) as reply:
            await reply.read()
        times.append((time.perf_counter() - started) * 1000)
    return times


async def add(http: aiohttp.ClientSession, hub: Served, book: Path) -> None:
    headers = {"Authorization": f"Bearer {(hub.folder / 'owner.key').read_text().strip()}"}
    data, started = await asyncio.to_thread(book.read_bytes), time.perf_counter()
    async with http.post(f"{hub.address}/api/books", params={"name": book.name}, data=data, headers=headers) as reply:
        sections = (await reply.json())["sections"]
    print(f"{book.name}: {sections} sections, read in {time.perf_counter() - started:.1f} s")


async def main(book: Path, rulebook: str, laps: int) -> None:
    with scratch() as folder:
        async with aiohttp.ClientSession(raise_for_status=True) as http:
            async with serving(HUB, folder) as first:
                socket, keys, _ = await lay_table(http, first, 4, 4, rulebook)
            for state in ("no book", "the book added"):
                async with serving(HUB, folder) as hub:
                    table, idle = socket.removesuffix("/ws").replace(first.address, hub.address), hub.megabytes()
                    cold, *_ = await typing(http, table, keys[0])
                    cpu = hub.cpu_seconds()
                    times = [each for _ in range(laps) for each in await typing(http, table, keys[0])]
                    print(
                        f"{state}: {len(times)} searches, median {statistics.median(times):.1f} ms,"
                        f" p99 {statistics.quantiles(times, n=100)[98]:.1f} ms,"
                        f" {(hub.cpu_seconds() - cpu) / len(times) * 1000:.1f} ms of CPU each;"
                        f" the first took {cold:.0f} ms."
                        f" {idle:.1f} MB as the hub starts, and {hub.megabytes():.1f} MB after them"
                    )
                    if state == "no book":
                        await add(http, hub, book)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path, help="a PDF or Markdown file, such as the SRD's text")
    parser.add_argument("--rulebook", default="fifth-2024")
    parser.add_argument("--laps", type=int, default=4, help=f"of {len(QUERIES)} searches each")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.book, arguments.rulebook, arguments.laps))
