"""Page sources to semantic trees."""

from simdom.pack.pages.build import build_page, static_page
from simdom.pack.pages.selection import Selectable, elements

__all__ = ["Selectable", "build_page", "elements", "static_page"]
