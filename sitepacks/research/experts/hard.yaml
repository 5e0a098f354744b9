# Acts until the page of each has been on screen.
read_notes:
  takes: {to_read: "list[footnotes]"}
  rules:
    - {use: dismiss_cookies}
    - use: read
      when: not all(seen(n.words) for n in to_read)
      with: {doc: next(n for n in to_read if not seen(n.words)).doc}
