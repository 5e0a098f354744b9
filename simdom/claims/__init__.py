"""Reads a policy's last message as one claim, without knowing the right answer."""

from simdom.claims.chat import is_question
from simdom.claims.claim import Claim, Context, Stance
from simdom.claims.compare import agrees, shown
from simdom.claims.language.dates import dates_in
from simdom.claims.language.known import KnownValues
from simdom.claims.reader import read
from simdom.claims.reports import read_report
from simdom.claims.values.quantities import currencies_in

__all__ = [
    "Claim",
    "Context",
    "KnownValues",
    "Stance",
    "agrees",
    "currencies_in",
    "dates_in",
    "is_question",
    "read",
    "read_report",
    "shown",
]
