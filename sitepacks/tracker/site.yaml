# The files in data/, but for help.csv, are written by tools/pack_data.
format: 2
version: 2
variety: true
description: A company's code forge, with issues, boards, merge requests, members and roles.
hosts: [keelson.example]
today: 2026-03-02
start: /
not_found: missing.html
use: [paging, sign_in, hazards, plurals, typed_text]

tables:
  users:
    file: data/users.csv
    columns:
      username: text
      name: text
      email: text
      password: text
      job: text
      office: text
      joined: date
      status: text = ""
      busy: bool = False
      notify: text = "Participate"
    unique: [username]
    search: [name, username]
  roles:  # each may do all that those before it may
    columns: {name: text, may: text}
    rows:
      - {name: Guest, may: Open issues and comment}
      - {name: Reporter, may: "Edit, assign and close issues, and move cards on the board"}
      - {name: Developer, may: "Open and approve merge requests, resolve threads, retry jobs and delete branches"}
      - {name: Maintainer, may: "Merge, lock issues, and manage members, labels, milestones and settings"}
      - {name: Owner, may: Archive the project}
  groups: {file: data/groups.csv, columns: {name: text, about: text}}
  projects:
    file: data/projects.csv
    columns:
      group: groups
      slug: text
      code: text
      about: text
      language: text
      parts: list[text]
      created: date
      star_count: int
      issue_count: int
      approvals_needed: int = 1
      archived: bool = False
    unique: [[slug], [code]]
    search: [slug, about]
  members:
    file: data/members.csv
    columns: {project: projects, user: users, role: roles, expires: date | None}
    unique: [project, user]
  labels:
    file: data/labels.csv
    columns: {project: projects, name: text, colour: text, about: text}
    unique: [project, name]
  releases:  # the site calls them milestones
    file: data/releases.csv
    columns: {project: projects, title: text, due: date, is_open: bool = True}
    unique: [project, title]
  issues:
    file: data/issues.parquet
    columns:
      project: projects
      key: text
      title: text
      body: text
      author: users
      assignee: users | None
      tags: set[labels]
      release: releases | None
      due: date | None
      weight: int
      spent: int  # hours
      stage: text = "Backlog"
      is_open: bool = True
      locked: bool = False
      blocker: issues | None
      created: date
    unique: [key]
    search: [title, body]
  notes:
    file: data/notes.parquet
    columns: {issue: issues, author: users, body: text, posted: date}
  events:
    columns: {issue: issues, actor: users, what: text}
  branches:
    file: data/branches.csv
    columns: {project: projects, name: text, author: users, updated: date, merged: bool, deleted: bool}
  requests:
    file: data/requests.parquet
    columns:
      project: projects
      title: text
      body: text
      author: users
      reviewer: users | None
      source: branches
      fixes: issues | None
      state: text = "open"
      draft: bool
      conflicts: bool
      pipeline: text = "passed"
      squashed: bool = False
      created: date
    search: [title]
  approvals:
    file: data/approvals.csv
    columns: {request: requests, user: users}
    unique: [request, user]
  threads:
    file: data/threads.csv
    columns: {request: requests, author: users, body: text, posted: date, resolved: bool}
  edits:
    file: data/edits.parquet
    columns: {request: requests, path: text, insertions: int, deletions: int}
  jobs:
    file: data/jobs.parquet
    columns: {request: requests, name: text, seconds: int, failure: text, flaky: bool = False}
  commits:
    file: data/commits.parquet
    columns: {project: projects, sha: text, author: users, message: text, day: date}
  files: {file: data/files.parquet, columns: {project: projects, path: text, body: text}}
  stars:
    columns: {user: users, project: projects}
    unique: [user, project]
  todos:
    columns: {user: users, issue: issues, sender: users, done: bool}
  tokens:
    undone: row.revoked
    columns: {user: users, name: text, scopes: "set[text]", expires: date, used: date | None, revoked: bool}
  guides: {file: data/help.csv, columns: {slug: text, title: text, paragraphs: "list[text]"}}

  # Things for tasks to have the policy write. No page reads it.
  phrases: {file: data/phrases.csv, columns: {kind: text, words: text}}
scratch: [events]

session:
  expired: bool
  elevated: bool  # has given the password again, as access tokens ask
  broadcast: bool

page:
  editing: text
  bulk: bool
  moving: issues | None
  removing: members | None

routes:
  /: home.html
  /explore: {page: explore.html, query: {group: groups | None, sort: text = "name"}}
  /search:
    page: search.html
    query: {q: text, scope: text = "issues", page: int = 1}
    cases:
      - when: issues.get(key=q.strip().upper()) is not None
        goto: "/issue/{{ q.strip().upper() }}"
  /help: help.html
  /help/{guide:guides.slug}: guide.html
  /login: {page: account/login.html, query: {next: text}, cases: [{when: user is not None, goto: /}]}
  /logout:
    do: |
      user = None
      elevated = False
      expired = False
    goto: /
  /people/{person:users.username}: account/profile.html
  /my/issues:
    page: account/assigned.html
    cases: [&sign_in {when: user is None, goto: "/login?next={{ url }}"}]
  /my/reviews: {page: account/reviews.html, cases: [*sign_in]}
  /my/todos: {page: account/todos.html, cases: [*sign_in]}
  /my/settings: {page: account/settings.html, cases: [*sign_in]}
  /my/tokens: {page: account/tokens.html, cases: [*sign_in]}
  /projects/new: {page: project/create.html, cases: [*sign_in]}

  /p/{project:projects.slug}: project/overview.html
  /p/{project:projects.slug}/members: project/members.html
  /p/{project:projects.slug}/labels: project/labels.html
  /p/{project:projects.slug}/milestones: project/milestones.html
  /p/{project:projects.slug}/settings: {page: project/settings.html, cases: [*sign_in]}
  /milestone/{release}: project/milestone.html

  /p/{project:projects.slug}/issues:
    page: issues/list.html
    query:
      state: text = "open"
      q: text
      label: labels | None
      assignee: users | None
      milestone: releases | None
      sort: text = "newest"
      page: int = 1
  /p/{project:projects.slug}/issues/new: {page: issues/create.html, cases: [*sign_in]}
  /p/{project:projects.slug}/board: {page: issues/board.html, query: {assignee: users | None}}
  /issue/{issue:issues.key}: issues/issue.html

  /p/{project:projects.slug}/merge_requests: {page: requests/list.html, query: {state: text = "open"}}
  /p/{project:projects.slug}/merge_requests/new: {page: requests/create.html, cases: [*sign_in]}
  /merge_request/{request}: {page: requests/request.html, query: {tab: text = "overview"}}
  /job/{job}: requests/job.html

  /p/{project:projects.slug}/branches: code/branches.html
  /p/{project:projects.slug}/commits: {page: code/commits.html, query: {author: users | None, page: int = 1}}
  /file/{file}: code/file.html

states:
  signed_in: {at: /, do: "user = members[1].user"}

setup: |
  broadcast = chance(0.3)

invariants:
  an_issue_uses_its_own_project: >-
    all(all(t.project == i.project for t in i.tags) and (i.release is None or i.release.project == i.project)
    for i in issues.changed + issues.added)
  a_project_keeps_its_owner: all(len(team(m.project, 5)) > 0 for m in members.removed + members.changed)
  only_clean_requests_are_merged: all(r.state != "merged" or not (r.conflicts or r.draft) for r in requests.changed)
  nobody_approves_their_own_work: all(a.user != a.request.author for a in approvals.added)
