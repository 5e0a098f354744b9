def counted(amount: int, noun: text) -> text:
    return f"{amount:,} {noun}" + ("" if amount == 1 else "s")
