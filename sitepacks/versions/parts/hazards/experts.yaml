decline_extra:
  - {uncheck: input.promo-add-on}
