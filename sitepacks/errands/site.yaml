format: 2
version: 2
variety: true
description: One person's errands across webmail, a bank, an airline, a hotel site and a code forge.
hosts: [start.example]
today: 2026-03-02
not_found: missing.html
sites: [mail, bank, flights, stays, tracker]
use: [hazards, typed_text]

tables:
  bookmarks:
    columns: {folder: text, name: text, address: text, about: text}
    rows:
      - {folder: Every day, name: Quillpost, address: quillpost.example/, about: "Mail, contacts and files"}
      - {folder: Every day, name: Calendar, address: quillpost.example/calendar, about: This week in Quillpost}
      - {folder: Every day, name: Textline, address: textline.example/, about: The texts on my phone}
      - {folder: Money, name: Harrowmere Bank, address: harrowmere.example/, about: "Accounts, payments and cards"}
      - {folder: Travel, name: Skerry Air, address: flights.example/, about: "Flights, seats and check-in"}
      - {folder: Travel, name: Hearthway, address: stays.example/, about: Hotels and other places to stay}
      - {folder: Work, name: Keelson, address: keelson.example/, about: "Projects, issues and merge requests"}

# The accounts of the mailbox's owner. The bank's is `bank.customer`.
session:
  flyer: flights.users | None
  lodger: stays.users | None
  me: tracker.users | None  # the name that tracker's expert rules read

page:
  revealed: bool

routes:
  /: home.html
  /passwords: passwords.html

setup: open_accounts()
