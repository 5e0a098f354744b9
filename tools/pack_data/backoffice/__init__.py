"""The backoffice pack's data."""

from backoffice.inventing import Inventor
from backoffice.papers import add_papers
from backoffice.records import add_records

DRAFT = Inventor
STAGES = (add_records, add_papers)
