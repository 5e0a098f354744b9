page:
  picking: text  # the field whose calendar is open
  picker_month: int  # the month on show, counted from today's
  picked_dates: list[tuple[text, date]]
