"""The wiki pack's data."""

from draft import add_phrases

from wiki.editors import add_editors, add_histories, add_talk
from wiki.pages import add_articles

STAGES = (add_articles, add_editors, add_histories, add_talk, add_phrases)
