"""The bank pack's data."""

from bank.ledgers import add_customers, add_public_tables

STAGES = (add_public_tables, add_customers)
