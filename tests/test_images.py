"""Packs are compiled when first used, and again when they change."""

import os

import pytest

from simdom import PackError, Simulator
from simdom.host import images


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache for images. The engine is loaded first, from the real one."""
    Simulator("login", 1)
    monkeypatch.setenv("SIMDOM_CACHE", str(tmp_path))
    return tmp_path


def shown(pack):
    return Simulator(pack, 1).reset([0]).observations[0]


def with_other_code(data):
    """The instructions follow the header, and the first few arrays."""
    start = 8 + int.from_bytes(data[:8], "little")
    return data[:start] + b"\x7f" * 20_000 + data[start + 20_000 :]


def test_a_folder_is_compiled_once_and_again_when_it_changes(make_pack, cache):
    folder = make_pack({"pages/home.html": "<h1>First</h1>"})
    page, older = folder / "pages/home.html", Simulator(folder, 1)
    (image,) = cache.glob("*.image")
    made, written = image.stat(), page.stat()
    assert "First" in shown(folder) and image.stat().st_mtime_ns == made.st_mtime_ns
    page.write_text("<h1>Other</h1>")
    os.utime(page, ns=(written.st_atime_ns, written.st_mtime_ns))  # the same size and time
    assert "Other" in shown(folder)
    assert len([*cache.glob("*.image")]) == 1
    assert "First" in older.reset([0]).observations[0]


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b[::-1], with_other_code]
)
def test_a_damaged_image_is_made_again(make_pack, cache, damage):
    folder = make_pack()
    expected = shown(folder)
    (image,) = cache.glob("*.image")
    data = image.read_bytes()
    image.unlink()
    image.write_bytes(damage(data))
    assert shown(folder) == expected


def test_a_changed_word_in_an_image_is_never_played(make_pack, cache):
    folder = make_pack({"pages/home.html": "<h1>Heron</h1>"})
    assert "Heron" in shown(folder)
    (image,) = cache.glob("*.image")
    data = image.read_bytes()
    image.unlink()
    image.write_bytes(data.replace(b"Heron", b"Raven"))
    assert "Heron" in shown(folder)


def test_old_images_are_removed(make_pack, cache):
    shown(make_pack())
    (old,) = cache.glob("*.image")
    os.utime(old, (0, 0))
    shown(make_pack({"pages/home.html": "<h1>Another</h1>"}))
    assert not old.exists()


def test_images_that_were_warmed_are_never_too_old(make_pack, cache):
    shown(make_pack())
    images.keep_images()
    (old,) = cache.glob("*.image")
    os.utime(old, (0, 0))
    shown(make_pack({"pages/home.html": "<h1>Another</h1>"}))
    assert old.exists()


def test_a_pack_is_played_where_nothing_can_be_written(make_pack, cache, monkeypatch):
    (cache / "file").touch()
    monkeypatch.setenv("SIMDOM_CACHE", str(cache / "file/cache"))
    assert "Heron" in shown(make_pack({"pages/home.html": "<h1>Heron</h1>"}))


def test_a_folder_its_copy_and_its_built_pack_share_one_image(make_pack, cache, tmp_path):
    folder = make_pack()
    for pack in (folder, make_pack(), images.open_image(folder).built):
        shown(pack)
    (image,) = cache.glob("*.image")
    assert len([*cache.glob("*.image.lock")]) == 1  # which each compilation leaves


def test_a_view_is_compiled_when_it_is_first_asked_for(ledger, cache):
    rules = {"rules": {"rich": {"never": "len(url) > 9000"}}}
    options = {"guardrails": rules, "variety": True, "threads": 1}
    sim = Simulator(ledger, 3, **options)
    sim.reset(range(3), task="balance")
    replies = sim.expert()
    sim.step(replies)
    made = len([*cache.glob("*.image")])
    assert not any(images.mapped(f).settings["all_views"] for f in cache.glob("*.image"))
    late = {view: [sim.page(id, view) for id in range(3)] for view in ("compact", "html")}
    assert len([*cache.glob("*.image")]) == made + 1
    for view, observations in late.items():
        other = Simulator(ledger, 3, view=view, **options)
        other.reset(range(3), task="balance")
        assert list(other.step(replies).observations) == observations and all(observations)
    replies = sim.expert()
    assert list(sim.step(replies).rewards) == list(other.step(replies).rewards)


def test_a_built_pack_plays_as_its_folder_does(ledger, tmp_path, rows):
    built = images.open_image(ledger).built
    (tmp_path / "any.name").write_bytes(built)
    steps = [Simulator(p, 9).reset(range(9)) for p in (ledger, built, tmp_path / "any.name")]
    assert rows(steps[0]) == rows(steps[1]) == rows(steps[2])


def test_loading_runs_nothing_in_a_pack(make_pack, tmp_path):
    mark = tmp_path / "mark"
    site = f"format: 1\nhosts: [a.example]\nroutes: {{/: home.html}}\nsetup: open('{mark}', 'w')\n"
    page = f"<p>{{{{ __import__('os').mkdir('{mark}') }}}}</p>"
    with pytest.raises(PackError) as refused:
        Simulator(make_pack({"site.yaml": site, "pages/home.html": page}), 1)
    assert {problem.file for problem in refused.value.problems} == {"site.yaml", "pages/home.html"}
    assert not mark.exists()


def test_loading_reads_nothing_outside_a_pack(make_pack, tmp_path):
    (tmp_path / "private.html").write_text("<p>Private</p>")
    folder = make_pack({"pages/home.html": '<template s-include="linked.html"></template>'})
    (folder / "pages/linked.html").symlink_to(tmp_path / "private.html")
    with pytest.raises(PackError, match="linked.html"):
        Simulator(folder, 1)


@pytest.mark.parametrize(
    "code",
    [
        "n = [1, 2][n + 99]",
        "n = [1, 2][n - 99]",
        "n = rows[n + 99].size",
        "n = deeper(n)",
        "n = sum(a for a in range(10**9) for b in range(10**9))",
        "n = len(list(range(10**15)))",
    ],
)
def test_a_pack_that_goes_out_of_bounds_only_fails_its_step(make_pack, player, code):
    site = """
        format: 1
        hosts: [a.example]
        routes: {/: home.html}
        session: {n: int}
        tables: {rows: {columns: {size: int}}}
        functions: |
          def deeper(k: int) -> int:
              return deeper(k + 1) + 1
    """
    files = {"site.yaml": site, "pages/home.html": "<button>Go</button><p>{{ n }}</p>"}
    game = player(make_pack(files | {"transitions.yaml": f'- {{click: button, do: "{code}"}}'}))
    before = game.observations
    assert "site failed" in game.send("click('Go')").errors
    assert game.observations == before and ".yaml:" in game.faults
