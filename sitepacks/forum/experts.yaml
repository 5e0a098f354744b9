uncover:
  - {click: button.not-now}
  - {click: dialog button.keep}

# Acts until `me` is logged in.
log_in:
  takes: {me: users}
  rules:
    - {use: uncover}
    - {use: sign_in, with: {who: me}}
    - {click: a.to-login}
    - {goto: /login, when: user is None}

# Acts until its row in a listing, or its own page, shows.
list_post:
  takes: {sought: posts}
  rules:
    - {use: uncover}
    - {form: form.find, when: 'not visible("span.score", p == sought)', values: {q: sought.title}}
    - {goto: /, when: 'not visible("span.score", p == sought)'}

open_post:
  takes: {thread: posts}
  rules:
    - {use: uncover}
    - {click: a.title, where: p == thread}
    - {use: list_post, with: {sought: thread}}

open_comment:
  takes: {hidden: comments | None}
  rules:
    - {use: uncover}
    - {click: button.unfold, where: "is_under(hidden, c)"}
    - {use: open_post, with: {thread: hidden.post}}

open_directory:
  - {use: uncover}
  - {click: a.to-directory}
  - {goto: /communities}

open_community:
  takes: {home: communities}
  rules:
    - {use: uncover}
    - {click: a.to-community, where: k == home}
    - {use: open_directory}

# Lists all of the community's posts by score.
open_top:
  takes: {ranked: communities}
  rules:
    - {use: uncover}
    - {click: a.by-score, when: 'visible("h1.front", community == ranked and flair is None)'}
    - {use: open_community, with: {home: ranked}}

open_member:
  takes: {who: users}
  rules:
    - {use: uncover}
    - {click: a.to-member, where: person == who}
    - {form: form.find, values: {q: who.name}}
    - {goto: /}

open_inbox:
  - {click: a.to-inbox}
  - {goto: /inbox}

open_message:
  takes: {letter: messages}
  rules:
    - {click: a.to-message, where: m == letter}
    - {use: open_inbox}

open_settings:
  - {click: a.to-settings}
  - {goto: /settings}

open_submit:
  - {click: a.to-submit}
  - {goto: /submit}

open_desk:
  - {click: a.to-desk}
  - {goto: /mod}

open_queue:
  takes: {place: communities}
  rules:
    - {click: a.to-queue, where: k == place}
    - {use: open_desk}

open_bans:
  takes: {place: communities}
  rules:
    - {click: a.to-bans, where: k == place}
    - {use: open_desk}

open_tools:
  takes: {subject: posts}
  rules:
    - {click: .tools summary, where: post == subject}
    - {use: open_post, with: {thread: subject}}
