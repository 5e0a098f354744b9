"""Reading the `aria` view's lines back, whoever wrote them."""

import re

# It finds only a line's own ref, and none that a name or a text imitates.
KEY = re.compile(
    r"""^(?P<before>\ *-\ (?P<quote>'?)(?P<role>[a-z]+)(?:\ (?P<name>"(?:[^"\\\n]|\\.)*"))?
    (?:\ \[(?!ref=)[\w=-]+\])*\ \[ref=)(?P<ref>\w+)""",
    re.MULTILINE | re.VERBOSE,
)
