- {page: layout.html, click: button.hide-appeal, do: appeal = False}

- page: markup/section.html
  click: button.sort-table
  do: |
    descending = sorted_table == s and sorted_column == column and not descending
    sorted_table = s
    sorted_column = column

- page: account/preferences.html
  submit: "#preferences"
  do: |
    user.signature = form.signature.strip()
    user.about = form.about.strip()
    user.digest = form.digest
    user.minor_by_default = form.minor
    flash("Your preferences have been saved.")

- page: article/frame.html
  click: button.toggle-watch
  cases:
    - {when: "watches.get(user=user, article=article) is None", do: "watches.insert(user=user, article=article)"}
    - do: watches.delete(watches.get(user=user, article=article))
- page: account/watchlist.html
  submit: "#watchform"
  form: {dropped: "list[articles]"}
  do: |
    for entry in form.dropped:
        watches.delete(watches.get(user=user, article=entry))
    flash(counted(len(form.dropped), "title") + " removed from your watchlist.")

- {page: article/diff.html, click: button.toggle-thanks, do: thanking = not thanking}
- page: article/diff.html
  click: button.send-thanks
  risk: irreversible
  do: "thanks.insert(user=user, revision=revision)"

- {page: markup/discussion.html, click: button.open-reply, do: replying = t}
- page: markup/discussion.html
  submit: form.talk-reply
  checks: [&not_blank {require: unsigned(form.words) != "", message: The message is empty.}]
  do: remarks.insert(topic=t, author=user, body=unsigned(form.words), day=today)
- page: markup/discussion.html
  submit: form.talk-topic
  checks: [*not_blank, {require: form.subject.strip() != "", message: The subject is empty.}]
  do: |
    made = topics.insert(article=about_page, member=about_member, heading=form.subject.strip())
    remarks.insert(topic=made, author=user, body=unsigned(form.words), day=today)
