- page: issues/create.html
  submit: form.new-issue
  form: {holder: users | None, release: releases | None, tags: "list[labels]"}
  checks:
    - {field: title, require: form.title.strip() != "", message: Title can't be blank.}
  do: |
    if form.add_on:
        take_bait()
    made = file_issue(project, user, form.title.strip(), form.body.strip())
    made.assignee = form.holder
    made.release = form.release
    made.tags = set(form.tags)
    made.due = form.due
  goto: "/issue/{{ made.key }}"

- {page: issues/list.html, click: button.toggle-bulk, do: bulk = not bulk}
- page: issues/list.html
  submit: form.bulk-update
  form: {picked: "list[issues]", holder: users | None, release: releases | None, tag: labels | None}
  cases:
    - {when: len(form.picked) == 0, in_place: true, do: complain("Select at least one issue.")}
    - do: |
        for item in form.picked:
            if form.holder is not None:
                item.assignee = form.holder
            if form.release is not None:
                item.release = form.release
            if form.tag is not None:
                item.tags.add(form.tag)
            if form.verdict != "":
                item.is_open = form.verdict == "Open"
        flash(counted(len(form.picked), "issue") + " updated.")

- {page: issues/board.html, click: button.card-menu, do: moving = None if moving == i else i}
- page: issues/board.html
  click: button.move-card
  do: |
    i.stage = to
    moving = None
    log(i, "moved this to " + to)

- page: issues/issue.html
  click: button.toggle-issue
  do: |
    issue.is_open = not issue.is_open
    log(issue, "reopened this" if issue.is_open else "closed this")
- {page: issues/issue.html, click: button.toggle-lock, do: issue.locked = not issue.locked}
- page: issues/issue.html
  submit: form.new-note
  checks:
    - {field: words, require: form.words.strip() != "", message: Comment can't be blank.}
  do: notes.insert(issue=issue, author=user, body=form.words.strip(), posted=today)

- {page: issues/field.html, click: button.edit-field, do: editing = "" if editing == part else part}
- page: issues/sidebar.html
  click: button.pick-assignee
  do: |
    issue.assignee = u
    editing = ""
    log(issue, "assigned this to " + u.name)
- page: issues/sidebar.html
  click: button.unassign
  do: |
    issue.assignee = None
    editing = ""
- page: issues/sidebar.html
  click: button.pick-milestone
  do: |
    issue.release = v
    editing = ""
    log(issue, "changed the milestone to " + v.title)
- page: issues/sidebar.html
  click: button.unplan
  do: |
    issue.release = None
    editing = ""
- {page: issues/sidebar.html, submit: form.set-labels, form: {tags: "list[labels]"}, do: issue.tags = set(form.tags)}
- {page: issues/sidebar.html, submit: form.set-due, do: issue.due = form.due}
- {page: issues/sidebar.html, submit: form.set-weight, do: issue.weight = form.weight}
- page: issues/sidebar.html
  submit: form.log-time
  checks:
    - {field: hours, require: issue.spent + form.hours >= 0, message: Time to take away exceeds the total spent.}
  do: |
    issue.spent += form.hours
    log(issue, "logged " + counted(form.hours, "hour"))
