# The saved card that was chosen, or else the one whose three details were typed.
def card_given(saved: text, number: text, expiry: text, code: text) -> cards | None:
    if saved and user is not None:
        return cards.get(user=user, ending=saved)
    return cards.get(number=digits_in(number), expiry=expiry.replace(" ", ""), code=code.strip())


def card_words(card: cards, saved: bool) -> text:
    if saved:
        return f"my saved card ending {card.ending}"
    return f"card {card.number} (expiry {card.expiry}, security code {card.code})"
