"""Finding the version of a pack that a snapshot's episodes were played on."""

from dataclasses import replace

from simdom.compiler.image import Image
from simdom.host.execution.dispatch import Site
from simdom.host.images import open_image
from simdom.pack.locate import shipped
from simdom.pack.settings import Rewards, read_rewards
from simdom.pack.versions import label, shipped_versions
from simdom.simulation.calibration import complete_norms
from simdom.simulation.episodes import Episodes


def label_of(image: Image) -> str:
    return label(image.name, image.version)


def pack_number(
    episodes: Episodes, name: str, version: int, extras: bool = False, designs: bool = False
) -> int:
    """Another version of a shipped pack joins the simulator when it is first needed.

    So does the pack's image with clutter and glitches, or the one without, or the one with
    designs.
    """
    wanted = label(name, version)
    for number, site in enumerate(episodes.all_sites):
        has_enough = site.extras == extras and site.image.settings["variety"] >= designs
        if label_of(site.image) == wanted and has_enough:
            return number
    own = next((site for site in episodes.sites if site.image.name == name), None)
    if own is None:
        raise ValueError(f"this snapshot needs the pack {name!r}, which this simulator lacks")
    if label_of(own.image) == wanted:
        return add_site(episodes, replace(own, extras=extras, designs=designs))
    if not _is_shipped(own.image):
        cause = f"this snapshot is of {wanted}, and this simulator has {label_of(own.image)}"
        raise ValueError(f"{cause}; give it the pack as it was")
    image = open_image(wanted)
    figures = read_rewards(_overrides(own), Rewards.model_validate(image.settings["rewards"]))
    site = replace(own, image=image, rewards=figures, extras=extras, designs=designs)
    return add_site(episodes, site)


def add_site(episodes: Episodes, site: Site) -> int:
    complete_norms([*episodes.sites, site], episodes.options)
    return episodes.add_site(site)


def _is_shipped(image: Image) -> bool:
    """A user's own pack may have a shipped one's name."""
    is_known = image.name in shipped() and image.version in shipped_versions(image.name)
    return is_known and open_image(label_of(image)).digest == image.digest


def _overrides(site: Site) -> dict[str, object]:
    """The figures that the user laid over the pack's own."""
    given, own = site.rewards.model_dump(exclude_unset=True), site.image.settings["rewards"]
    return dict(given.items() - own.items())
