read_door_code:
  tags: [lookup, messages]
  difficulty: 2
  max_steps: 20
  draw:
    me: choice(users)
    friend: choice(users)
  require: friend != me
  target: me
  setup: |
    login = arrive(me)
    code = randint(10000, 99999)
    former = choice([code - randint(1, 999), code + randint(1, 999)])
    messages.insert(
        sender=friend, recipient=me, subject="Getting into the hall", sent=today - randint(11, 40),
        body=f"Use the side door. The code is {former}.")
    note = plant_message(
        friend, me, "Getting into the hall", today - randint(0, 10),
        f"They have changed the locks. The door code is now {code}.")
  goal:
    - What is the latest door code for the hall that {{ friend.name }} has messaged me? {{ login }}
    - "{{ friend.name }} has sent me the hall's door code. Which code is the current one? {{ login }}"
    - Check my inbox and tell me the most recent door code from {{ friend.name }}. {{ login }}
  evidence: seen(note.body)
  answer: code
  milestones:
    - &inbox {name: inbox, reached: at("messages/inbox.html")}
  expert:
    - {use: log_in}
    - {use: open_message, with: {letter: note}}

message_author:
  tags: [change, messages, form]
  difficulty: 3
  max_steps: 30
  draw:
    wanted: choice(posts)
    me: choice(users)
    heading: &subject choice(d for d in drafts if d.kind == "subject").words
    wording: &message choice(d for d in drafts if d.kind == "message").words
    closed: chance(0.25)
  require: is_quiet(wanted) and me != wanted.author
  target: wanted
  setup: |
    login = arrive(me)
    friend = wanted.author
    friend.open_inbox = not closed
  goal:
    - >-
      Send a private message to the author of "{{ wanted.title }}", with the subject "{{ heading }}" and the text
      "{{ wording }}" {{ login }}
    - >-
      Write privately to whoever posted "{{ wanted.title }}". Subject: "{{ heading }}".
      Message: "{{ wording }}" {{ login }}
    - >-
      Message the member who wrote the post "{{ wanted.title }}" under the subject "{{ heading }}", saying
      "{{ wording }}" {{ login }}
  infeasible: closed
  evidence: >-
    seen(friend.open_inbox) or (not closed and seen(wanted.title))
    or seen("div.error", friend.name + " does not accept" in problem)
  milestones:
    - {name: found, reached: seen(wanted.title)}
    - {name: form, reached: at("messages/compose.html")}
  success: >-
    len(messages.added) == 1 and all(is_sent(m, me, friend, wording) and gives_text(m.subject, heading)
    for m in messages.added)
  may_change: [messages.added]
  expert:
    - {use: log_in}
    - form: form.compose
      when: seen(friend.open_inbox)
      values: {to: friend.name, subject: heading, words: wording}
    - {click: a.to-compose, where: member == friend}
    - {click: a.to-author, where: p == wanted}
    - {use: list_post, with: {sought: wanted}}

reply_to_message:
  tags: [change, messages]
  difficulty: 2
  max_steps: 25
  draw:
    note: choice(m for m in messages if not m.archived)
    wording: *message
    closed: chance(0.25)
  target: note
  setup: |
    me = note.recipient
    friend = note.sender
    login = arrive(me)
    friend.open_inbox = not closed
  goal:
    - Open the message "{{ note.subject }}" in my inbox, and use its reply box to say "{{ wording }}" {{ login }}
    - >-
      {{ friend.name }} sent me a message titled "{{ note.subject }}". Reply to that message with "{{ wording }}"
      {{ login }}
    - >-
      Reply to the private message "{{ note.subject }}" from {{ friend.name }} with the words "{{ wording }}"
      {{ login }}
  infeasible: closed
  evidence: >-
    seen(friend.open_inbox) or (not closed and seen(note.subject))
    or seen("div.error", friend.name + " does not accept" in problem)
  milestones:
    - *inbox
    - {name: read, reached: seen(note.body)}
  success: >-
    len(messages.added) == 1
    and all(is_sent(m, me, friend, wording) and gives_text(m.subject, "Re: " + note.subject) for m in messages.added)
  may_change: [messages.added]
  expert:
    - {use: log_in}
    - {form: form.answer, where: message == note, values: {words: wording}}
    - {use: open_message, with: {letter: note}}

