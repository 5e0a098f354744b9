"""How `simdom recreate` grows with a recording.

    python benchmarks/recreate_scaling.py [PAGES ...] [--mirror FOLDER]

It makes up a catalogue of that many pages, or reads a folder of real ones. Times are CPU seconds.
"""

import argparse
import json
import random
import tempfile
import time
from pathlib import Path

from simdom import Simulator
from simdom.recreate.pipeline import recreate

WORDS = "oak steel linen glass wool clay cork slate brass maple cotton copper".split()
THINGS = "lamp stool shelf kettle basket mirror blanket vase clock tray".split()
A_PAGE = 20


def page(title: str, body: str) -> str:
    menu = "".join(f'<li><a href="/about/{word}">{word.title()}</a></li>\n' for word in WORDS)
    return f"""<!DOCTYPE html><title>{title} | Depot</title>
        <style>.print {{ display: none }}</style>
        <header><a href="/">Depot</a><nav><ul>{menu}</ul></nav><p class="print">Printed</p>
        <form action="/"><input name="q" aria-label="Search"><button>Go</button></form></header>
        <main><h1>{title}</h1>{body}</main><footer><p>Prices include tax.</p></footer>"""


def catalogue(pages: int) -> dict[str, str]:
    chance, site, rows = random.Random(0), {}, []
    for n in range(1, pages * A_PAGE // (A_PAGE + 1) + 1):
        name = f"{chance.choice(WORDS).title()} {chance.choice(THINGS)} {chance.randrange(10**5)}"
        price, text = chance.randrange(500, 9999) / 100, " ".join(chance.choices(WORDS, k=40))
        rows.append(f'<tr><td><a href="/item/{n}">{name}</a></td><td>${price:.2f}</td></tr>\n')
        reviews = "".join(
            f"<li><b>{chance.randint(1, 5)} stars</b> {' '.join(chance.choices(WORDS, k=9))}</li>"
            for _ in range(chance.randint(0, 5))
        )
        facts = f"<dl><dt>Price<dd>${price:.2f}<dt>Stock<dd>{chance.randrange(99)}</dl>"
        site[f"/item/{n}"] = page(name, f"{facts}<p>{text}</p><ul>{reviews}</ul>")
    lists = {}
    for number, start in enumerate(range(0, len(rows), A_PAGE), 1):
        table = f"<table><tr><th>Item<th>Price{''.join(rows[start : start + A_PAGE])}</table>"
        onward = f'<a href="/?page={number + 1}">Next</a>'
        lists["/" if number == 1 else f"/?page={number}"] = page("Items", table + onward)
    return lists | site


def write_har(site: dict[str, str], path: Path) -> Path:
    entries = [
        {
            "request": {"method": "GET", "url": f"https://depot.example{url}", "headers": []},
            "response": {"status": 200, "content": {"mimeType": "text/html", "text": html}},
        }
        for url, html in site.items()
    ]
    path.write_text(json.dumps({"log": {"entries": entries}}))
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pages", type=int, nargs="*", default=[500, 5000])
    parser.add_argument("--mirror", type=Path, help="only recreate this folder, with no build")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if given.mirror:
            start = time.process_time()
            report = recreate([given.mirror], folder / "pack", grades=False)
            print(f"{report.pages} pages: recreate {time.process_time() - start:.1f} s")
            return
        for pages in given.pages:
            site, pack = catalogue(pages), folder / f"pack_{pages}"
            har, start = write_har(site, folder / "site.har"), time.process_time()
            recreate([har], pack, grades=False)
            made = time.process_time()
            Simulator(pack, 1)
            built = time.process_time()
            print(
                f"{len(site)} pages: recreate {made - start:.1f} s, build {built - made:.1f} s, "
                f"{len(list(pack.rglob('*.html')))} HTML files"
            )


if __name__ == "__main__":
    main()
