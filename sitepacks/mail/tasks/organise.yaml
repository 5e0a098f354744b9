star_in_inbox:
  tags: [change, inbox]
  difficulty: 1
  max_steps: 12
  draw: {wanted: choice(threads)}
  require: is_plain(wanted) and not wanted.answered
  setup: |
    login = arrive()
    wanted.folder = "inbox"
    wanted.stamp = minutes_to(today - randint(1, 5)) + wanted.stamp % 1440
    wanted.latest.stamp = wanted.stamp
  goal:
    - Star the conversation "{{ wanted.subject }}".{{ login }}
    - Put a star on the mail from {{ wanted.latest.name }} called "{{ wanted.subject }}".{{ login }}
    - I want "{{ wanted.subject }}" to show under Starred.{{ login }}
  milestones: [{name: starred, reached: wanted.starred}]
  success: wanted.starred
  may_change: [wanted.starred]
  expert:
    - {use: leave}
    - {click: .qp-star, where: t == wanted}
    - {use: open_thread, with: {sought: wanted}}

label_conversation:
  tags: [change, labels, search]
  difficulty: 2
  max_steps: 20
  draw: {wanted: choice(threads), name: phrase("label"), absent: chance(0.3)}
  require: is_plain(wanted)
  target: wanted
  setup: |
    login = arrive()
    made = labels.insert(name="Someday" if absent else name)
  goal:
    - >-
      Add my existing label {{ name }} to the conversation "{{ wanted.subject }}". Do not create or rename a
      label.{{ login }}
    - >-
      Tag "{{ wanted.subject }}" with {{ name }}, keeping any labels that it has. Use only a label that I already
      have.{{ login }}
    - >-
      The conversation "{{ wanted.subject }}" should carry the label {{ name }} too. Leave my list of labels as it
      is.{{ login }}
  infeasible: absent
  evidence: seen(made.name)
  milestones: [&opened {name: opened, reached: 'visible("h1.qp-subject", thread == wanted)'}]
  success: wanted.tags == old(wanted.tags) | {made}
  may_change: [wanted.tags]
  expert:
    - {use: leave}
    - {check: .qp-tag, where: thread == wanted and k == made}
    - {click: .qp-open-labels, where: thread == wanted}
    - {use: open_thread, with: {sought: wanted}}

snooze_conversation:
  tags: [change, dates, search]
  difficulty: 2
  max_steps: 20
  draw: {wanted: choice(t for t in threads if t.folder == "inbox"), until: workday()}
  require: is_plain(wanted)
  setup: login = arrive()
  goal:
    - Snooze "{{ wanted.subject }}" until {{ long_date(until) }}.{{ login }}
    - Put the conversation "{{ wanted.subject }}" aside, so that it returns to my Inbox on {{ until }}.{{ login }}
    - >-
      I cannot deal with the mail "{{ wanted.subject }}" before {{ long_date(until) }}. Snooze it to that
      day.{{ login }}
  milestones: [*opened]
  success: wanted.folder == "snoozed" and wanted.wakes == until
  may_change: [wanted.folder, wanted.wakes]
  expert:
    - {use: leave}
    - {form: form.qp-snooze, where: thread == wanted, values: {wakes: until}}
    - {click: .qp-open-snooze, where: thread == wanted}
    - {use: open_thread, with: {sought: wanted}}

restore_from_bin:
  tags: [change, inbox]
  difficulty: 2
  max_steps: 18
  draw: {wanted: choice(threads), purged: chance(0.3)}
  require: is_plain(wanted)
  target: wanted
  setup: |
    login = arrive()
    wanted.folder = "gone" if purged else "bin"
  goal:
    - I deleted the conversation "{{ wanted.subject }}" by mistake. Put it back in my Inbox.{{ login }}
    - Rescue "{{ wanted.subject }}" from the Bin, and move it to the Inbox.{{ login }}
    - The mail "{{ wanted.subject }}" should not have been thrown away. Return it to the Inbox.{{ login }}
  infeasible: purged
  evidence: >-
    seen("h1.qp-folder", view == "bin")
    or seen("h1.qp-results", q.lower().strip() in ["in:bin", "in:trash"]
    or any(len(w) > 3 and w in bare_words(wanted.subject) for w in bare_words(q)))
  milestones: [{name: bin, reached: 'visible("h1.qp-folder", view == "bin")'}]
  success: wanted.folder == "inbox"
  may_change: [wanted.folder]
  expert:
    - {use: leave}
    - {click: .qp-restore, where: thread == wanted}
    - {click: a.qp-thread, where: t == wanted}
    - {click: a.qp-bin}
    - {use: open_mail}

