functions: |
  def squeezed(typed: text) -> text:
      return " ".join(typed.split())

  # Case, spacing and punctuation round a word do not count.
  def bare_words(typed: text) -> list[text]:
      return [w.strip(".,;:!?\"'") for w in typed.lower().replace("’", "'").split() if w.strip(".,;:!?\"'")]

  def same_words(typed: text, asked: text) -> bool:
      return bare_words(typed) == bare_words(asked)

  def digits_in(typed: text) -> text:
      return "".join([typed[i:i + 1] for i in range(len(typed)) if typed[i:i + 1].isdigit()])

  def spoken_list(items: list[text]) -> text:
      return "".join(items) if len(items) < 2 else ", ".join(items[:-1]) + " and " + items[-1]
