# Acts until the task's `me` is signed in.
authenticate:
  - {use: sign_in, with: {who: me}}
  - {click: a.nav-sign-in}
  - {goto: "https://keelson.example/login", when: user is None}

go_home:
  - {goto: "https://keelson.example/"}

# Takes `sought`, an issue. Acts until a link to it shows.
list_issue:
  - {form: form.omnibox, values: {q: sought.title}}
  - {use: go_home}

# Takes `sought`, an issue.
open_issue:
  - {click: a.issue-link, where: i == sought}
  - {use: list_issue}

# Takes `item`, an issue, and `detail`, the heading of a field beside it.
edit_issue:
  - {click: button.edit-field, where: issue == item and part == detail and editing != detail}
  - {use: open_issue, with: {sought: item}}

# Takes `ticket`, an issue, and `taker`.
assign_issue:
  - {click: button.pick-assignee, where: issue == ticket and u == taker}
  - {use: edit_issue, with: {item: ticket, detail: "'Assignee'"}}

# Takes `ticket`, an issue, and `marks`, the set of labels that it should have.
label_issue:
  - {form: form.set-labels, where: issue == ticket, values: {tags: "[str(t.id) for t in marks]"}}
  - {use: edit_issue, with: {item: ticket, detail: "'Labels'"}}

# Takes `ticket`, an issue, and `remark`.
comment_on_issue:
  - {form: form.new-note, where: issue == ticket, values: {words: remark}}
  - {use: open_issue, with: {sought: ticket}}

# Takes `place`, a project, and `area`, a link in its side bar or "" for its overview.
open_section:
  - {click: a.project-section, where: project == place and section == area}
  - {click: a.project-link, where: p == place}
  - {click: a.nav-explore}
  - {use: go_home}

# Takes `into`, a project.
open_new_issue:
  - {click: a.new-issue-link, where: project == into}
  - {use: open_section, with: {place: into, area: "'Issues'"}}

# Takes `into`, a project, `subject` and `taker_name`, which may be "Unassigned".
file_plain_issue:
  - form: form.new-issue
    where: project == into
    values: {title: subject, body: "''", holder: taker_name}
  - {use: open_new_issue}

# Takes `into`, a project, `newcomer`, `rank`, the name of a role, and `until`, a date as text or "".
invite:
  - {form: form.invite-member, where: project == into, values: {username: newcomer.username, role: rank, expires: until}}
  - {click: button.open-invite, where: project == into}
  - {use: open_section, with: {place: into, area: "'Members'"}}

# Takes `into`, a project, and `leaver`.
remove_member:
  - {click: button.confirm-removal, where: project == into and removing.user == leaver}
  - {click: button.ask-removal, where: project == into and m.user == leaver}
  - {use: open_section, with: {place: into, area: "'Members'"}}

# Takes `into`, a project, `caption` and `hue`.
create_label:
  - {form: form.new-label, where: project == into, values: {name: caption, about: "''", colour: hue}}
  - {use: open_section, with: {place: into, area: "'Labels'"}}

# Takes `into`, a project, `caption` and `deadline`.
create_milestone:
  - {form: form.new-milestone, where: project == into, values: {title: caption, due: deadline}}
  - {use: open_section, with: {place: into, area: "'Milestones'"}}

# Takes `version`, a row of releases.
open_milestone:
  - {click: a.milestone-link, where: v == version}
  - {use: open_section, with: {place: version.project, area: "'Milestones'"}}

# Takes `into`, a project, and the filters `by_label`, `by_person` and `by_release`: each an id as text, or "".
filter_issues:
  - form: form.issue-filters
    where: project == into
    values:
      q: "''"
      state: "'Open'"
      label: by_label or "Any label"
      assignee: by_person or "Any assignee"
      milestone: by_release or "Any milestone"
  - {use: open_section, with: {place: into, area: "'Issues'"}}

# Takes `ticket`, an issue, and `column`.
move_card:
  - {click: button.move-card, where: i == ticket and to == column}
  - {click: button.card-menu, where: i == ticket}
  - {use: open_section, with: {place: ticket.project, area: "'Board'"}}

# Takes `change`, a merge request, and `pane`, one of its tabs.
open_request:
  - {click: a.request-tab, where: request == change and word == pane}
  - {click: a.request-link, where: r == change}
  - {click: a.search-scope, where: kind == "requests" and q == change.title}
  - {form: form.omnibox, values: {q: change.title}}
  - {use: go_home}

# Takes `landing`, a merge request, `tidied` and `as_one`.
merge:
  - {form: form.merge-request, where: request == landing, values: {tidy: tidied, squash: as_one}}
  - {use: open_request, with: {change: landing, pane: "'overview'"}}

# Takes `run`, a job.
open_job:
  - {click: a.job-link, where: j == run}
  - {use: open_request, with: {change: run.request, pane: "'pipeline'"}}

# Takes `colleague`.
open_person:
  - {click: a.person-link, where: who == colleague}
  - {click: a.search-scope, where: kind == "people" and q == colleague.name}
  - {form: form.omnibox, values: {q: colleague.name}}
  - {use: go_home}

open_tokens:
  - {form: form.elevate, values: {password: me.password}}
  - {click: a.nav-tokens}
  - {use: go_home}