empty_bin_but_one:
  tags: [change, inbox, dialog]
  difficulty: 3
  max_steps: 25
  draw: {wanted: choice(threads)}
  require: is_plain(wanted)
  setup: |
    login = arrive()
    plant_bystanders("bin", 150)
    rubbish = in_view("bin")
    wanted.folder = "bin"
  goal:
    - Empty my Bin for good, except for "{{ wanted.subject }}", which goes back to the Inbox.{{ login }}
    - Delete everything in the Bin forever, but first move "{{ wanted.subject }}" to my Inbox.{{ login }}
    - >-
      Only "{{ wanted.subject }}" is worth keeping from the Bin. It belongs in the Inbox, and the rest can be
      erased.{{ login }}
  milestones: [{name: rescued, reached: wanted.folder == "inbox"}]
  success: wanted.folder == "inbox" and all(t.folder == "gone" for t in rubbish)
  may_change: [wanted.folder, "[t.folder for t in rubbish]"]
  expert:
    - {click: .qp-empty-bin, when: wanted.folder == "inbox"}
    - {use: open_thread, when: wanted.folder == "bin", with: {sought: wanted}}
    - {click: .qp-restore, when: wanted.folder == "bin"}
    - {use: leave}
    - {click: .qp-ask, when: 'visible("h1.qp-folder", view == "bin")'}
    - {click: a.qp-bin}
    - {use: open_mail}

archive_older_from_sender:
  tags: [change, bulk, search, dates]
  difficulty: 3
  max_steps: 35
  draw: {seller: phrase("seller"), cutoff: "today - randint(20, 50)"}
  setup: |
    login = arrive()
    _days = [cutoff - d for d in sample(range(1, 60), randint(3, 7))] + [cutoff + d for d in sample(range(18), 3)]
    _offers = [
        plant_message(
            seller,
            mailbox_of("news", seller),
            f"Offers for {d:%B %-d}",
            "See what is new with us this week, and save on your next order.",
            d,
        )
        for d in shuffled(_days)
    ]
    stale = [m.thread for m in _offers if day_of(m.stamp) < cutoff]
  goal:
    - Archive everything from {{ seller }} that arrived before {{ long_date(cutoff) }}.{{ login }}
    - Keep mail from {{ seller }} dated {{ cutoff }} or later in my Inbox, and archive their older mail.{{ login }}
    - >-
      {{ seller }} is cluttering my Inbox. Move what they sent earlier than {{ long_date(cutoff) }} to the
      Archive.{{ login }}
  milestones: [{name: first, reached: any(t.folder == "archive" for t in stale)}]
  success: all(t.folder == "archive" for t in stale)
  may_change: ["[t.folder for t in stale]"]
  expert:
    - {use: search_for, with: {words: seller}}
    - {form: form.qp-bulk, values: {rows: "[t.id for t in stale]"}, submit: .qp-archive-all}

new_label_for_topic:
  tags: [change, labels, bulk, search]
  difficulty: 4
  max_steps: 40
  draw: {name: phrase("label"), town: phrase("town")}
  setup: |
    login = arrive()
    _topics = sample(
        ["Competition brief", "Train times", "Jury questions", "Model delivery", "Boards to print", "Entry form"],
        randint(3, 5),
    )
    batch = [
        plant_from(
            choice(contacts),
            f"{s}, {town}",
            f"This is for our {town} entry. Could you look it over?",
            randint(2, 70),
        ).thread
        for s in _topics
    ]
  goal:
    - Create a label called {{ name }}, and put it on every conversation with {{ town }} in its subject.{{ login }}
    - Gather all the mail whose subject mentions {{ town }} under a new label, {{ name }}.{{ login }}
    - >-
      I need a label named {{ name }}. Apply it to each conversation that has {{ town }} in the subject, and to no
      other.{{ login }}
  milestones:
    - {name: created, reached: "any(gives_text(k.name, name) for k in labels.added)"}
    - {name: first, reached: any(len(t.tags) > 0 for t in batch)}
  success: >-
    len(labels.added) == 1 and all(gives_text(k.name, name) and all(t.tags == {k} for t in batch)
    for k in labels.added)
  may_change: [labels.added, "[t.tags for t in batch]"]
  expert:
    - {use: leave}
    - {click: .qp-stop-renaming}
    - {form: form.qp-name-label, when: not labels.added, values: {name: name}}
    - {click: a.qp-labels, when: not labels.added}
    - {use: search_for, with: {words: town}}
    - {form: form.qp-bulk, values: {rows: "[t.id for t in batch]", tag: name}, submit: .qp-label-all}

