# Each of these acts until all that it is given has been on screen.
read_chats:
  takes: {to_read: "list[messages]"}
  rules:
    - {click: a.to-thread, where: any(m.reservation == b and not seen(m.body) for m in to_read)}
    - use: open_stay
      when: not all(seen(m.body) for m in to_read)
      with: {sought: next(m for m in to_read if not seen(m.body)).reservation}

read_rules:
  takes: {to_read: "list[properties]"}
  rules:
    - {click: a.to-rules, where: p in to_read and not seen(p.opens) and seen(p.about)}
    - use: find_place
      when: not all(seen(p.opens) for p in to_read)
      with: {wanted_place: next(p for p in to_read if not seen(p.opens))}

read_reviews:
  takes: {to_read: "list[reviews]", topic: text}
  rules:
    - use: sift_reviews
      when: not all(seen(v.liked) for v in to_read)
      with:
        reviewed: next(v for v in to_read if not seen(v.liked)).property
        of_party: '"All guests"'
        mentioning: topic
        ordering: '"newest"'

open_list:
  takes: {mine: shortlists}
  rules:
    - {click: a.to-shortlist, where: own == mine}
    - {use: open_menu, with: {owner: mine.user, entry: '"/saved"'}}
