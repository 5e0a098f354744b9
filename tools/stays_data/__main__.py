"""Write the stays pack's data: python tools/stays_data [--out DIR] [--seed N]."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from draft_tables import generate
from guests import add_guests, add_reviews
from places import add_places
from travellers import add_articles

if __name__ == "__main__":
    large = {"properties", "rooms", "reviews", "reservations", "messages"}
    generate("stays", (add_places, add_guests, add_reviews, add_articles), large)
