"""Raw model replies to actions, and back. One table of forms drives both, and the prompts."""

from simdom.actions.action_table import DIALECTS
from simdom.actions.acts import Act, write
from simdom.actions.packing import Parsed, pack, unpack
from simdom.actions.parser import Parser, SingleParser
from simdom.actions.parser_memory import MAX_REPLY_BYTES
from simdom.actions.prompts import prompt

__all__ = [
    "DIALECTS",
    "MAX_REPLY_BYTES",
    "Act",
    "Parsed",
    "Parser",
    "SingleParser",
    "pack",
    "prompt",
    "unpack",
    "write",
]
