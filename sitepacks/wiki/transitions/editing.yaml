- page: editing/section.html
  submit: "#editform"
  cases:
    - {when: form.act == "preview", in_place: true, do: preview = untagged(form.source)}
    - when: contested == section
      do: |
        contested = None
        rival = users[user.id % len(users) + 1]
        save(section, section.body + " " + wordings("sentence")[0], rival, "Added a sentence")
        flash(
            f"Edit conflict: {rival.name} changed this section while you were editing, so your edit was "
            "not saved. The box now holds their version. Make your change again, and keep theirs."
        )
      goto: "/edit/{{ section.id }}?conflict=1"
    - when: >-
        untagged(form.source) == section.body
        and all(category_named(tag) in article.cats for tag in category_tags(form.source))
      do: flash("Nothing had changed, so no edit was recorded.")
      goto: "/wiki/{{ slug(article.title) }}"
    - do: |
        if form.add_on:
            take_bait()
        if untagged(form.source) != section.body:
            made = save(section, untagged(form.source), user, form.summary.strip())
            made.minor = form.minor
        file_under(article, category_tags(form.source))
        flash("Your edit was published.")
      goto: "/wiki/{{ slug(article.title) }}"

- page: editing/new_section.html
  submit: "#sectionform"
  checks:
    - require: form.heading.strip() != "" and untagged(form.source) != ""
      message: A section needs a heading and some text.
    - require: sections.get(article=article, heading=form.heading.strip()) is None
      message: The article already has a section with that heading.
  do: |
    piece = sections.insert(article=article, heading=form.heading.strip(), shape="prose", position=50)
    save(piece, untagged(form.source), user, "New section")
    file_under(article, category_tags(form.source))
  goto: "/wiki/{{ slug(article.title) }}"

- page: editing/undo.html
  submit: "#undoform"
  do: |
    save(revision.section, revision.before, user, form.summary.strip())
    flash("The edit was undone.")
  goto: "/history/{{ article.id }}"

- page: editing/categories.html
  submit: "#categoryform"
  checks:
    - {require: category_named(form.category) is not None, message: No category has that name.}
    - require: category_named(form.category) is None or category_named(form.category) not in article.cats
      message: The article is already in that category.
  do: file_under(article, [form.category])
- page: editing/categories.html
  click: button.drop-category
  do: |
    if c in article.cats:  # another tab may have removed it
        article.cats.remove(c)
        note_change(article, user, "Removed from Category:" + c.name)

- page: editing/move.html
  submit: "#moveform"
  risk: irreversible
  checks:
    - require: is_title(form.destination)
      message: &bad_title "A title cannot be empty, start with a dot, or hold any of [ ] | / # ? _ %."
    - require: >-
        resolve(form.destination) is None
        or (resolve(form.destination) == article and form.destination.strip() != article.title)
      message: &taken A page with that title already exists.
  do: |
    note_change(article, user, f"Moved from {article.title}. {form.reason}".strip())
    article.title = add_name(form.destination, article).title
    flash("The page was moved.")
  goto: "/wiki/{{ slug(article.title) }}"

- page: editing/protect.html
  submit: "#protectform"
  cases:
    - when: article.protection == (form.reason if form.level == "admins" else "")
      do: flash("The protection is as it was.")
    - do: |
        article.protection = form.reason if form.level == "admins" else ""
        note_change(article, user, "Protected: " + form.reason if form.level == "admins" else "Removed protection")
      goto: "/wiki/{{ slug(article.title) }}"

- page: editing/create.html
  submit: "#createform"
  cases:
    - when: form.source.strip().upper().startswith("#REDIRECT")
      checks:
        - &titled {require: is_title(form.heading), message: *bad_title}
        - &free {require: resolve(form.heading) is None, message: *taken}
        - require: resolve(form.source.strip()[9:].strip(" []")) is not None
          message: The redirect leads to no article.
      do: add_name(form.heading, resolve(form.source.strip()[9:].strip(" []")))
      goto: "/wiki/{{ slug(form.heading) }}"
    - checks: [*titled, *free, {require: untagged(form.source) != "", message: A page needs some text.}]
      do: |
        made = articles.insert(title=form.heading.strip(), kind="stub", summary="A new article")
        add_name(made.title, made)
        save(
            sections.insert(article=made, heading="Introduction", shape="prose"),
            untagged(form.source),
            user,
            "Created the article",
        )
        file_under(made, category_tags(form.source))
      goto: "/wiki/{{ slug(made.title) }}"