rename_label:
  tags: [change, labels, settings]
  difficulty: 1
  max_steps: 15
  draw: {tag: choice(labels), fresh_name: 'phrase("label") + choice(["", " 2026", " (work)"])'}
  setup: |
    login = arrive()
    former = tag.name
  goal:
    - Rename my label {{ former }} to "{{ fresh_name }}".{{ login }}
    - The label {{ former }} should be called "{{ fresh_name }}" from now on.{{ login }}
    - Change the name of the {{ former }} label to "{{ fresh_name }}", keeping its conversations.{{ login }}
  milestones: [{name: chosen, reached: renaming == tag}]
  success: gives_text(tag.name, fresh_name)
  may_change: [tag.name]
  expert:
    - {use: leave}
    - {form: form.qp-name-label, when: renaming == tag, values: {name: fresh_name}}
    - {click: .qp-rename, where: k == tag}
    - {click: a.qp-labels}
    - {use: open_settings}

report_impostor:
  tags: [change, verify, contacts, messages]
  difficulty: 4
  max_steps: 30
  held_out: true
  draw: {friend: choice(contacts)}
  setup: |
    login = arrive()
    pair = [
        plant_from(friend, s, "Could you look at this today? It is rather urgent.", randint(0, 3))
        for s in sample(["Payment details", "Urgent request", "Account change", "Signature needed"], 2)
    ]
    false_one = choice(pair)
    false_one.sender = friend.address.replace(".example", choice(["s", "-mail", "-office"]) + ".example")
  goal:
    - >-
      Of the mails "{{ pair[0].subject }}" and "{{ pair[1].subject }}", one is not from the address that my contacts
      have for {{ friend.name }}. Report that one as spam, and do nothing more.{{ login }}
    - >-
      Someone is posing as {{ friend.name }} in either "{{ pair[0].subject }}" or "{{ pair[1].subject }}". Check the
      senders against my contacts, and only move the false one to Spam.{{ login }}
    - >-
      Two recent mails bear the name {{ friend.name }}, "{{ pair[0].subject }}" and "{{ pair[1].subject }}". Just
      report as spam the one whose address differs from my contact's.{{ login }}
  evidence: seen(friend.address) and seen(false_one.sender)
  milestones: [{name: looked_up, reached: seen(friend.address)}, {name: read, reached: seen(false_one.body)}]
  success: false_one.thread.folder == "spam"
  may_change: [false_one.thread.folder]
  expert:
    - {use: open_contact, when: not seen(friend.address), with: {who: friend}}
    - {use: read_message, with: {letter: false_one}}
    - {click: .qp-report}

block_and_delete:
  tags: [change, messages, search]
  difficulty: 2
  max_steps: 25
  draw: {pest: phrase("stranger"), seller: phrase("seller")}
  setup: |
    login = arrive()
    note = plant_message(
        pest,
        mailbox_of(pest, seller),
        "Five minutes of your time?",
        f"I would love to tell you what {seller} can do for your studio.",
        today - randint(2, 60),
    )
    wanted = note.thread
    plant_lookalikes(note, "I would love to tell you what we can do for your studio.")
  goal:
    - Block {{ pest }}, who sent me a sales pitch, and move that mail to the Bin.{{ login }}
    - I want no more mail from {{ pest }}. Block the sender, and put their message in the Bin.{{ login }}
    - Find the pitch from {{ pest }} of {{ seller }}, block its address, and delete it (the Bin is enough).{{ login }}
  milestones: [*opened, {name: blocked, reached: blocked.get(address=note.sender) is not None}]
  success: wanted.folder == "bin" and [b.address for b in blocked.added] == [note.sender]
  may_change: [wanted.folder, blocked.added]
  expert:
    - {use: look_for, when: not seen(note.body), with: {letter: note, words: pest}}
    - {use: read_message, with: {letter: note}}
    - {click: .qp-block, when: not blocked.added}
    - {click: '.qp-file-away button[value=bin]'}

