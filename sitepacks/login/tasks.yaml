log_in:
  tags: [account]
  difficulty: 1
  max_steps: 10
  state: login_page
  setup: at_first = user
  goal:  # the seed picks one
    - Log in to the forum as test_user with the password 123456.
    - Sign in. The username is test_user and the password is 123456.
    - Use the username test_user and the password 123456 to get into the forum.
  milestones:  # each pays once
    - {name: username, reached: fields.username != "", reward: 0.1}
    - {name: password, reached: fields.password != "", reward: 0.1}
  ends_when: user != at_first or refused  # one try, right or wrong
  success: user != at_first  # so starting signed in earns nothing
  expert:  # the first rule that can act does; values are expressions, so text is quoted twice
    - {fill: "#username", value: "'test_user'"}
    - {fill: "[name=password]", value: "'123456'"}
    - {click: "button[type=submit]"}
    - {goto: /login}
