import json
import shlex
import shutil
from pathlib import Path
from typing import Annotated

import typer

from simdom.cli.terminal import say

STARTER = Path(__file__).with_name("starter")


def command(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder. The pack takes its name.")],
    schemas_only: Annotated[
        bool, typer.Option("--schemas-only", help="Only write FOLDER/.schemas, for your own pack.")
    ] = False,
) -> None:
    """Start a small working pack, with JSON Schemas for your editor."""
    from simdom.pack.files import Files
    from simdom.pack.yaml.schemas import schemas

    if not schemas_only:
        if folder.exists() and any(not p.name.startswith(".") for p in folder.iterdir()):
            raise ValueError(f"{folder} is not empty; name a new folder")
        for name, source in Files(STARTER).paths.items():
            target = folder / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    (folder / ".schemas").mkdir(exist_ok=True)
    for name, schema in schemas().items():
        (folder / ".schemas" / f"{name}.json").write_text(json.dumps(schema, indent=1) + "\n")
    if schemas_only:
        say(f"Wrote {folder / '.schemas'}.")
    else:
        path = shlex.quote(str(folder) if len(folder.parts) > 1 else f"./{folder}")
        say(f"Wrote {folder}. Try it:\n  simdom play {path}\n  simdom check {path}")
