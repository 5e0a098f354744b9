"""Texts and form fields as a pack's expressions spell them."""

import keyword

SUBJECT = "acted_on"  # the key of the row that a form or a link is about


def literal(text: str) -> str:
    """As an expression, in double quotes where it can be."""
    written = repr(text)
    return f'"{written[1:-1]}"' if '"' not in text and "'" not in text else written


def field_code(name: str) -> str:
    is_plain = name.isascii() and name.isidentifier() and not keyword.iskeyword(name)
    return f"form.{name}" if is_plain else f"form[{literal(name)}]"
