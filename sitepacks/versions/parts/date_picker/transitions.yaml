- page: date_picker.html
  click: button.picker-toggle
  do: |
    picking = "" if picking == field else field
    picker_month = months_ahead(earliest if chosen is None or chosen < earliest else chosen)
- {page: date_picker.html, click: button.picker-earlier, do: picker_month -= 1}
- {page: date_picker.html, click: button.picker-later, do: picker_month += 1}
- page: date_picker.html
  click: button.picker-day
  do: |
    picked_dates = [entry for entry in picked_dates if entry[0] != field] + [(field, d)]
    picking = ""
- {page: date_picker.html, press: .date-picker, keys: [Escape], do: picking = ""}
