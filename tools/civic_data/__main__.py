"""Write the civic pack's data: python tools/civic_data [--out DIR] [--seed N]."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from citizens import add_bills, add_cases, add_letters, add_users
from city import City, add_news, add_places, add_policies, add_services
from draft_tables import generate

if __name__ == "__main__":
    public = (add_places, add_policies, add_services, add_news)
    private = (add_users, add_cases, add_bills, add_letters)
    generate("civic", public + private, parquet=(), kind=City)
