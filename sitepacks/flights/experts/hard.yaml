# Each of these acts until all that it is given has been on screen.
read_help:
  takes: {to_read: "list[articles]"}
  rules:
    - {click: a.to-article, where: a in to_read and not seen(a.paragraphs)}
    - {click: 'header a[href="/help"]', when: not all(seen(a.paragraphs) for a in to_read)}

read_trips:
  takes: {to_read: "list[bookings]"}
  rules:
    - use: open_trip
      when: not all(seen(b.booked) for b in to_read)
      with: {sought: next(b for b in to_read if not seen(b.booked))}

read_airports:
  takes: {to_read: "list[airports]"}
  rules:
    - use: open_airport
      when: not all(seen(a.bag_drop) for a in to_read)
      with: {port: next(a for a in to_read if not seen(a.bag_drop))}
