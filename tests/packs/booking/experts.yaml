# Takes `leaving`, `arriving` and `on`.
find_flights:
  - {select: "#origin", value: leaving.id}
  - press: "#to"
    key: Enter
    when: len(suggestions()) > 0 and suggestions()[cursor] == arriving
  - {click: "[role=option]", where: a == arriving}
  - {fill: "#to", value: "arriving.city[:3]", when: picked != arriving}
  - {click: button.day, where: d == on, when: fields.departure != str(on)}
  - click: button.later
    when: fields.departure != str(on) and today.month + months_ahead < on.month
  - click: button.earlier
    when: fields.departure != str(on) and today.month + months_ahead > on.month
  - {click: button.calendar, when: fields.departure != str(on)}
  - {click: button.search}
  - {click: a.home}
  - {goto: "https://air.example/"}
