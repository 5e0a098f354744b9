# Acts until `me` is signed in.
authenticate:
  takes: {me: users}
  rules:
    - {use: sign_in, with: {who: me}}
    - {click: a.nav-sign-in}
    - {goto: "https://keelson.example/login", when: user is None}

go_home:
  - {goto: "https://keelson.example/"}

# Acts until a link to it shows.
list_issue:
  takes: {sought: issues}
  rules:
    - {form: form.omnibox, values: {q: sought.title}}
    - {use: go_home}

open_issue:
  takes: {sought: issues}
  rules:
    - {click: a.issue-link, where: i == sought}
    - {use: list_issue}

# `detail` is the heading of a field beside the issue.
edit_issue:
  takes: {item: issues, detail: text}
  rules:
    - {click: button.edit-field, where: issue == item and part == detail and editing != detail}
    - {use: open_issue, with: {sought: item}}

assign_issue:
  takes: {ticket: issues, taker: users}
  rules:
    - {click: button.pick-assignee, where: issue == ticket and u == taker}
    - {use: edit_issue, with: {item: ticket, detail: "'Assignee'"}}

# `marks` are all the labels that it should have.
label_issue:
  takes: {ticket: issues, marks: "set[labels]"}
  rules:
    - {form: form.set-labels, where: issue == ticket, values: {tags: "[str(t.id) for t in marks]"}}
    - {use: edit_issue, with: {item: ticket, detail: "'Labels'"}}

comment_on_issue:
  takes: {ticket: issues, remark: text}
  rules:
    - {form: form.new-note, where: issue == ticket, values: {words: remark}}
    - {use: open_issue, with: {sought: ticket}}

# `area` is a link in the side bar, or "" for the overview.
open_section:
  takes: {place: projects, area: text}
  rules:
    - {click: a.project-section, where: project == place and section == area}
    - {click: a.project-link, where: p == place}
    - {click: a.nav-explore}
    - {use: go_home}

open_new_issue:
  takes: {into: projects}
  rules:
    - {click: a.new-issue-link, where: project == into}
    - {use: open_section, with: {place: into, area: "'Issues'"}}

# `taker_name` may be "Unassigned".
file_plain_issue:
  takes: {into: projects, subject: text, taker_name: text}
  rules:
    - form: form.new-issue
      where: project == into
      values: {title: subject, body: "''", holder: taker_name}
    - {use: open_new_issue}

# `rank` is the name of a role, and `until` is a date or "".
invite:
  takes: {into: projects, newcomer: users, rank: text, until: text}
  rules:
    - form: form.invite-member
      where: project == into
      values: {username: newcomer.username, role: rank, expires: until}
    - {click: button.open-invite, where: project == into}
    - {use: open_section, with: {place: into, area: "'Members'"}}

remove_member:
  takes: {into: projects, leaver: users}
  rules:
    - {click: button.confirm-removal, where: project == into and removing.user == leaver}
    - {click: button.ask-removal, where: project == into and m.user == leaver}
    - {use: open_section, with: {place: into, area: "'Members'"}}

create_label:
  takes: {into: projects, caption: text, hue: text}
  rules:
    - {form: form.new-label, where: project == into, values: {name: caption, about: "''", colour: hue}}
    - {use: open_section, with: {place: into, area: "'Labels'"}}

create_milestone:
  takes: {into: projects, caption: text, deadline: date}
  rules:
    - {form: form.new-milestone, where: project == into, values: {title: caption, due: deadline}}
    - {use: open_section, with: {place: into, area: "'Milestones'"}}

open_milestone:
  takes: {version: releases}
  rules:
    - {click: a.milestone-link, where: v == version}
    - {use: open_section, with: {place: version.project, area: "'Milestones'"}}

# Each filter is an id, or "".
filter_issues:
  takes: {into: projects, by_label: text, by_person: text, by_release: text}
  rules:
    - form: form.issue-filters
      where: project == into
      values:
        q: "''"
        state: "'Open'"
        label: by_label or "Any label"
        assignee: by_person or "Any assignee"
        milestone: by_release or "Any milestone"
    - {use: open_section, with: {place: into, area: "'Issues'"}}

move_card:
  takes: {ticket: issues, column: text}
  rules:
    - {click: button.move-card, where: i == ticket and to == column}
    - {click: button.card-menu, where: i == ticket}
    - {use: open_section, with: {place: ticket.project, area: "'Board'"}}

# `pane` is one of its tabs.
open_request:
  takes: {change: requests, pane: text}
  rules:
    - {click: a.request-tab, where: request == change and word == pane}
    - {click: a.request-link, where: r == change}
    - {click: a.search-scope, where: kind == "requests" and q == change.title}
    - {form: form.omnibox, values: {q: change.title}}
    - {use: go_home}

merge:
  takes: {landing: requests, tidied: bool, as_one: bool}
  rules:
    - {form: form.merge-request, where: request == landing, values: {tidy: tidied, squash: as_one}}
    - {use: open_request, with: {change: landing, pane: "'overview'"}}

open_job:
  takes: {run: jobs | None}
  rules:
    - {click: a.job-link, where: j == run}
    - {use: open_request, with: {change: run.request, pane: "'pipeline'"}}

open_person:
  takes: {colleague: users}
  rules:
    - {click: a.person-link, where: who == colleague}
    - {click: a.search-scope, where: kind == "people" and q == colleague.name}
    - {form: form.omnibox, values: {q: colleague.name}}
    - {use: go_home}

open_tokens:
  takes: {me: users}
  rules:
    - {form: form.elevate, values: {password: me.password}}
    - {click: a.nav-tokens}
    - {use: go_home}
