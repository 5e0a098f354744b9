# Goes first in every expert, most often through one of the rules below.
set_out:
  takes: {bookmark_name: text}
  rules:
    - use: look_up_passwords
      when: not seen("td.clear-password") and seen("form.sign-in, form.qp-identify")
    - {click: a.bookmark, where: mark.name == bookmark_name}
    - {use: stays.clear_overlays}

look_up_passwords:
  - {click: button.reveal-passwords}
  - {click: a.saved-passwords}
  - {goto: "https://start.example/"}

read_note:
  takes: {note: mail.messages}
  rules:
    - &to_mail {use: set_out, with: {bookmark_name: "'Quillpost'"}}
    - {use: mail.read_message, when: not seen(note.body), with: {letter: note}}

# A search for `words`, which the goal gives, finds the message.
read_attached:
  takes: {note: mail.messages, words: text}
  rules:
    - *to_mail
    - {use: mail.look_for, when: not seen(note.attachment.lines), with: {letter: note}}
    - {use: mail.read_attachment, when: not seen(note.attachment.lines), with: {letter: note}}

read_trip:
  takes: {trip: flights.bookings}
  rules:
    - &to_flights {use: set_out, with: {bookmark_name: "'Skerry Air'"}}
    - {use: flights.open_trip, when: 'not seen("p.booking-state", booking == trip)', with: {sought: trip}}

read_receipt:
  takes: {trip: flights.bookings}
  rules:
    - *to_flights
    - {click: a.to-receipt, where: booking == trip, when: &unread 'not seen("table.flight-receipt", booking == trip)'}
    - {use: flights.open_trip, when: *unread, with: {sought: trip}}

read_stay:
  takes: {stay: stays.reservations}
  rules:
    - {use: set_out, with: {bookmark_name: "'Hearthway'"}}
    - {use: stays.open_stay, when: 'not seen("dl.stay-details", b == stay)', with: {sought: stay}}

# Pays `figure` to `whom` out of `debited` today, with `number` as the memo.
pay_invoice:
  takes: {whom: bank.payees, number: text, debited: bank.accounts, figure: money}
  rules:
    - {use: bank.pay, with: {note: number, on_day: today, often: "'Once'"}}

# Files `heading` as an issue of `home`.
file_bug:
  takes: {home: tracker.projects, heading: text}
  rules:
    - {use: tracker.authenticate}
    - {use: tracker.file_plain_issue, with: {into: home, subject: heading, taker_name: "'Unassigned'"}}
