- {page: layout.html, click: button.not-now, do: app_offer = False}
- page: layout.html
  click: button.log-out
  do: user = None
  goto: /

- page: community/join.html
  click: button.join
  cases:
    - &log_in {when: user is None, goto: "/login?next={{ url }}"}
    - when: has_joined(user, k)
      do: |
        subscriptions.delete(subscriptions.get(user=user, community=k))
        k.members -= 1
    - do: |
        subscriptions.insert(user=user, community=k)
        k.members += 1

- page: community/create.html
  submit: form.create
  risk: irreversible
  form: {topic: topics | None}
  cases:
    - *log_in
    - checks:
        - field: slug
          require: matches("[A-Za-z0-9]{3,24}", form.slug.strip())
          message: A name is 3 to 24 letters or digits, with nothing else.
        - field: slug
          require: communities.get(slug=form.slug.strip().lower()) is None
          message: The name {{ form.slug.strip().lower() }} is taken.
      do: |
        made = communities.insert(
            slug=form.slug.strip().lower(), about=form.about.strip(), topic=form.topic, founded=today,
            restricted=form.restricted)
        moderators.insert(community=made, user=user)
        flash("Your community is open, and you are its moderator.")
      goto: "/c/{{ made.slug }}"

- page: account/settings.html
  submit: form.profile
  do: |
    user.bio = form.bio.strip()
    user.town = form.town.strip()
    flash("Profile saved.")
- {page: account/settings.html, change: "#reply-alerts", do: user.reply_alerts = checked}
- {page: account/settings.html, change: "#mention-alerts", do: user.mention_alerts = checked}
- {page: account/settings.html, change: "#open-inbox", do: user.open_inbox = checked}
- {page: account/settings.html, change: "#digest", do: user.digest = value}

- page: [account/profile.html, account/settings.html]
  click: button.block
  cases:
    - *log_in
    - when: blocks.get(user=user, blocked=member) is None
      do: blocks.insert(user=user, blocked=member)
    - do: blocks.delete(blocks.get(user=user, blocked=member))

- {page: messages/inbox.html, click: button.archive, do: m.archived = not m.archived}

- page: messages/compose.html
  submit: form.compose
  risk: irreversible
  cases:
    - *log_in
    - checks:
        - {field: to, require: user_named(form.to) is not None, message: Nobody has that username.}
        - field: to
          require: user_named(form.to) is None or may_message(user, user_named(form.to))
          message: "{{ user_named(form.to).name }} does not accept messages from you."
        - &not_blank {field: words, require: form.words.strip() != "", message: Write something first.}
      do: |
        messages.insert(
            sender=user, recipient=user_named(form.to), subject=form.subject.strip(),
            body=form.words.strip(), sent=today)
        flash("Message sent.")
      goto: /inbox?folder=sent

- page: messages/message.html
  submit: form.answer
  risk: irreversible
  checks: [*not_blank]
  do: |
    subject = message.subject if message.subject.startswith("Re: ") else "Re: " + message.subject
    messages.insert(sender=user, recipient=person, subject=subject, body=form.words.strip(), sent=today)
    flash("Reply sent.")
  goto: /inbox?folder=sent
