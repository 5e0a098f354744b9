# What the tasks tagged `hard` plant and test.


# It shows at the foot of that page. With no words, it says something of no consequence.
def plant_note(source: docs, words: text) -> footnotes:
    filler = choice(
        [
            "This page was last checked in February 2026.",
            "A large-print copy of this page can be ordered.",
            "The layout of this page changed in January 2026.",
        ]
    )
    return footnotes.insert(doc=source, address=source.url[8:], words=words or filler)


# The census pages of these towns may have notes, and their regions' tables say so.
def flag_regions(places: list[towns]) -> None:
    for area in set(t.region for t in places):
        plant_note(
            entry("region", area.id),
            "Some of these counts are qualified on their towns' own pages.",
        )


# A correction on the site's home page. Only the page of `pointer` says that there are such things.
def plant_correction(pointer: footnotes, words: text) -> footnotes:
    pointer.words += " Our home page has any changes that are too recent for these pages."
    return plant_note(docs["home/" + pointer.doc.site], words)


def working_days_before(day: date, count: int) -> date:
    return [day - n for n in range(1, count * 2 + 7) if (day - n).weekday() < 5][count - 1]
