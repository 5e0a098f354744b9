"""Write the bank pack's data: python tools/bank_data [--out DIR] [--seed N]."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from draft_tables import generate
from ledgers import add_customers, add_public_tables

if __name__ == "__main__":
    generate("bank", (add_public_tables, add_customers), parquet={"entries", "payments"})
