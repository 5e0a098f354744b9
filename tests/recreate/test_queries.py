"""A list with a search, filters, orders and pages, and the writes that move rows through it."""

import re
from html import escape
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

SHELVES = {1: "Attic", 2: "Cellar", 3: "Porch"}
NAMES = [f"{a} {b}" for b in ("saw", "rake", "drill", "awl") for a in ("Red", "Old", "Big")]
PAGE = 5


class Shed:
    """Tools on shelves. A link lends a tool out, which takes it off the usual list."""

    start, cookie = "/tools", "no-session-here"

    def __init__(self):
        self.shelves, self.flash, self.last = dict(SHELVES), "", len(NAMES)
        self.tools = {
            n: {
                "name": name,
                "shelf": n * 2 % 3 + 1,
                "cost": n * 7 % 13 + 2,
                "note": "",
                "lent": n == 4,
            }
            for n, name in enumerate(NAMES, 1)
        }

    def page(self, title, body):
        flash, self.flash = self.flash and f"<p class=flash>{escape(self.flash)}</p>", ""
        links = {"/tools": "Tools", "/tools/new": "New tool", "/shelves": "Shelves"}
        menu = " ".join(f'<a href="{to}">{label}</a>' for to, label in links.items())
        return f"<title>{escape(title)}</title><header>{menu}</header>{flash}<main>{body}</main>"

    def answer(self, address, sent):
        path, query = urlsplit(address).path, dict(parse_qsl(urlsplit(address).query))
        table, number, verb = re.fullmatch(r"/(\w+)/?(\d*)/?(\w*)", path).groups()
        if table == "shelves":
            return self.shelf(int(number or 0), sent)
        if verb == "toggle":
            self.tools[int(number)]["lent"] = True
            return "/tools"
        if verb == "remove":
            for key in sent["ids"]:
                del self.tools[int(key)]
            self.flash = f"Removed {len(sent['ids'])} of them."
            return "/tools"
        return self.editor(int(number or 0), sent) if number or verb else self.listing(query)

    def shelf(self, number, sent):
        if sent:
            self.shelves[number or max(self.shelves) + 1] = sent["label"]
            return "/shelves"
        field = f'<input name=label aria-label=Label value="{self.shelves.get(number, "")}">'
        items = (f'<li><a href="/shelves/{n}">{name}</a>' for n, name in self.shelves.items())
        listed = "" if number else f"<ul>{''.join(items)}</ul>"
        return self.page(
            "Shelves", f"{listed}<form method=post>{field}<button>Keep</button></form>"
        )

    def listing(self, query):
        def link(label, **changes):
            pairs = {k: v for k, v in (query | {"page": ""} | changes).items() if v}
            return f'<a href="/tools?{escape(urlencode(pairs))}">{label}</a>'

        found = [
            (n, tool)
            for n, tool in self.tools.items()
            if query.get("q", "").lower() in tool["name"].lower()
            and query.get("shelf", str(tool["shelf"])) == str(tool["shelf"])
            and tool["lent"] == ("lent" in query)
        ]
        found.sort(key=lambda pair: pair[1].get(query.get("sort"), pair[0]))
        page = int(query.get("page", 1))
        rows = "".join(
            f"<tr><td><input type=checkbox name=ids value={n}>"
            f'<td><a href="/tools/{n}">{t["name"]}</a>'
            f"<td>{self.shelves[t['shelf']]}<td>{t['cost']}"
            for n, t in found[(page - 1) * PAGE : page * PAGE]
        )
        head = f"<th><th>{link('Name', sort='name')}<th>Shelf<th>{link('Cost', sort='cost')}"
        filters = " ".join(link(f"{name} ", shelf=n) for n, name in SHELVES.items())
        return self.page(
            "Tools",
            f"""<form><input name=q aria-label=Search value="{query.get("q", "")}">
            <button>Find</button></form><div>{filters} {link("Lent", lent="1")}</div>
            <p>Found {len(found)}.</p><form method=post action=/tools/remove>
            <table><thead><tr>{head}<tbody>{rows}</table><button>Remove</button></form>
            <footer>{link("Next", page=page + 1) * (len(found) > page * PAGE)}</footer>""",
        )

    def editor(self, number, sent):
        tool = self.tools.get(number, {"name": "", "shelf": 1, "cost": "", "note": ""}) | (
            sent or {}
        )
        blank = [name for name in ("name", "cost") if sent and not sent[name]]
        if sent and not blank:
            self.last += not number
            tool |= {"shelf": int(tool["shelf"]), "cost": int(tool["cost"])}
            self.tools[number or self.last] = {"lent": False} | tool
            self.flash = f"Saved {tool['name']}."
            return "/tools"
        fields = "".join(
            f'<div><input name={name} aria-label={name} value="{tool[name]}">'
            f"{'<b class=error>Needed.</b>' * (name in blank)}</div>"
            for name in ("name", "cost", "note")
        )
        options = "".join(
            f"<option value={n}{' selected' * (n == int(tool['shelf']))}>{name}"
            for n, name in self.shelves.items()
        )
        form = f"{fields}<div><select name=shelf aria-label=Shelf>{options}</select></div>"
        lend = f'<a href="/tools/{number}/toggle">Lend</a>' * bool(number)
        return self.page("Tool", f"<form method=post>{form}<button>Save</button></form>{lend}")


