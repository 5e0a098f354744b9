"""The flights pack's data."""

from travellers import add_articles

from flights.members import add_members
from flights.network import add_airports, add_routes

STAGES = (add_airports, add_routes, add_members, add_articles)
