"""The stays pack's data."""

from travellers import add_articles

from stays.guests import add_guests, add_reviews
from stays.places import add_places

STAGES = (add_places, add_guests, add_reviews, add_articles)
