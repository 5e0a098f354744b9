"""Write the flights pack's data: python tools/flights_data [--out DIR] [--seed N]."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from draft_tables import generate
from members import add_members
from network import add_airports, add_routes
from travellers import add_articles

if __name__ == "__main__":
    large = {"services", "bookings", "legs", "passengers", "tickets", "activity"}
    generate("flights", (add_airports, add_routes, add_members, add_articles), large)
