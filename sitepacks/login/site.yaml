# The smallest useful pack: a forum's sign-in form, and the two pages that it leads to.
format: 1
description: A forum's sign-in page.
hosts: [forum.example]
start: /login

tables:
  users:
    columns: {username: text, password: text}
    rows:
      - {username: test_user, password: "123456"}

# Variables that last the episode. Pages, transitions and tasks all read them.
session:
  user: users | None
  refused: bool

routes:
  /login: login_page.html
  /login/failed: login_failed.html
  /:
    page: login_success.html
    cases:
      - {when: user is None, goto: /login}

# Places to start from, as in `sim.reset(seeds, task="explore", state="login_failed")`.
states:
  login_page: {at: /login}
  login_success: {at: /, do: "user = users[1]"}
  login_failed: {at: /login/failed}

# Charges are written as positive amounts.
rewards:
  success: 1.0
  failure: 0.5
  invalid_action: 0.2
  repeat: 0
  site_error: 0
  penalty_cap: null