@pytest.fixture(scope="module")
def pack(visitor, recreated):
    """Neither the order by cost, nor the porch, nor any two parameters together are recorded."""
    v = visitor(site=Shed).click("Next", "Next", "Tools", "Name", "Next", "Tools", "Lent")
    v.click("Tools", "Attic ", "Tools", "Cellar ", "Tools").send("Find", {"q": "rake"})
    for number in (1, 2, 3, 7):
        v.go(f"/tools/{number}")
    v.click("Shelves", "Attic", "Shelves", "Porch", "New tool").send("Save")
    v.send("Save", {"name": "zeqba", "cost": "41", "note": "zeqbe", "shelf": "Cellar"})
    v.click("Next", "Next", "zeqba", "Tools", "Old saw")
    v.send("Save", {"name": "zeqda", "cost": "43", "note": "zeqde", "shelf": "Attic"})
    v.click("zeqda", "Tools", "Big saw", "Lend", "Lent", "Shelves")
    v.send("Keep", {"label": "zeqfa"}).click("Porch").send("Keep", {"label": "zeqga"})
    v.click("New tool", "Tools").send("Remove", ticks=["1"]).click("Next")
    return recreated(v.entries, from_start=True)[0]


@pytest.fixture
def user(pack, visitor):
    return visitor(pack, Shed)


@pytest.mark.parametrize(
    "query", ["shelf=3", "sort=cost", "sort=cost&page=2", "q=old&shelf=2", "lent=1&q=saw"]
)
def test_values_that_were_never_recorded_work_and_combine(user, query):
    user.go(f"/tools?{query}").agrees()


def test_a_link_keeps_what_the_page_was_asked(user):
    user.send("Find", {"q": "d"}).click("Name").agrees().click("Next").agrees()


def test_only_the_fields_that_were_complained_of_are_required(user):
    user.click("New tool").send("Save", {"name": "Adze", "shelf": "Porch"}).agrees()
    user.send("Save", {"cost": "5"}).agrees().go("/tools?shelf=3&sort=name").agrees()


def test_an_edit_moves_its_row_through_filters_and_orders(user):
    user.click("Red saw").send("Save", {"name": "Zed saw", "shelf": "Attic"}).agrees()
    user.go("/tools?shelf=1&sort=name").agrees().go("/tools?shelf=3").agrees()


def test_a_link_that_writes_does_so_for_any_row(user):
    user.click("Old saw", "Lend").agrees().click("Lent").agrees()


def test_a_select_offers_new_rows_and_follows_their_names(user):
    user.click("Shelves").send("Keep", {"label": "Loft"}).agrees().click("New tool").agrees()
    user.send("Save", {"name": "Adze", "cost": "5", "shelf": "Loft"}).go("/tools?q=adze").agrees()
    user.click("Shelves", "Loft").send("Keep", {"label": "Roof"}).go("/tools?q=adze").agrees()


def test_a_form_for_several_rows_acts_on_all_that_are_ticked(user):
    user.send("Remove", ticks=["2", "5"]).agrees().click("Next").agrees()
