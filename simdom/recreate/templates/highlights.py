"""The marks round a search's words: taken out to fold pages, and put back by the pack."""

import re

from simdom.recreate.evidence.nodes import Node, Source

_TAGS = ("mark", "span", "b", "strong", "em")
_CLASS = re.compile("highlight|match|hit|search", re.IGNORECASE)

FUNCTIONS = {
    "marked": """
def marked(whole: text, wanted: text) -> list[text]:
    # Its pieces. Every second one is a word that was searched for.
    pieces = [whole]
    for word in wanted.lower().split()[:5]:
        cut: list[text] = []
        for n, piece in enumerate(pieces):
            start = 0
            for part in [] if n % 2 else piece.lower().split(word)[:-1][:9]:
                end = start + len(part)
                cut += [piece[start:end], piece[end:end + len(word)]]
                start = end + len(word)
            cut += [piece[start:]]
        pieces = cut
    return pieces
""",
    "excerpt": """
def excerpt(texts: list[text], wanted: text, size: int) -> text:
    # About so many characters round the first word, from the first text that has it.
    word = (wanted.lower().split() + [""])[0]
    whole = next((t for t in texts if word in t.lower()), "".join(texts))
    lines = [line for line in whole.splitlines() if word in line.lower()]
    line = lines[0] if lines else whole
    start = max(line.lower().find(word) - size // 2, 0) if len(line) > size else 0
    return " ".join(line[start:start + size].split()[1 if start else 0:])
""",
}


def _is_mark(node: Node, parent: Node, words: list[str]) -> bool:
    if node.tag not in _TAGS or len(node.children) != 1 or node.children[0].tag:
        return False
    said = node.words().casefold()
    is_likely = len(parent.children) > 1 or node.tag == "mark" or _CLASS.search(node.get("class"))
    return bool(is_likely) and any(said.startswith(w) and len(said) < len(w) + 4 for w in words)


def unmarked(node: Node, words: list[str], marks: dict[Node, Node]) -> Node:
    """A copy whose texts are whole again. `marks` gets the mark that each of them had."""
    children: list[Node] = []
    joins = False
    for child in node.children:
        is_mark = _is_mark(child, node, words)
        text = child.words() if is_mark else child.text
        if (is_mark or (joins and not child.tag)) and children and not children[-1].tag:
            mark, children[-1] = marks.get(children[-1], child), children[-1].holding([])
            children[-1].text += " " * child.spaced + text
            marks[children[-1]] = mark
        elif is_mark:
            children.append(Node("", text=text, spaced=child.spaced))
            marks[children[-1]] = child
        else:
            children.append(unmarked(child, words, marks) if child.children else child)
        joins = is_mark
    return node.holding(children)


def marked(code: str, mark: Node) -> Node:
    """The text of an expression, with the mark round each word."""
    piece = [Node("", text=Source("{{ piece }}"))]
    loop = {"s-for": f"place, piece in enumerate(marked({code}, words))"}
    hit = Node(mark.tag, {"s-if": "place % 2"} | mark.attributes, piece)
    return Node("template", loop, [hit, Node("template", {"s-else": ""}, piece)])
