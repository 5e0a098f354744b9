# Clears whatever stands before the mailbox. The rules that navigate start with it.
get_in:
  - {click: .qp-got-it}
  - {form: form.qp-identify, values: {address: owner().address}}
  - {use: sign_in, with: {who: owner()}}

leave:
  - {use: get_in}
  - {click: .qp-keep}

open_mail:
  - {use: leave}
  - {click: a.qp-mail, when: not visible("form.qp-search")}
  - {goto: "https://quillpost.example/", when: not visible("form.qp-search")}

# Acts until the results show.
search_for:
  takes: {words: text}
  rules:
    - {use: leave}
    - {form: form.qp-search, when: 'not visible("h1.qp-results", q == words)', values: {q: words}}
    - {use: open_mail}

# Acts until its page shows.
open_thread:
  takes: {sought: threads}
  rules:
    - {use: leave}
    - {use: find_thread, when: 'not visible("h1.qp-subject", thread == sought)'}

find_thread:
  takes: {sought: threads}
  rules:
    - {click: a.qp-thread, where: t == sought}
    - {click: a.qp-spam, when: sought.folder == "spam"}
    - {click: a.qp-bin, when: sought.folder == "bin"}
    - {click: a.qp-next, when: 'visible("h1.qp-results", q == sought.subject)'}
    - {use: search_for, with: {words: sought.subject}}

# Acts until its body shows.
read_message:
  takes: {letter: messages}
  rules:
    - {use: leave}
    - {click: .qp-expand, where: m == letter}
    - {use: open_thread, with: {sought: letter.thread}}

# Acts until its conversation shows, where the goal gives `words` and not the subject.
look_for:
  takes: {letter: messages, words: text}
  rules:
    - {use: leave}
    - {click: a.qp-thread, where: t == letter.thread}
    - {use: search_on, when: not seen(letter.thread.subject)}

search_on:
  takes: {words: text}
  rules:
    - {use: search_for}
    - {click: a.qp-next}

read_attachment:
  takes: {letter: messages}
  rules:
    - {use: leave}
    - {click: a.qp-attachment, where: m == letter}
    - {use: read_message}

send_reply:
  takes: {letter: messages, words: text}
  rules:
    - {use: leave}
    - form: form.qp-answer
      when: answering == letter and manner == "reply"
      values: {to: letter.sender, cc: "''", body: words}
    - {click: .qp-reply, where: m == letter}
    - {use: read_message}

send_new:
  takes: {addressees: text, copied: text, topic: text, words: text}
  rules:
    - {use: leave}
    - form: form.qp-write
      where: draft is None
      values: {to: addressees, cc: copied, subject: topic, body: words, attachment: "'No attachment'"}
    - {use: open_compose}

open_compose:
  - {use: leave}
  - {click: a.qp-compose}
  - {use: open_mail}

open_contacts:
  - {use: leave}
  - {click: a.qp-contacts}
  - {goto: "https://quillpost.example/contacts"}

open_contact:
  takes: {who: contacts}
  rules:
    - {use: leave}
    - {click: a.qp-contact, where: c == who}
    - {form: form.qp-find-contact, values: {q: who.name}}
    - {use: open_contacts}

# As `open_contact`, for one whose name has not been shown.
find_contact:
  takes: {who: contacts, words: text}
  rules:
    - {use: leave}
    - {click: a.qp-contact, where: c == who}
    - {click: a.qp-next, when: 'visible("h1.qp-people", q == words)'}
    - {form: form.qp-find-contact, values: {q: words}}
    - {use: open_contacts}

open_calendar:
  - {use: leave}
  - {click: a.qp-calendar}
  - {goto: "https://quillpost.example/calendar"}

open_week:
  takes: {sought_day: date}
  rules:
    - {use: leave}
    - {form: form.qp-jump, values: {day: sought_day}}
    - {use: open_calendar}

open_event:
  takes: {entry: events}
  rules:
    - {use: leave}
    - {click: a.qp-event, where: e == entry}
    - {form: form.qp-find-event, when: len(events.search(entry.title)) < 15, values: {q: entry.title}}
    - {use: open_week, with: {sought_day: entry.day}}

# `invited` holds addresses.
add_event:
  takes: {called: text, held_on: date, begins: text, finishes: text, venue: text, invited: text}
  rules:
    - {use: leave}
    - form: form.qp-event-form
      where: event is None
      values: {title: called, day: held_on, start: begins, end: finishes, place: venue, guests: invited, notes: "''"}
    - {click: a.qp-new-event}
    - {use: open_calendar}

open_settings:
  - {use: leave}
  - {click: a.qp-settings}
  - {goto: "https://quillpost.example/settings"}
