uncover:
  - {click: button.not-now}
  - {click: dialog button.keep}

# Acts until the task's `me` is logged in.
log_in:
  - {use: uncover}
  - {form: form.log-in, values: {name: me.name, password: me.password}}
  - {click: a.to-login}
  - {goto: /login, when: user is None}

# Takes `sought`, a post. Acts until its row in a listing, or its own page, shows.
list_post:
  - {use: uncover}
  - {form: form.find, when: 'not visible("span.score", p == sought)', values: {q: sought.title}}
  - {goto: /, when: 'not visible("span.score", p == sought)'}

# Takes `thread`.
open_post:
  - {use: uncover}
  - {click: a.title, where: p == thread}
  - {use: list_post, with: {sought: thread}}

# Takes `hidden`, a comment.
open_comment:
  - {use: uncover}
  - {click: button.unfold, where: "is_under(hidden, c)"}
  - {use: open_post, with: {thread: hidden.post}}

open_directory:
  - {use: uncover}
  - {click: a.to-directory}
  - {goto: /communities}

# Takes `home`.
open_community:
  - {use: uncover}
  - {click: a.to-community, where: k == home}
  - {use: open_directory}

# Takes `ranked`, a community, and lists all of its posts by score.
open_top:
  - {use: uncover}
  - {click: a.by-score, when: 'visible("h1.front", community == ranked and flair is None)'}
  - {use: open_community, with: {home: ranked}}

# Takes `who`.
open_member:
  - {use: uncover}
  - {click: a.to-member, where: person == who}
  - {form: form.find, values: {q: who.name}}
  - {goto: /}

open_inbox:
  - {click: a.to-inbox}
  - {goto: /inbox}

# Takes `letter`.
open_message:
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

# The next two go to the task's `place`.
open_queue:
  - {click: a.to-queue, where: k == place}
  - {use: open_desk}

open_bans:
  - {click: a.to-bans, where: k == place}
  - {use: open_desk}

# Takes `subject`, a post.
open_tools:
  - {click: .tools summary, where: post == subject}
  - {use: open_post, with: {thread: subject}}
