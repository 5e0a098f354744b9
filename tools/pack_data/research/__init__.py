"""The research pack's data."""

from research import country
from research.index import add_index

DRAFT = country.Country
PLACES = (country.add_towns, country.add_people, country.add_services, country.add_companies)
STAGES = (*PLACES, country.add_papers, country.add_press, add_index)
