session:
  cookies: text  # empty until the visitor chooses, then "all" or "necessary"
