"""A small real site to record, and a visitor who uses it and its pack side by side."""

import json
import re
from html import escape
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlencode, urljoin, urlsplit

import lxml.html
import pytest

from simdom import Simulator, observe
from simdom.engine.verbs import Verb
from simdom.recreate.pipeline import recreate
from simdom.testing.controls import Controls
from simdom.testing.inside import Inside
from simdom.testing.moves import reply

ORIGIN = "http://nursery.test:8000"
SHEETS = {
    "/main.css": '@import "more.css"; nav a { text-transform: uppercase } .unused { color: red }',
    "/more.css": ".staff-note { display: none } h1 { text-transform: uppercase }",
}
PLANTS = [
    (f"{colour} {name}", ("Sun", "Shade", "Either")[n % 3], f"{4 + n * 3}.50")
    for n, (colour, name) in enumerate(
        (colour, name)
        for colour in ("White", "Purple", "Dwarf")
        for name in ("thyme", "aster", "sorrel")
    )
]


class Nursery:
    """Plants behind a sign-in: a list with a search, pages, forms, remarks and a basket."""

    start = "/plants"
    password, token, cookie = "tr0ub4dor-and-3", "Zk9q81LmP0aXc7Vt2w", "s3ss10n-8f14e45fceea167a"

    def __init__(self):
        self.plants = {
            n: dict(zip(("name", "light", "price"), p, strict=True))
            for n, p in enumerate(PLANTS, 1)
        }
        self.remarks = {
            1: ["Bees love it.", "Slow to start."],
            2: ["Tall.", "Needs a stake.", "Late."],
        }
        self.basket, self.flash, self.signed_in, self.last = [], "", False, len(PLANTS)

    def page(self, title, body):
        flash, self.flash = self.flash and f'<p class="flash">{escape(self.flash)}</p>', ""
        links = (
            '<a href="/plants">Plants</a> <a href="/basket">Basket</a> <a href="/about">About</a>'
        )
        links += ' <a href="/logout">Sign out</a>' * self.signed_in
        return f"""<!DOCTYPE html><title>{escape(title)} | Nursery</title>
            <meta name="csrf-token" content="{self.token}"><link rel="stylesheet" href="/main.css">
            <script>session = "{self.cookie}"</script>
            <header><b>The Nursery</b> <nav>{links}</nav>
            <p class="staff-note">Staff only</p></header>
            <main>{flash}<h1>{escape(title)}</h1>\n{body}</main><footer>Open daily</footer>"""

    def form(self, action, inside, button):
        token = f'<input type="hidden" name="authenticity" value="{self.token}">'
        return (
            f'<form method="post" action="{action}">{token}{inside}<button>{button}</button></form>'
        )

    def plant_form(self, action, plant, mistake=""):
        options = "".join(
            f'<option value="{n}"{" selected" * (light == plant.get("light"))}>{light}</option>'
            for n, light in enumerate(("Sun", "Shade", "Either"))
        )
        inside = f"""{mistake and f'<p class="error">{mistake}</p>'}
            <label>Name <input name="plant[name]" value="{escape(plant.get("name", ""))}"></label>
            <label>Light <select name="light">{options}</select></label>
            <label>Price <input name="price" value="{plant.get("price", "")}"></label>"""
        return self.form(action, inside, "Save")

    def answer(self, address, sent):
        """A page, or the path that it redirects to."""
        path, query = urlsplit(address).path, dict(parse_qsl(urlsplit(address).query))
        if path == "/login":
            if sent and (sent["user"], sent["pw"]) == ("rosa", self.password):
                self.signed_in = True
                return query.get("next", "/plants")
            fields = '<label>User <input name="user"></label>'
            fields += '<label>Password <input name="pw" type="password"></label>'
            return self.page(
                "Sign in",
                '<p role="alert">No such user.</p>' * bool(sent) + self.form("", fields, "Enter"),
            )
        if path == "/about":
            return self.page("About", '<p>Since 1921. <a href="/history">History</a></p>')
        if path == "/logout":
            self.signed_in = False
            return "/about"
        if not self.signed_in:
            return f"/login?next={quote(address)}"
        if found := re.fullmatch(r"/plants/(\d+)/?(\w*)", path):
            return self.about_plant(int(found[1]), found[2], sent)
        if path == "/plants/new":
            return (
                self.save(None, sent) if sent else self.page("New plant", self.plant_form(path, {}))
            )
        if path == "/basket":
            rows = (
                f'<li><a href="/plants/{n}">{self.plants[n]["name"]}</a> × {count}</li>'
                for n, count in self.basket
            )
            return self.page("Basket", f"<ul>{''.join(rows)}</ul>")
        return self.listing(query.get("q", ""))

    def listing(self, words):
        found = [(n, p) for n, p in self.plants.items() if words.lower() in p["name"].lower()]
        rows = "\n".join(
            f'<tr><td><a href="/plants/{n}">{escape(p["name"])}</a>'
            f"<td>{p['light']}<td>${p['price']}"
            for n, p in sorted(found, key=lambda pair: pair[1]["name"].lower())
        )
        table = f"<table><thead><tr><th>Name<th>Light<th>Price<tbody>{rows}</table>"
        return self.page(
            "Plants",
            f"""<form><input name="q" aria-label="Search" value="{escape(words)}">
            <button>Find</button></form>
            <p>{len(found)} plant{"s" * (len(found) != 1)}</p>
            {table if found else "<p>Nothing found.</p>"}
            <a href="/plants/new">New plant</a>""",
        )

    def save(self, number, sent):
        light = ("Sun", "Shade", "Either")[int(sent["light"])]
        plant = {
            "name": sent["plant[name]"],
            "light": light,
            "price": f"{float(sent['price']):.2f}",
        }
        if not plant["name"]:
            return self.page(
                "New plant", self.plant_form("/plants/new", sent | {"light": light}, "Give a name.")
            )
        self.last += not number
        self.plants[number or self.last], self.flash = plant, f"Saved {plant['name']}."
        return f"/plants/{number or self.last}"

    def about_plant(self, number, verb, sent):
        plant, here = self.plants[number], f"/plants/{number}"
        if verb == "edit":
            form = self.plant_form(f"{here}/edit", plant)
            return self.save(number, sent) if sent else self.page(f"Edit {plant['name']}", form)
        if verb == "delete":
            del self.plants[number]
            return "/plants"
        if verb == "remarks":
            self.remarks.setdefault(number, []).append(sent["remark"])
            return here
        if verb == "buy":
            self.basket.append((number, sent["count"]))
            return "/basket"
        remarks = "".join(f"<li>{escape(text)}</li>" for text in self.remarks.get(number, ()))
        return self.page(
            plant["name"],
            f"""<dl><dt>Light<dd>{plant["light"]}<dt>Price<dd>${plant["price"]}</dl><ul>{remarks}</ul>
            {self.form(f"{here}/remarks", "<textarea name=remark title=Remark></textarea>", "Post")}
            {self.form(f"{here}/buy", '<input name="count" aria-label="Count" value="1">', "Buy")}
            {self.form(f"{here}/delete", "", "Delete")} <a href="{here}/edit">Edit</a>""",
        )


