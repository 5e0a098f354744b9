"""Write the research pack's data: python tools/research_data [--out DIR] [--seed N]."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
import country
from draft_tables import generate
from index import add_index

if __name__ == "__main__":
    places = (country.add_towns, country.add_people, country.add_services, country.add_companies)
    writings = (country.add_papers, country.add_press, add_index)
    generate("research", places + writings, parquet={"docs"}, kind=country.Country)
