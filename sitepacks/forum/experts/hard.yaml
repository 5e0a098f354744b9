# Each of these acts until all that it is given has been on screen.
read_comments:
  takes: {to_read: "list[comments]"}
  rules:
    - {click: button.unfold, where: "any(is_under(below, c) for below in to_read)"}
    - use: open_post
      when: not all(seen(c.body) for c in to_read)
      with: {thread: next(c for c in to_read if not seen(c.body)).post}

read_posts:
  takes: {to_read: "list[posts]"}
  rules:
    - use: open_post
      when: not all(seen(p.body) for p in to_read)
      with: {thread: next(p for p in to_read if not seen(p.body))}

read_profiles:
  takes: {to_read: "list[users]"}
  rules:
    - use: open_member
      when: not all(seen(u.joined) for u in to_read)
      with: {who: next(u for u in to_read if not seen(u.joined))}

read_letters:
  takes: {to_read: "list[messages]"}
  rules:
    - {click: a.to-message, where: m in to_read and not seen(m.body)}
    - click: a[href="/inbox?folder=archive"]
      where: not is_archive and any(m.archived and not seen(m.body) for m in to_read)
    - {use: open_inbox, when: not all(seen(m.body) for m in to_read)}
