dismiss:
  - {click: button.dismiss}

# Takes `rows`. Can act until the table is on screen with exactly those rows ticked.
tick:
  - {use: dismiss}
  - {click: button.keep, when: ticked != set(rows)}
  - {uncheck: input.tick, where: c not in rows}
  - {check: input.tick, where: c in rows}
  - {goto: /customers, when: ticked != set(rows)}
