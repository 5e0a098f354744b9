import base64
import json
import re

import pytest

from simdom import Simulator

PLANTED = {
    "cookie": "COOKIEvalue+77/a==",
    "set": "plainlowercasesecret",
    "bearer": "BearerToken0123456789",
    "basic": "basic-Pass-4711",
    "csrf": "csrfValue9911",
    "meta": "metaToken5522",
    "hidden": "9f86d081884c7d659a2feaa0c55ad015",
    "query": "queryKey3344",
    "link": "linkToken7788",
    "password": "Pa55 wörd&<x>",
    "wrong": "Pa55-typo-x",
    "xhr": "xhrPassword21",
    "script": "inScriptOnly66",
    "json": "issuedByApi8080",
    "printed": "printedKey-3090",
    "field": "shownInField12",
    "header": "headerKey6161",
    "jwt": "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0In0.c2lnbmF0dXJlLWhlcmU",
}


def recording(entry):
    s = PLANTED
    form = f"""<title>In</title><meta name="csrf-token" content="{s["meta"]}">
        <link rel="stylesheet" href="/{s["hidden"]}.css"><script>apiKey = "{s["script"]}"</script>
        <form method="post" action="/in;jsessionid={s["set"]}">
        <input type="hidden" name="_csrf" value="{s["csrf"]}">
        <input type="hidden" name="x" value="{s["hidden"]}"><input name="who" aria-label="Who">
        <input type="password" name="code" aria-label="Code"><button>Enter</button></form>"""
    echo = " ".join(value for name, value in s.items() if name not in ("password", "wrong"))
    home = f"""<title>Home {s["set"]}</title><p title="{s["query"]}" id="{s["set"]}">{echo}
        Pa55 w&ouml;rd&amp;&lt;x&gt;</p><a href="/out?access_token={s["link"]}">Feed</a>
        <dl><dt>API key</dt><dd><code>{s["printed"]}</code></dl>
        <input name="webhook_secret" value="{s["field"]}">
        <a href="/s/COOKIEvalue%2B77%2Fa%3D%3D">Session</a>
        <a href="https://ann:{s["basic"]}@files.test/">Files</a>"""
    basic = base64.b64encode(f"ann:{s['basic']}".encode()).decode()
    asked = [("Cookie", f"a={s['cookie']}"), ("Authorization", f"Bearer {s['bearer']}")]
    asked.append(("X-Api-Key", s["header"]))
    issued = json.dumps({"refresh_token": s["json"]})
    sent, action = (
        {"_csrf": s["csrf"], "x": s["hidden"], "who": "ann"},
        f"/in;jsessionid={s['set']}",
    )
    return [
        entry("/", form, asked=asked, answered=[("Set-Cookie", f"JSESSIONID={s['set']}; Path=/")]),
        entry(f"/{s['hidden']}.css", f"p::after {{ content: '{s['bearer']}' }}", kind="text/css"),
        entry(action, form + f"<p>Not {s['wrong']}", sent=sent | {"code": s["wrong"]}),
        entry(action, to=f"/home?api_key={s['query']}", sent=sent | {"code": s["password"]}),
        entry(f"/home?api_key={s['query']}", home, asked=[("Authorization", f"Basic {basic}")]),
        entry("/api", issued, kind="application/json", sent={"password": s["xhr"]}),
    ]


def leaks(ended, folder, logs):
    """The names of the planted secrets whose longest word is in a file, its name, or the output."""
    assert ended.status == 1 and "it has no tasks" in ended.out
    files = [path for path in folder.rglob("*") if path.is_file()]
    texts = [ended.out, ended.err, logs, *map(str, files), *(path.read_text() for path in files)]
    words = {name: max(re.findall(r"\w+", s, re.ASCII), key=len) for name, s in PLANTED.items()}
    return {name for name, word in words.items() if word.lower() in "\n".join(texts).lower()}


def test_only_passwords_are_kept_on_request(make_har, cli, tmp_path, caplog):
    caplog.set_level("INFO")
    har = make_har(recording(make_har.entry))
    ended = cli("recreate", har, "-o", tmp_path, "--keep-passwords", "--json")
    assert leaks(ended, tmp_path, caplog.text) <= {"password", "wrong", "xhr"}
    assert PLANTED["password"] in (tmp_path / "data/accounts.csv").read_text()
    assert "Pa55" not in ended.out + ended.err


@pytest.mark.parametrize("size", [0.1, 0.7])
def test_a_cut_recording_quotes_no_secret(make_har, cli, tmp_path, size):
    har = make_har(recording(make_har.entry))
    har.write_bytes(har.read_bytes()[: int(har.stat().st_size * size)])
    ended = cli("recreate", har, "-o", tmp_path)
    assert "cut" in ended.out + ended.err
    assert not any(secret in ended.out + ended.err for secret in PLANTED.values())


def test_no_planted_secret_reaches_the_pack_or_the_terminal(make_har, cli, tmp_path, caplog):
    caplog.set_level("INFO")
    ended = cli("recreate", make_har(recording(make_har.entry)), "-o", tmp_path)
    assert leaks(ended, tmp_path, caplog.text) == set()

    name, made_up = (tmp_path / "data/accounts.csv").read_text().split()[1].split(",")
    sim = Simulator(tmp_path, 2)
    sim.reset([0, 0], task="explore")
    sim.step([f"fill('Who', '{name}')"] * 2)
    sim.step([f"fill('Code', {password!r})" for password in (made_up, PLANTED["password"])])
    right, real = sim.step(["click('Enter')"] * 2).observations
    assert "Home" in right and "Home" not in real


def test_a_password_that_is_a_word_of_the_site_leaves_the_site_whole(make_har, recreated):
    entry, sent = make_har.entry, {"u": "admin", "p": "admin"}
    form = '<form method="post"><input name="u"><input name="p" type="password"></form>'
    pages = [entry("/admin", form), entry("/admin", to="/admin/home", sent=sent)]
    folder, report = recreated([*pages, entry("/admin/home", "<p>Site admin")])
    assert "/admin/home" in (folder / "site.yaml").read_text()
    assert "admin,admin" not in (folder / "data/accounts.csv").read_text()
    assert "ordinary word" in str(report)
