# Each of these acts until all that it is given has been on screen.
read_notices:
  takes: {to_read: "list[notices]", words: text}
  rules:
    - {click: a.notice-link, where: n in to_read and not seen(n.body)}
    - {form: header form, when: not all(seen(n.body) for n in to_read), values: {q: words}}

read_replies:
  takes: {to_read: "list[letters]"}
  rules:
    - {click: a.letter-link, where: l in to_read and not seen(l.body)}
    - use: open_centre
      when: not all(seen(l.body) for l in to_read)
      with: {who: "to_read[0].user", wanted_part: '"letters"'}

read_cases:
  takes: {to_read: "list[applications]"}
  rules:
    - use: open_case
      when: not all(seen(a.officer) for a in to_read)
      with: {sought: next(a for a in to_read if not seen(a.officer))}

read_guides:
  takes: {to_read: "list[services]"}
  rules:
    - use: open_service
      when: not all(seen(s.code) for s in to_read)
      with: {sought: next(s for s in to_read if not seen(s.code))}
