session:
  user: users | None
routes:
  /logout: {do: user = None, goto: /}