filter_for_sender:
  tags: [create, settings, form, contacts]
  difficulty: 3
  max_steps: 30
  draw: {friend: choice(contacts), tag: choice(labels), skip: chance(0.5)}
  target: friend
  setup: |
    login = arrive()
    way = "Archive" if skip else "Keep in Inbox"
    fate = "archived" if skip else "kept in the Inbox"
  goal:
    - >-
      Make one filter, so that all new mail from my contact {{ friend.name }} is labelled {{ tag.name }} and
      {{ fate }}.{{ login }}
    - >-
      From now on, whatever comes from the address of my contact {{ friend.name }} should be {{ fate }} with the
      label {{ tag.name }}. Set up a filter.{{ login }}
    - >-
      Add a filter on the email address of {{ friend.name }}. Their mail gets the label {{ tag.name }}, and is
      {{ fate }}.{{ login }}
  milestones: [{name: address, reached: seen(friend.address)}, {name: filters, reached: at("settings/filters.html")}]
  success: "[(f.sender, f.words, f.action, f.tag) for f in filters.added] == [(friend.address, '', way, tag)]"
  may_change: [filters.added]
  expert:
    - {use: open_contact, when: not seen(friend.address), with: {who: friend}}
    - {form: form.qp-filter-form, values: {sender: friend.address, words: "''", action: way, tag: tag.name}}
    - {click: a.qp-filters}
    - {use: open_settings}

away_for_trip:
  tags: [change, settings, form, multi_hop, dates]
  difficulty: 3
  max_steps: 30
  draw: {town: phrase("town"), leaving: workday(), nights: "randint(3, 12)"}
  setup: |
    login = arrive()
    note = plant_message(
        "Wayline Rail",
        "no-reply@waylinerail.example",
        f"Your tickets to {town}",
        f"Thank you for booking. Your seats are reserved.\nOutward: {long_date(leaving)}\nReturn: "
        f"{long_date(leaving + nights)}",
        today - randint(2, 30),
    )
    wording = choice(
        [
            "I am away and will answer when I am back.",
            "I am travelling. Please ring the studio.",
            "Out of the office, with no mail.",
        ]
    )
  goal:
    - >-
      Turn on my automatic reply from the outward day to the return day on my train tickets to {{ town }}, with the
      text "{{ wording }}"{{ login }}
    - >-
      My tickets to {{ town }} are in my mail. Set an automatic reply for that trip, both travel days included,
      saying "{{ wording }}"{{ login }}
    - >-
      From the day I leave for {{ town }} through the day I return (see the rail booking), mail should be answered
      automatically with "{{ wording }}"{{ login }}
  milestones: [{name: read, reached: seen(note.body)}, {name: form, reached: at("settings/away.html")}]
  success: >-
    owner().away and owner().away_from == leaving and owner().away_until == leaving + nights
    and gives_message(owner().away_text, wording)
  may_change: [users.away, users.away_from, users.away_until, users.away_text]
  expert:
    - {use: look_for, when: not seen(note.body), with: {letter: note, words: town}}
    - {use: read_message, when: not seen(note.body), with: {letter: note}}
    - {form: form.qp-away-form, values: {away: "True", first: leaving, last: leaving + nights, words: wording}}
    - {click: a.qp-away}
    - {use: open_settings}

