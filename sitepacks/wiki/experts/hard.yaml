# Each of these acts until all that it is given has been on screen.
read_guide:
  takes: {policy: guides}
  rules:
    - {click: a.guide-link, where: g == policy and not seen(policy.paragraphs)}
    - {click: 'a[href="/help/editing"]', when: not seen(policy.paragraphs)}

read_talk:
  takes: {to_read: "list[remarks]"}
  rules:
    - use: open_tool
      when: not all(seen(m.body) for m in to_read)
      with: {subject: next(m for m in to_read if not seen(m.body)).topic.article, which: '"talk"'}

read_histories:
  takes: {to_read: "list[revisions]"}
  rules:
    - use: open_tool
      when: not all(seen(r.summary) for r in to_read)
      with: {subject: next(r for r in to_read if not seen(r.summary)).article, which: '"history"'}

read_diffs:
  takes: {to_read: "list[revisions]"}
  rules:
    - use: open_diff
      when: not all(seen(r.before) for r in to_read)
      with: {change: next(r for r in to_read if not seen(r.before))}

read_users:
  takes: {to_read: "list[users]"}
  rules:
    - use: open_user
      when: not all(seen(u.joined) for u in to_read)
      with: {editor: next(u for u in to_read if not seen(u.joined))}
