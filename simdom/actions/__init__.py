"""Raw model replies to actions, and back. One table of forms drives both, and the prompts."""

from simdom.actions.acts import Act, Parsed, pack, unpack
from simdom.actions.forms import DIALECTS
from simdom.actions.layout import MAX_REPLY_BYTES
from simdom.actions.parser import Parser
from simdom.actions.prompts import prompt
from simdom.actions.writer import write

__all__ = [
    "DIALECTS",
    "MAX_REPLY_BYTES",
    "Act",
    "Parsed",
    "Parser",
    "pack",
    "prompt",
    "unpack",
    "write",
]