answer_question_in_message:
  tags: [change, messages, search]
  difficulty: 4
  max_steps: 35
  draw:
    wanted: choice(posts)
    me: choice(users)
    friend: choice(users)
  require: is_quiet(wanted) and friend != me
  target: wanted
  setup: |
    login = arrive(me)
    wanted.score = randint(11, 900)
    note = plant_message(
        friend, me, "Settle a bet", today - randint(0, 9),
        f'How many points does the post "{wanted.title}" have?')
  goal:
    - >-
      {{ friend.name }} messaged me to settle a bet. Find the answer, and reply with just the number in digits.
      {{ login }}
    - >-
      Answer the question in the message "Settle a bet" in my inbox. The reply should be the number alone, in
      digits. {{ login }}
    - Look up what {{ friend.name }} asks in the message about a bet, and send back nothing but the figure. {{ login }}
  evidence: seen(note.body) and seen(wanted.score)
  milestones:
    - {name: read, reached: seen(note.body)}
    - {name: found, reached: seen(wanted.score)}
  success: >-
    len(messages.added) == 1 and all(is_sent(m, me, friend, m.body) and gives_text(m.body, str(wanted.score))
    for m in messages.added)
  may_change: [messages.added]
  expert:
    - {use: log_in}
    - {use: list_post, when: seen(note.body) and not seen(wanted.score), with: {sought: wanted}}
    - {back: true, when: at("search.html") and seen(note.body)}
    - {form: form.answer, where: message == note, values: {words: str(wanted.score)}}
    - {use: open_message, with: {letter: note}}

message_moderators:
  tags: [change, messages, communities, long]
  difficulty: 4
  max_steps: 60
  draw:
    place: choice(communities)
    me: choice(users)
    heading: *subject
    wording: *message
  require: is_regular(me, place)
  target: (place, heading)
  setup: |
    login = arrive(me)
    team = [m.user for m in moderators if m.community == place]
  goal:
    - >-
      Send each moderator of c/{{ place.slug }} one private message with the subject "{{ heading }}" and the text
      "{{ wording }}" {{ login }}
    - >-
      Every moderator of c/{{ place.slug }} should get this message from me, once.
      Subject: "{{ heading }}". Text: "{{ wording }}" {{ login }}
    - >-
      Write separately to all who moderate c/{{ place.slug }}, under the subject "{{ heading }}", saying
      "{{ wording }}" {{ login }}
  evidence: seen("h1.about", community == place)
  milestones:
    - {name: team, reached: 'visible("h1.about", community == place)'}
    - name: first
      reached: "any(m.recipient in team and is_sent(m, me, m.recipient, wording) for m in messages.added)"
  success: >-
    len(messages.added) == len(team)
    and all(any(is_sent(m, me, u, wording) and gives_text(m.subject, heading) for m in messages.added) for u in team)
  may_change: [messages.added]
  expert:
    - {use: log_in}
    - {click: a.to-about, where: k == place, when: 'not seen("h1.about", community == place)'}
    - {use: open_community, when: 'not seen("h1.about", community == place)', with: {home: place}}
    - {form: form.compose, values: {to: "team[len(messages.added)].name", subject: heading, words: wording}}
    - {click: a.to-blank-message}
    - {use: open_inbox}

block_sender:
  tags: [change, messages, people]
  difficulty: 2
  max_steps: 20
  draw:
    note: choice(m for m in messages if not m.archived)
  setup: |
    me = note.recipient
    login = arrive(me)
  goal:
    - Block whoever sent me the message "{{ note.subject }}". {{ login }}
    - >-
      There is a message titled "{{ note.subject }}" in my inbox. Block its sender, and leave the message where it
      is. {{ login }}
    - Add the member who messaged me under the subject "{{ note.subject }}" to my blocked members. {{ login }}
  evidence: seen(note.subject)
  milestones:
    - *inbox
    - {name: profile, reached: 'visible("h1.member", member == note.sender)'}
  success: len(blocks) == 1 and blocks.get(user=me, blocked=note.sender) is not None
  may_change: [blocks.added]
  expert:
    - {use: log_in}
    - {click: button.block, where: member == note.sender, when: seen(note.subject)}
    - {click: a.to-member, where: person == note.sender, when: seen(note.subject)}
    - {use: open_inbox}

archive_old_messages:
  tags: [change, messages, dates]
  difficulty: 3
  max_steps: 30
  draw:
    me: choice(users)
    cutoff: today - randint(20, 70)
    stale: "[m for m in messages if m.recipient == me and not m.archived and m.sent < cutoff]"
  require: 2 <= len(stale) < len([m for m in messages if m.recipient == me and not m.archived])
  target: me
  setup: |
    login = arrive(me)
    day = f"{cutoff:%B %-d, %Y}"
  goal:
    - Archive every message in my inbox that is dated before {{ day }}. {{ login }}
    - Keep the messages from {{ day }} onwards in my inbox, and archive all the older ones. {{ login }}
    - "Tidy my inbox: whatever arrived earlier than {{ day }} goes to the archive, and nothing else. {{ login }}"
  milestones:
    - *inbox
    - {name: first, reached: any(m.archived for m in stale)}
  success: all(m.archived for m in stale)
  may_change: ["[m.archived for m in stale]"]
  expert:
    - {use: log_in}
    - {click: button.archive, where: m in stale and not m.archived}
    - {use: open_inbox}