def entry(url, body="", *, to="", sent=None, kind="text/html", status=200, asked=(), answered=()):
    """One exchange of a HAR."""
    request = {"method": "POST" if sent else "GET", "url": urljoin(ORIGIN, url)}
    if sent:
        request["postData"] = {
            "mimeType": "application/x-www-form-urlencoded",
            "text": urlencode(sent, doseq=True),
        }
    headers = [("Content-Type", kind), *answered, *[("Location", to)] * bool(to)]
    response = {"status": 302 if to else status, "content": {"mimeType": kind, "text": body}}
    for message, pairs in ((request, asked), (response, headers)):
        message["headers"] = [{"name": name, "value": value} for name, value in pairs]
    return {"request": request, "response": response}


def lines_of(observation):
    return re.sub(r"\[\d+\] |, focused", "", observation).split("\n")


class Visitor:
    """Uses a new nursery or another site, and records it. Given a pack, it does the same there."""

    def __init__(self, pack=None, site=Nursery):
        self.site, self.url = site(), "/"
        self.entries = [entry(url, css, kind="text/css") for url, css in SHEETS.items()]
        self.sim = pack and Simulator(pack, 1, guardrails={"loops": False}, max_steps=1000)
        self.step = pack and self.sim.reset([0], task="explore")
        self._load(site.start)

    def _load(self, url, sent=None):
        self.url = urljoin(self.url, url)
        self.html = self.site.answer(self.url, sent)
        to = self.html * self.html.startswith("/")
        asked = [("Cookie", f"session={self.site.cookie}")]
        self.entries.append(entry(self.url, "" if to else self.html, to=to, sent=sent, asked=asked))
        return self._load(to) if to else self

    def _act(self, verb, fits, text=""):
        if self.sim:
            control = next(filter(fits, Controls.of(Inside(self.sim).outline(0)).values()))
            verb = Verb.SELECT_OPTION if control.tag == "select" else verb
            self.step = self.sim.step([reply(verb, control.id, text)])
            assert not self.step.errors[0] and not self.step.faults[0]

    def go(self, url):
        self.step = self.sim and self.sim.step([f"goto('https://nursery.test{url}')"])
        return self._load(url)

    def click(self, *names):
        for name in names:
            self._act(Verb.CLICK, lambda control, name=name: control.text == name)
            self._load(lxml.html.fromstring(self.html).xpath("//a[.=$n]/@href", n=name)[0])
        return self

    def send(self, button, fields=None, ticks=()):
        [form] = lxml.html.fromstring(self.html).xpath("//form[button=$name]", name=button)
        sent = {name: value or "" for name, value in form.form_values()}
        for name, text in (fields or {}).items():
            self._act(Verb.FILL, lambda c, name=name: c.attributes.get("name") == name, text)
            sent[name] = next(iter(form.xpath(".//option[.=$label]/@value", label=text)), text)
        for value in ticks:
            self._act(
                Verb.CLICK, lambda c, v=value: c.type == "checkbox" and c.attributes["value"] == v
            )
            sent["ids"] = [*sent.get("ids", ()), value]
        self._act(Verb.CLICK, lambda control: control.text == button)
        return (
            self._load(form.action or "", sent)
            if form.method == "POST"
            else self._load("?" + urlencode(sent))
        )

    def sign_in(self, password=Nursery.password):
        return self.send("Enter", {"user": "rosa", "pw": password})

    @property
    def shown(self):
        return self.step.observations[0]

    def agrees(self):
        css = "".join(SHEETS.values()).replace('@import "more.css";', "")
        assert lines_of(self.shown) == lines_of(observe(f"{self.html}<style>{css}</style>"))
        return self

    def tour(self, after_each=lambda _: None):
        new = {"plant[name]": "Marsh marigold", "light": "Shade", "price": "6.5"}
        for move in (
            lambda: self.sign_in("a-wrong-guess-9"),
            self.sign_in,
            lambda: self.click("White thyme"),
            lambda: self.click("Plants", "White aster"),
            lambda: self.send("Post", {"remark": "Mine reached the gutter."}),
            lambda: self.click("Basket", "Plants", "Dwarf sorrel").send("Buy", {"count": "7"}),
            lambda: self.click("Plants").send("Find", {"q": "aster"}),
            lambda: self.send("Find", {"q": "cactus"}),
            lambda: self.click("New plant").send("Save", new | {"plant[name]": ""}),
            lambda: self.send("Save", new),
            lambda: self.click("Plants", "Purple thyme", "Edit"),
            lambda: self.send("Save", {"plant[name]": "Lemon thyme", "price": "12"}),
            lambda: self.click("Plants", "Purple aster").send("Delete"),
            lambda: self.click("Sign out"),
        ):
            after_each(move())
        return self


@pytest.fixture(scope="session")
def make_har(tmp_path_factory):
    """`make_har([entry(...)])` gives the file; `make_har.entry` makes an exchange."""

    def make(entries) -> Path:
        path = tmp_path_factory.mktemp("recording") / "walk.har"
        path.write_text(json.dumps({"log": {"entries": entries}}))
        return path

    make.entry = entry
    return make


@pytest.fixture(scope="session")
def recreated(make_har, tmp_path_factory):
    """`recreated(entries)` gives the pack's folder and the report."""

    def make(entries, **options):
        folder = tmp_path_factory.mktemp("pack") / "site"
        return folder, recreate([make_har(entries)], folder, **{"grades": False, **options})

    return make


@pytest.fixture(scope="session")
def visitor():
    return Visitor


@pytest.fixture(scope="session")
def nursery(recreated):
    """The folder and the report of the toured nursery, with its password kept, as it was before."""
    return recreated(Visitor().tour().entries, keep_passwords=True, from_start=True)
