from simdom.rollout.stores.outcomes import SCHEMA


def test_the_manual_names_every_field_of_an_export(root):
    manual = (root / "docs/rollouts.md").read_text("utf-8")
    assert [name for name in SCHEMA.names if f"`{name}`" not in manual] == []
