# Takes `picker`, the field's name, and `to_pick`. Acts until that date is chosen.
pick_date:
  - {click: button.picker-day, where: field == picker and chosen != to_pick and d == to_pick}
  - click: button.picker-later
    where: field == picker and chosen != to_pick and picker_month < months_ahead(to_pick)
  - click: button.picker-earlier
    where: field == picker and chosen != to_pick and picker_month > months_ahead(to_pick)
  - {click: button.picker-toggle, where: field == picker and chosen != to_pick and picking != picker}
