# Acts until the fields name that card.
give_card:
  takes: {given_card: cards, from_saved: bool}
  rules:
    - {select: "#saved-card", value: given_card.ending, when: from_saved}
    - {fill: "#card-number", value: given_card.number, when: not from_saved}
    - {fill: "#card-expiry", value: given_card.expiry, when: not from_saved}
    - {fill: "#card-code", value: given_card.code, when: not from_saved}
