"""The variables and functions that the pack of a single-page application runs on."""

SESSION = {"account": "int", "landing": "int", "sent": "list[tuple[text, text]]"}
PAGE = {
    "shown": "text",
    "key": "text",
    "entered": "list[tuple[text, text]]",
    "in_rows": "list[tuple[text, text, int]]",
}
FUNCTIONS = """\
def entry(name: text, otherwise: text) -> text:
    # What a field was given on this page.
    return next((given for field, given in entered if field == name), otherwise)

def sent_entry(name: text, otherwise: text) -> text:
    return next((given for field, given in sent if field == name), otherwise)

def enter(name: text, given: text):
    entered = [each for each in entered if each[0] != name] + [(name, given)]

def forget(names: list[text]):
    entered = [each for each in entered if each[0].split(" ")[0] not in names]

def has_entries() -> bool:
    return any(given != "" for _, given in entered)

def in_row(name: text, row: text, otherwise: int) -> int:
    # A variable that each row has for itself. The row "" stands for all.
    return next((n for own, whose, n in in_rows if own == name and whose in [row, ""]), otherwise)

def in_any_row(name: text) -> bool:
    return any(own == name and n > 0 for own, _, n in in_rows)

def put_in_row(name: text, row: text, n: int):
    in_rows = [(name, row, n)] + [each for each in in_rows if each[0] != name or each[1] != row]

def reset_rows(name: text):
    in_rows = [each for each in in_rows if each[0] != name]

def holds_words(cells: list[text], wanted: text) -> bool:
    return all(word in " ".join(cells).lower() for word in wanted.lower().split())

def place_in(keys: list[text], row: text) -> int:
    return keys.index(row) if row in keys else len(keys)
"""
