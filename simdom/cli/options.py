"""Arguments that several commands take."""

from typing import Annotated

import typer

from simdom.views import VIEWS

Pack = Annotated[str, typer.Argument(help="A shipped pack's name, a pack folder or a built pack.")]
Task = Annotated[
    str | None, typer.Option(help="A template, or explore. By default, a seed's draw.")
]
Split = Annotated[str, typer.Option(help="train, validation, test or unseen.")]
Chain = Annotated[
    int | None, typer.Option(min=1, help="How many templates make one task. By default, one.")
]
State = Annotated[str | None, typer.Option(help="One of the pack's start states.")]
View = Annotated[
    str, typer.Option(help=f"{', '.join(VIEWS)}, or axtree with marks, as in axtree+url.")
]
Dialect = Annotated[
    str, typer.Option(help="auto, browsergym, webarena, webshop, json or playwright.")
]
MaxChars = Annotated[int | None, typer.Option(help="Cut longer pages; scroll reaches the rest.")]
Variety = Annotated[
    bool | None, typer.Option(help="Each seed draws a design. By default, the pack says.")
]
Clutter = Annotated[float, typer.Option(min=0, max=1, help="How much of a real page's clutter.")]
Glitches = Annotated[float, typer.Option(min=0, max=1, help="How often the site misbehaves.")]
