# What the tasks tagged `hard` plant and test.


# Routes from one airport to this many different towns that have places to stay.
def some_outings(way: flights.routes, count: int) -> list[flights.routes]:
    found: list[flights.routes] = []
    for other in shuffled([r for r in outings() if r.origin == way.origin]):
        if all(r.destination.city != other.destination.city for r in found):
            found.append(other)
    return sample(found, count)


def card_charge(day: date, merchant: text, amount: money, memo: text) -> bank.entries:
    return bank.plant_entry(bank.credit(bank.customer), day, merchant, "Leisure", -amount, memo)
