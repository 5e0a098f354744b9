"""The civic pack's data."""

from civic.citizens import add_bills, add_cases, add_letters, add_users
from civic.city import City, add_news, add_places, add_policies, add_services

DRAFT = City
PUBLIC = (add_places, add_policies, add_services, add_news)
STAGES = (*PUBLIC, add_users, add_cases, add_bills, add_letters)
