import re

from simdom.rollout.outcomes import SCHEMA


def test_the_manuals_code_runs_and_its_fields_are_all_there(root, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    manual = (root / "docs/rollouts.md").read_text("utf-8")
    code, shown = re.search(r"```python\n(.*?)```\n\n```text\n(.*?)```", manual, re.S).groups()
    exec(code, {})
    assert capsys.readouterr().out == shown
    assert [name for name in SCHEMA.names if f"`{name}`" not in manual] == []
