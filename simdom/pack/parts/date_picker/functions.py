def months_ahead(day: date) -> int:
    return (day.year - today.year) * 12 + day.month - today.month


def month_start(ahead: int) -> date:
    months = today.month - 1 + ahead
    return date(today.year + months // 12, months % 12 + 1, 1)


def month_days(ahead: int) -> list[date]:
    first = month_start(ahead)
    return [first + n for n in range(month_start(ahead + 1) - first)]


def picked_date(field: text, initial: date | None) -> date | None:
    for name, day in picked_dates:
        if name == field:
            return day
    return initial
