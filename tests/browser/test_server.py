import json
import re
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from lxml import html

from simdom.browser.addresses import NOWHERE
from simdom.browser.server import serving
from simdom.browser.visits import Visits


class Client:
    def __init__(self, server):
        self.server = server

    def send(self, url, body=None, **headers):
        """Every request goes to the test's own server, whatever host it names."""
        parts = urlsplit(self.server.url + url if url.startswith("/") else url)
        connection = HTTPConnection(*self.server.server_address)
        target = parts.path + f"?{parts.query}" * bool(parts.query)
        method = "GET" if body is None else "POST"
        connection.request(method, target, body, {"Host": parts.netloc, **headers})
        with connection.getresponse() as response:
            response.text = response.read().decode()
        connection.close()
        return response

    def json(self, url, body=None):
        return json.loads(
            self.send(
                url, body is not None and json.dumps(body) or None, Accept="application/json"
            ).text
        )

    def submit(self, url, form):
        """Submit a page's first form as its script would."""
        page = self.send(url).text
        report = {
            "document": int(re.search(r'data-document="(\d+)"', page)[1]),
            "element": int(html.fromstring(page).forms[0].get("data-simdom-id")),
        }
        events = url[: url.index("/", len("http://"))] + "/.simdom/events"
        return self.json(events, report | {"event": "submit", "form": list(form.items())})


@pytest.fixture(scope="module")
def client(widgets):
    with serving(Visits([widgets, "login"], 3)) as server:
        yield Client(server)


@pytest.fixture
def home(client):
    return client.json("/visits", {"task": "widgets/explore"})["start"]


def kept_link(client, home, link):
    client.submit(home, {"link": link})
    return html.fromstring(client.send(home).text).xpath("//a[@id='kept']/@href")


@pytest.mark.parametrize(
    "link",
    [
        "javascript:alert(1)",
        " \tJaVa\nScript:alert(1)",
        "data:text/html,x",
        "file:///x",
        "http://[",
    ],
)
def test_a_url_from_data_is_never_a_script(client, home, link):
    assert [url.partition("#")[0] for url in kept_link(client, home, link)] == [NOWHERE]


@pytest.mark.parametrize(
    "link", ["https://far.example/a", "//far.example/a", "https:far.example/a"]
)
def test_no_link_leaves_the_server(client, home, link):
    [served] = kept_link(client, home, link)
    assert served.partition("#")[0] == NOWHERE or served.startswith(
        tuple(home.replace("widgets.example", h) for h in ("far.example", "a"))
    )


def test_pages_are_not_stored_and_run_only_their_own_script(client, home):
    response = client.send(home)
    [script] = html.fromstring(response.text).iter("script")
    assert response.headers["Cache-Control"] == "no-store"
    assert (
        f"script-src 'nonce-{script.get('nonce')}';" in response.headers["Content-Security-Policy"]
    )
    assert " bid=" not in response.text


def test_posts_and_moved_routes_redirect(client, home):
    assert client.send(home, "link=x").headers["Location"] == home
    assert client.send(home + "moved").headers["Location"] == home + "panels#end"


def test_visitors_share_nothing(client, home):
    assert kept_link(client, home, "/mine") == ["/mine"]
    assert (
        "/mine"
        not in client.send(client.json("/visits", {"task": "widgets/explore"})["start"]).text
    )


def test_a_blocked_host_loads_nothing_and_is_recorded(client):
    visit = client.json("/visits", {"task": "widgets/explore"})
    assert client.send(visit["start"].replace("widgets", "elsewhere")).status == 204
    assert client.json(f"/visits/{visit['visitor']}")["violations"] == ["host"]


def test_the_longest_idle_visitor_makes_room(client, home):
    others = [client.json("/visits", {"task": "widgets/explore"})["start"] for _ in range(2)]
    client.send(home)
    client.json("/visits", {"task": "widgets/explore"})
    assert [client.send(url).status for url in (home, *others)] == [200, 404, 200]


def test_a_person_picks_a_task_and_gets_a_verdict(client):
    [task, *_] = html.fromstring(client.send("/").text).xpath(
        "//option[starts-with(., 'login/')]/text()"
    )
    desk = client.send("/visits", f"task={task}&seed=3&split=train&state=").headers["Location"]
    goal = client.json(desk)["goal"]
    assert html.fromstring(client.send(desk).text).findtext(".//blockquote") == goal != ""
    client.send(desk, "text=")
    assert "No success" in client.send(desk).text


@pytest.mark.parametrize(
    "body", ['{"task": "nope"}', '{"seed": "x"}', '{"seed": 1e99}', "[", "[]", '{"split": "x"}']
)
def test_a_bad_choice_is_explained(client, body):
    response = client.send("/visits", body, Accept="application/json")
    assert (response.status, bool(response.text)) == (400, True)


def test_stray_reports_change_nothing(client, home):
    events = home + ".simdom/events"
    assert client.json(events, {"document": 999, "event": "click"}) == {}
    assert client.send(events, '{"document": 1, "element": -5}').status == 400
    edits = [[0, "x"], [9999, True], [15, "\0\U0001f642"]]
    assert client.json(events, {"document": 1, "edits": edits, "event": "input"}) == {
        "taken": False
    }


def test_other_sites_cannot_use_the_desk(client):
    assert client.send("/visits", "seed=1", Origin="https://far.example").status == 403
    assert client.send("/", Host="far.example:80").status == 404
