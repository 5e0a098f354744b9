# Pages, transitions and tasks can call these. simdom compiles this file, and never runs it.


def someone() -> text:
    return choice(["Ada Brook", "Idris Vane", "Noor Ellery"])
