- page: requests/create.html
  submit: form.new-request
  form: {source: branches | None, reviewer: users | None}
  checks:
    - {field: title, require: form.title.strip() != "", message: Title can't be blank.}
    - field: source
      require: requests.get(source=form.source, state="open") is None
      message: Another open merge request already exists for this source branch.
  do: |
    made = requests.insert(
        project=project, title=form.title.strip(), body=form.body.strip(), author=user, reviewer=form.reviewer,
        source=form.source, draft=form.draft, pipeline="pending", created=today)
  goto: "/merge_request/{{ made.id }}"

- {page: requests/request.html, click: button.toggle-draft, do: request.draft = not request.draft}
- page: requests/request.html
  click: button.toggle-request
  do: request.state = "closed" if request.state == "open" else "open"
- {page: requests/overview.html, click: button.toggle-thread, do: t.resolved = not t.resolved}
- page: requests/overview.html
  click: button.toggle-approval
  cases:
    - {when: user in given, do: "approvals.delete(approvals.get(request=request, user=user))"}
    - do: approvals.insert(request=request, user=user)
- page: requests/overview.html
  submit: form.new-thread
  checks:
    - {field: words, require: form.words.strip() != "", message: Comment can't be blank.}
  do: threads.insert(request=request, author=user, body=form.words.strip(), posted=today)
- page: requests/overview.html
  submit: form.merge-request
  risk: irreversible
  do: |
    request.state = "merged"
    request.squashed = form.squash
    request.source.merged = True
    request.source.deleted = form.tidy
    if request.fixes is not None:
        request.fixes.is_open = False

- page: requests/job.html
  click: button.retry-job
  cases:
    - when: job.flaky
      do: |
        job.failure = ""
        r.pipeline = "passed"
    - do: flash("The job ran again, and the same test failed.")

- page: code/branches.html
  click: button.delete-branch
  risk: irreversible
  do: |
    b.deleted = True
    flash(f"Branch {b.name} was deleted.")
