# Each of these acts until all that it is given has been on screen.
read_files:
  takes: {to_read: "list[files]"}
  rules:
    - {click: a.file-link, where: f in to_read and not seen(f.body)}
    - use: open_section
      when: not all(seen(f.body) for f in to_read)
      with: {place: "to_read[0].project", area: '""'}

list_all_issues:
  takes: {into: projects}
  rules:
    - form: form.issue-filters
      where: project == into
      values: {q: '""', state: '"All"', label: '"Any label"', assignee: '"Any assignee"', milestone: '"Any milestone"'}
    - {use: open_section, with: {place: into, area: '"Issues"'}}

read_issues:
  takes: {to_read: "list[issues]"}
  rules:
    - {click: a.issue-link, where: i in to_read and not seen(i.spent)}
    - {use: list_all_issues, when: not all(seen(i.spent) for i in to_read), with: {into: "to_read[0].project"}}

read_requests:
  takes: {to_read: "list[requests]"}
  rules:
    - {click: a.request-link, where: r in to_read and not seen(r.body)}
    - use: list_requests
      when: not all(seen(r.body) for r in to_read)
      with: {change: next(r for r in to_read if not seen(r.body))}

list_requests:
  takes: {change: requests}
  rules:
    - {click: a.state-tab, where: project == change.project and word == change.state and state != word}
    - {use: open_section, with: {place: change.project, area: '"Merge requests"'}}

read_profiles:
  takes: {to_read: "list[users]", into: projects}
  rules:
    - {click: a.person-link, where: who in to_read and not seen(who.office)}
    - {use: open_section, when: not all(seen(u.office) for u in to_read), with: {place: into, area: '"Members"'}}

close_all:
  takes: {batch: "list[issues]"}
  rules:
    - form: form.bulk-update
      where: project == batch[0].project and bulk
      values:
        picked: "[str(i.id) for i in batch]"
        holder: '"Keep assignee"'
        release: '"Keep milestone"'
        tag: '"Add no label"'
        verdict: '"Closed"'
    - {click: button.toggle-bulk, where: "project == batch[0].project"}
    - {use: open_section, with: {place: "batch[0].project", area: '"Issues"'}}
