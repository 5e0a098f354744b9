"""The stages in order. Each is skipped if the folder has its result."""

from pathlib import Path

from recipe.evaluation import Tester
from recipe.grpo import reinforce
from recipe.imitation import imitate
from recipe.settings import Setting


def claim(folder: Path, setting: Setting) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / "setting.txt"
    if file.exists() and file.read_text("utf-8") != repr(setting):
        raise SystemExit(f"{folder} holds a training with another setting; name a new folder")
    file.write_text(repr(setting), "utf-8")


def train(setting: Setting, folder: Path) -> Path:
    """Gives the model that does best on the validation split, and of equals the latest."""
    claim(folder, setting)
    kept = [*range(0, setting.updates, setting.validate_every), setting.updates]
    models = {updates: folder / f"model-{updates}" for updates in kept}
    if not models[0].exists():
        imitate(setting, folder, models[0])
    if not models[setting.updates].exists():
        reinforce(setting, folder, models)
    scores = {}
    for model in models.values():
        scores[model] = Tester(setting, model, folder / "tests").on_split("validation")
        print(f"{model.name}, validation: {scores[model]}")
    return max(reversed(scores), key=scores.__getitem__)


def test(setting: Setting, folder: Path, model: Path) -> None:
    tester = Tester(setting, model, folder / "tests")
    for split in ("test", "unseen"):
        print(f"{model.name}, {split}: {tester.on_split(split)}")
    for pack in setting.held_out:
        print(f"{model.name}, held-out {pack}: {tester.on_site(pack)}")
        print(f"{model.name}, held-out {pack} in Chromium: {tester.in_chromium(pack)}")