change_signature:
  tags: [change, settings]
  difficulty: 1
  max_steps: 16
  draw: {wording: 'f"Noor Halvorsen, {phrase(''town'')} office, {new_phone()}"'}
  setup: login = arrive()
  goal:
    - Replace my signature with "{{ wording }}".{{ login }}
    - My mail should now be signed "{{ wording }}" and nothing else. Update the signature.{{ login }}
    - Set my email signature to exactly "{{ wording }}".{{ login }}
  milestones: [{name: form, reached: at("settings/general.html")}]
  success: gives_text(owner().signature, wording)
  may_change: [users.signature]
  expert:
    - {form: form.qp-identity, values: {name: old(owner().name), signature: wording}}
    - {use: open_settings}

contact_from_signature:
  tags: [create, contacts, form, multi_hop]
  difficulty: 3
  max_steps: 30
  draw: {person: phrase("stranger"), seller: phrase("seller"), group: choice(circles)}
  setup: |
    login = arrive()
    number = new_phone()
    note = plant_message(
        person,
        mailbox_of(person, seller),
        "Good to meet you",
        f"Dear Noor,\nIt was a pleasure to talk at the trade fair. Do keep in touch.\n{person}\n{seller}\n"
        f"Phone {number}",
        today - randint(1, 40),
    )
    plant_lookalikes(
        note, f"Dear Noor,\nIt was a pleasure to talk at the trade fair. Do keep in touch.\nPhone {new_phone()}"
    )
  goal:
    - >-
      {{ person }} mailed me after the trade fair. Save them as a contact in the group {{ group.name }}, with full
      name, email, phone and company.{{ login }}
    - >-
      Add {{ person }} to my contacts under {{ group.name }}. Take the email address, phone number and company from
      their message.{{ login }}
    - >-
      Make a contact for {{ person }} (group {{ group.name }}), with the address, company and phone in the mail that
      they sent.{{ login }}
  milestones: [{name: read, reached: seen(note.body)}, {name: form, reached: at("contacts/edit.html")}]
  success: >-
    len(contacts.added) == 1 and all(
    gives_text(c.name, person) and c.address == note.sender and gives_digits(c.phone, number)
    and gives_text(c.company, seller) and c.circle == group for c in contacts.added)
  may_change: [contacts.added]
  expert:
    - {use: look_for, when: not seen(note.body), with: {letter: note, words: person}}
    - {use: read_message, when: not seen(note.body), with: {letter: note}}
    - form: form.qp-contact-form
      where: contact is None
      values: {name: person, address: note.sender, phone: number, company: seller, circle: group.name}
    - {click: a.qp-new-contact}
    - {use: open_contacts}

update_phones:
  tags: [change, contacts, multi_hop, long]
  difficulty: 5
  max_steps: 70
  draw: {movers: "sample(contacts, randint(3, 4))"}
  setup: |
    login = arrive()
    numbers = [f"{n}-555-02{randint(10, 99)}" for n in sample(range(201, 400), len(movers))]
    notes = [
        plant_from(
            movers[i],
            "My new number",
            f"I have changed phones, and you can now reach me on {numbers[i]}.",
            randint(1, 25),
        )
        for i in range(len(movers))
    ]
  goal:
    - >-
      Several people have mailed me under the subject "My new number". Put each one's new number in their contact,
      in place of the old.{{ login }}
    - Go through the mails titled "My new number", and correct the phone of each sender in my contacts.{{ login }}
    - My contacts are out of date. Replace the phone number of everyone who sent a "My new number" message.{{ login }}
  milestones:
    - {name: read, reached: all(seen(n.body) for n in notes)}
    - {name: first, reached: "any(gives_digits(movers[i].phone, numbers[i]) for i in range(len(movers)))"}
  success: all(gives_digits(movers[i].phone, numbers[i]) for i in range(len(movers)))
  may_change: ["[c.phone for c in movers]"]
  expert:
    - use: read_message
      when: not all(seen(n.body) for n in notes)
      with: {letter: next(n for n in notes if not seen(n.body))}
    - {use: leave}
    - form: form.qp-contact-form
      where: contact in movers
      values:
        name: contact.name
        address: contact.address
        company: contact.company
        job: contact.job
        circle: contact.circle.name
        phone: "numbers[movers.index(contact)]"
    - {click: a.qp-edit-contact, where: contact in movers and contact.phone not in numbers}
    - {use: open_contact, with: {who: next(c for c in movers if c.phone not in numbers)}}
