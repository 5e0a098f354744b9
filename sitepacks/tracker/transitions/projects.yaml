- page: project/create.html
  submit: form.new-project
  form: {group: groups | None}
  checks:
    - field: slug
      require: matches("[a-z][a-z0-9-]*", form.slug.strip().lower())
      message: Name can hold only letters, digits and hyphens.
    - field: slug
      require: projects.get(slug=form.slug.strip().lower()) is None
      message: Name has already been taken.
    - field: code
      require: 'matches("[A-Z]{2,4}", form.code.strip().upper())'
      message: Prefix must be two to four letters.
    - field: code
      require: projects.get(code=form.code.strip().upper()) is None
      message: Prefix has already been taken.
  do: |
    made = projects.insert(
        group=form.group, slug=form.slug.strip().lower(), code=form.code.strip().upper(), about=form.about.strip(),
        language="No code yet", created=today)
    enrol(user, made, "Owner")
    flash(f"Project {made.slug} was created.")
  goto: "/p/{{ made.slug }}"

- page: project/overview.html
  click: button.toggle-star
  cases:
    - {when: user is None, goto: "/login?next={{ url }}"}
    - when: stars.get(user=user, project=project) is None
      do: |
        stars.insert(user=user, project=project)
        project.star_count += 1
    - do: |
        stars.delete(stars.get(user=user, project=project))
        project.star_count -= 1

- page: project/members.html
  submit: form.invite-member
  checks:
    - {field: username, require: named(form.username) is not None, message: No account has that username.}
    - {field: username, require: "level(named(form.username), project) == 0", message: That person is already a member.}
    - {field: expires, require: form.expires is None or form.expires > today, message: Access must expire after today.}
  do: |
    seat = enrol(named(form.username), project, form.role)
    seat.expires = form.expires
    flash(f"{seat.user.name} was added as {form.role}.")
- page: project/members.html
  change: select.member-role
  do: |
    m.role = roles.get(name=value)
    flash(f"{m.user.name} is now {value}.")
- {page: project/members.html, click: button.ask-removal, do: removing = m}
- {page: project/members.html, click: button.cancel-removal, do: removing = None}
- page: project/members.html
  click: button.confirm-removal
  risk: irreversible
  do: |
    flash(f"{removing.user.name} was removed.")
    members.delete(removing)
    removing = None

- page: project/labels.html
  submit: form.new-label
  checks:
    - {field: name, require: form.name.strip() != "", message: Name can't be blank.}
    - field: name
      require: labels.get(project=project, name=form.name.strip().lower()) is None
      message: Name has already been taken.
  do: labels.insert(project=project, name=form.name.strip().lower(), colour=form.colour, about=form.about.strip())

- page: project/milestones.html
  submit: form.new-milestone
  checks:
    - {field: title, require: form.title.strip() != "", message: Title can't be blank.}
    - field: title
      require: releases.get(project=project, title=form.title.strip()) is None
      message: Title has already been taken.
    - {field: due, require: form.due >= today, message: Due date cannot be in the past.}
  do: releases.insert(project=project, title=form.title.strip(), due=form.due)
- {page: project/milestone.html, click: button.toggle-milestone, do: release.is_open = not release.is_open}

- page: project/settings.html
  submit: form.project-settings
  do: |
    project.about = form.about.strip()
    project.approvals_needed = form.needed
    flash("Settings were saved.")
- page: project/settings.html
  submit: form.archive-project
  risk: irreversible
  checks:
    - {field: slug, require: form.slug.strip().lower() == project.slug, message: That is not this project's name.}
  do: project.archived = True
  goto: "/p/{{ project.slug }}"
