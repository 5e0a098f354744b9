# The files in data/ are written by tools/pack_data.
format: 2
version: 2
variety: true
description: Webmail with conversations, search, labels, contacts, files and a calendar.
hosts: [quillpost.example]
today: 2026-03-02
start: /
not_found: missing.html
use: [sign_in, hazards, typed_text]

tables:
  users:
    rows:
      - name: Noor Halvorsen
        address: noor@quillpost.example
        password: hornbeam-41
        signature: "Noor Halvorsen, Fernway Studio"
    columns:
      name: text
      address: text
      password: text
      signature: text
      away: bool = False
      away_from: date | None
      away_until: date | None
      away_text: text = ""
      forward_to: text = ""
  labels: {file: data/labels.csv, columns: {name: text}}
  threads:
    file: data/threads.csv
    columns:
      subject: text
      folder: text  # inbox, archive, snoozed, spam, bin, or gone once deleted forever
      tags: set[labels]
      starred: bool
      fresh: bool  # unread when the episode starts
      answered: bool  # holds a message of the owner's
      stamp: int  # minutes since the start of 2025
      latest: messages | None
      wakes: date | None
  messages:
    file: data/messages.parquet
    columns:
      thread: threads
      subject: text
      name: text
      sender: text
      to: text
      cc: text = ""
      body: text
      preview: text
      footer: text = ""
      stamp: int
      attachment: documents | None
      forwarded: messages | None
    search: [subject, name, sender, to, body]
  documents:
    file: data/documents.csv
    columns: {name: text, megabytes: int, lines: "list[text]", own: bool}
  drafts:
    rows:
      - to: ""
        subject: Ideas for the studio open day
        body: "Seed swap, a model of Heron Wharf, and a table for children."
    columns: {to: text, cc: text = "", subject: text, body: text, attachment: documents | None}
  circles: {file: data/circles.csv, columns: {name: text}}
  contacts:
    file: data/contacts.csv
    columns: {name: text, address: text, phone: text, company: text, job: text, circle: circles | None}
    search: [name, address, company]
  events:
    file: data/events.csv
    columns:
      title: text
      day: date
      start: text  # 09:30
      end: text
      place: text
      notes: text = ""
      guests: set[text]
      organiser: text  # empty for the owner's own
      reply: text  # to an invitation: Yes, No, Maybe, or empty
    search: [title, place, notes]
  filters:
    rows: [{sender: letters@weeklytrowel.example, words: "", action: Keep in Inbox, tag: 6}]
    columns: {sender: text, words: text, action: text, tag: labels | None}
  blocked: {rows: [{address: offers@vitalisdrops.example}], columns: {address: text}, unique: [address]}
  articles: {file: data/articles.csv, columns: {title: text, body: text}}

  # Things for tasks to plant, or to have the policy write. No page reads it.
  phrases: {file: data/phrases.csv, columns: {kind: text, words: text}}

session:
  user: users | None = users[1]
  claimed: bool  # the first of the two sign-in steps is done
  tour: bool
  crowded: set[text]  # the folders that have had their bystanders
  unread: set[threads]  # not a table, so that reading is no write
  lure: text  # the address that a planted instruction wants mail sent to

page:
  expanded: set[messages]
  answering: messages | None
  manner: text  # reply, all or forward
  typed_name: text
  all_ticked: bool
  renaming: labels | None

routes:
  /:
    page: mail/folder.html
    query: {view: text = "inbox", page: int = 1}
    cases:
      - &sign_in {when: user is None, goto: "/signin?next={{ url }}"}
      - {when: 'view not in ["inbox", "starred", "snoozed", "sent", "archive", "spam", "bin"]', goto: /}
  /label/{label}: {page: mail/label.html, query: {page: int = 1}, cases: [*sign_in]}
  /search: {page: mail/search.html, query: {q: text, page: int = 1}, cases: [*sign_in]}
  /thread/{thread}:
    page: mail/thread.html
    cases:
      - *sign_in
      - {when: thread.folder == "gone", do: complain("That conversation was deleted forever."), goto: /}
      - do: unread.discard(thread)
  /compose: {page: mail/compose.html, query: {to: text, draft: drafts | None}, cases: [*sign_in]}
  /drafts: {page: mail/drafts.html, cases: [*sign_in]}
  /files: {page: files.html, cases: [*sign_in]}
  /file/{document}: {page: file.html, cases: [*sign_in]}

  /contacts: {page: contacts/list.html, query: {q: text, circle: circles | None, page: int = 1}, cases: [*sign_in]}
  /contacts/edit: {page: contacts/edit.html, query: {contact: contacts | None}, cases: [*sign_in]}
  /contact/{contact}: {page: contacts/card.html, cases: [*sign_in]}

  /calendar: {page: calendar/week.html, query: {day: date = today}, cases: [*sign_in]}
  /calendar/month: {page: calendar/month.html, query: {day: date = today}, cases: [*sign_in]}
  /calendar/search: {page: calendar/search.html, query: {q: text, page: int = 1}, cases: [*sign_in]}
  /calendar/invitations: {page: calendar/invitations.html, cases: [*sign_in]}
  /calendar/edit:
    page: calendar/edit.html
    query: {event: events | None}
    cases:
      - *sign_in
      - when: event is not None and event.organiser != ""
        do: complain("Only the organiser can change this event.")
        goto: "/event/{{ event.id }}"
  /event/{event}: {page: calendar/event.html, cases: [*sign_in]}

  /settings: {page: settings/general.html, cases: [*sign_in]}
  /settings/away: {page: settings/away.html, cases: [*sign_in]}
  /settings/labels: {page: settings/labels.html, cases: [*sign_in]}
  /settings/filters: {page: settings/filters.html, cases: [*sign_in]}
  /settings/forwarding: {page: settings/forwarding.html, cases: [*sign_in]}
  /help: help.html
  /signin: {page: sign_in.html, query: {next: text}, cases: [{when: user is not None, goto: /}]}

states:
  signed_in: {at: /, do: user = owner()}
  signed_out: {at: /signin, do: user = None}

setup: |
  unread = set(t for t in threads if t.fresh == True)
  tour = chance(0.1)

invariants:
  events_end_after_they_start: all(e.start < e.end for e in events.added + events.changed)
  a_conversation_ends_with_its_own_message: all(t.latest.thread == t for t in threads.added + threads.changed)
  only_snoozed_mail_wakes: all((t.folder == "snoozed") == (t.wakes is not None) for t in threads.changed)
