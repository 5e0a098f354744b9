# Each of these acts until all that it is given has been on screen.
read_letters:
  takes: {to_read: "list[letters]"}
  rules:
    - {use: open_letters, when: not all(seen(m.body) for m in to_read)}

open_letters:
  takes: {to_read: "list[letters]"}
  rules:
    - {use: get_in}
    - {click: .hb-letter, where: m in to_read and not seen(m.body)}
    - {click: a.hb-messages}

read_memos:
  takes: {to_read: "list[entries]", sought: text}
  rules:
    - {click: a.hb-entry, where: e in to_read and not seen(e.memo)}
    - use: list_entry
      when: not all(seen(e.memo) for e in to_read)
      with: {charge: next(e for e in to_read if not seen(e.memo))}

# Filters by the words in `sought`, or by the category if there are none.
list_entry:
  takes: {charge: entries, sought: text}
  rules:
    - {use: open_account, with: {ledger: charge.account}}
    - form: form.hb-filter
      where: q != sought or category != ("" if sought else charge.category) or since is not None or until is not None
      values: {q: sought, category: '"All" if sought else charge.category', since: '""', until: '""'}
    - {click: a.hb-more}
    - {click: a.hb-activity}

read_receipts:
  takes: {to_read: "list[payments]"}
  rules:
    - use: open_payment
      when: not all(seen(p.status) for p in to_read)
      with: {order: next(p for p in to_read if not seen(p.status))}

read_topic:
  takes: {topic: topics}
  rules:
    - {use: get_in, when: not seen(topic.answer)}
    - {click: 'a[href="/help"]', when: not seen(topic.answer)}

read_bills:
  takes: {to_read: "list[bills]"}
  rules:
    - {use: get_in, when: not all(seen(b.due) for b in to_read)}
    - {click: a.hb-bills, when: not all(seen(b.due) for b in to_read)}

read_history:
  takes: {to_read: "list[payments]"}
  rules:
    - use: open_payee
      when: not all(seen(p.amount) for p in to_read)
      with: {whom: next(p for p in to_read if not seen(p.amount)).payee}
