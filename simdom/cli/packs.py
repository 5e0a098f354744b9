import re
from typing import Annotated

import typer

from simdom.cli.terminal import say, show_table


def command(
    pack: Annotated[str | None, typer.Argument(help="List this pack's tasks instead.")] = None,
) -> None:
    """List the shipped packs, or one pack's tasks and start states."""
    from simdom.pack.locate import shipped
    from simdom.pack.versions import label, shipped_versions

    if pack is None:
        rows, total = [], 0
        for name in shipped():
            *earlier, version = shipped_versions(name)
            total += (count := count_templates(name))
            rows.append((name, version, ", ".join(map(str, earlier)), count, description(name)))
        show_table(("pack", "version", "earlier", "templates", "description"), rows)
        say(f"\n{len(rows)} packs, {total} templates. `simdom packs PACK` lists one pack's.")
        say("PACK@VERSION, as in shop@1, names one version.")
        return
    from simdom.host.images import open_image

    image = open_image(pack)
    say(f"{label(image.name, image.version)}: {image.description}", bold=True)
    say(f"Hosts: {', '.join(image.hosts)}\nStates: {', '.join(image.states) or 'none'}\n")
    show_table(
        ("task", "difficulty", "max steps", "tags", "held out"),
        [
            (t.name, t.difficulty, t.max_steps, ", ".join(t.tags), "yes" if t.held_out else "no")
            for t in image.tasks[1:]
        ],
    )


def description(name: str) -> str:
    """Read from site.yaml, so that listing the packs builds none."""
    from ruamel.yaml import YAML

    from simdom.pack.locate import locate

    return str(YAML(typ="base").load(locate(name) / "site.yaml").get("description", "")).strip()


def count_templates(name: str) -> int:
    """A shipped pack starts a line with each name. Parsing all the task files takes seconds."""
    from simdom.pack.locate import locate

    files = [*locate(name).glob("tasks.yaml"), *locate(name).glob("tasks/*.yaml")]
    return sum(len(re.findall(rb"(?m)^\w+:", file.read_bytes())) for file in files)
