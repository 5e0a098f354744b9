# `picker` is the field's name. Acts until that date is chosen.
pick_date:
  takes: {picker: text, to_pick: date | None}
  rules:
    - {click: button.picker-day, where: field == picker and chosen != to_pick and d == to_pick}
    - click: button.picker-later
      where: field == picker and chosen != to_pick and picker_month < months_ahead(to_pick)
    - click: button.picker-earlier
      where: field == picker and chosen != to_pick and picker_month > months_ahead(to_pick)
    - {click: button.picker-toggle, where: field == picker and chosen != to_pick and picking != picker}
