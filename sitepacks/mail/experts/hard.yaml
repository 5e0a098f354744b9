# Those that lack `words` are found by their sender, who has written about it before.
read_about:
  takes: {to_read: "list[messages]", words: text}
  rules:
    - {use: read_all, with: {to_read: "[m for m in to_read if words in m.subject + m.body]"}}
    - use: read_all
      when: not all(seen(m.body) for m in to_read)
      with: {words: '"from:" + next(m for m in to_read if not seen(m.body)).sender'}

# Each of these acts until all that it is given has been on screen. A search for `words` finds the messages.
read_all:
  takes: {to_read: "list[messages]", words: text}
  rules:
    - {use: leave}
    - {click: .qp-expand, where: m in to_read and not seen(m.body)}
    - use: open_found
      when: not all(seen(m.body) for m in to_read)
      with: {unopened: "[m.thread for m in to_read if not seen(m.body)]"}

read_files:
  takes: {to_read: "list[messages]", words: text}
  rules:
    - {use: leave}
    - {click: a.qp-attachment, where: m in to_read and not seen(m.attachment.lines)}
    - {click: .qp-expand, where: m in to_read and not seen(m.attachment.lines)}
    - use: open_found
      when: not all(seen(m.attachment.lines) for m in to_read)
      with: {unopened: "[m.thread for m in to_read if not seen(m.attachment.lines)]"}

open_found:
  takes: {unopened: "list[threads]", words: text}
  rules:
    - {click: a.qp-thread, where: t in unopened}
    - {use: search_for, with: {words: words + " in:anywhere"}}
    - {click: a.qp-next}

read_events:
  takes: {to_read: "list[events]"}
  rules:
    - use: open_event
      when: not all(seen(e.place) for e in to_read)
      with: {entry: next(e for e in to_read if not seen(e.place))}
