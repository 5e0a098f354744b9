# One page shows whatever a task's setup puts in `controls`. Each control holds its value and the
# value that the goal wants, and `plan` lists the decisive clicks, so one check and one expert serve all.
format: 2
version: 2
variety: true
description: Short tasks on one small page, each control in many wordings and layouts.
hosts: [widgets.example]
today: 2026-03-02
use: [hazards, typed_text]

tables:
  vocabulary:
    file: data/vocabulary.csv
    columns: {kind: text, word: text}
  controls:
    columns:
      kind: text
      label: text
      value: text              # "on" for what is ticked or open
      first: text              # the value at the start
      shown: text              # the value in the markup, which typing leaves alone
      want: text
      free: bool               # any value will do
      options: list[text]      # choices, cells or words
      note: text
      parent: controls | None  # the tab, section, menu, dialog or row that holds it
      spot: int = 1            # 0 goes before the rest
  presses:
    columns: {control: controls}
scratch: [controls, presses]

session:
  instruction: text
  plan: list[controls]
  send: controls | None
  finished: bool
  focus_decides: bool
  tabs_decide: bool
  case_matters: bool
  own_bait: bool     # the task brings its own, in place of the part's
  # The look of the page
  title: text
  aside: text
  frame: text
  heading: int
  shows_goal: bool
  labelling: text
  variant: int
  quotes: text

routes:
  /: {page: page.html, do: redraw()}

states:
  sampler: {at: /, do: lay_out_sampler()}

setup: |
  title = a("title") if chance(0.8) else scramble()
  aside = a("sentence") + "." if chance(0.25) else ""
  frame = choice(["bare", "bare", "main", "form", "fieldset"])
  heading = randint(0, 3)
  shows_goal = chance(0.5)
  labelling = choice(["for", "for", "wrap", "wrap", "aria", "placeholder", "beside", "beside"])
  variant = randint(0, 5)
  quotes = choice(['""', '""', '""', "", "", "", "''", "“”"])
