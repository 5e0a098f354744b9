type_value:
  <<: &task
    tags: [form, typing]
    difficulty: 1
    max_steps: 8
    goal: ["{{ instruction }}"]
    milestones:
      - {name: begun, reached: is_begun()}
      - {name: set, reached: all_set()}
    ends_when: finished
    success: is_done()
    expert: [{use: solve}]
  draw: {word: a_value()}
  setup: |
    clutter()
    field("line", any_label(), "", word)
    tell_and_send(
        [q(word)],
        [
            "Type {0}",
            "Write {0} in the box",
            "Put {0} in the field",
            "Fill the input with {0}",
            "Key in {0}",
            "The field should say {0}. Fill it in",
            "Enter the value {0}",
            "Give {0} as the text",
            "In the text box, type {0}",
            "Make the empty field read {0}",
        ],
    )

type_in_named_field: &named
  <<: *task
  draw: &fields {names: 'labels("field", randint(2, 5))', word: a_value(), absent: is_missing()}
  target: word
  infeasible: absent
  evidence: all(seen(c) for c in controls if c.parent is None) and is_unspoilt()
  setup: |
    for _name in offered(names, absent):
        field("line", _name, "", word if _name == names[0] else "")
    tell_and_send(
        [q(word), q(names[0])],
        [
            "Type {0} in {1}",
            "Set {1} to {0}",
            "Fill the {1} field with {0}",
            "For {1}, enter {0}",
            "Write {0} in the box marked {1}",
            "Put {0} under {1}, leaving the rest empty",
            "{1} should be {0}. Type that in",
            "Give {0} as the {1}",
        ],
    )

fill_several_fields:
  <<: *named
  difficulty: 2
  max_steps: 12
  draw:
    names: 'labels("field", randint(2, 5))'
    count: 'randint(2, min(4, len(names)))'
    values: '[a_value() for name in names]'
    absent: is_missing()
  target: values[0]
  setup: |
    for _name in offered(names, absent):
        field("line", _name, "", values[names.index(_name)] if _name in names[:count] else "")
    _pair = choice(
        [
            ["Set {0}", "{0} to {1}"],
            ["Type {0}", "{1} in {0}"],
            ["Enter {0}", "{1} for {0}"],
            ["Fill in {0}", "{0} with {1}"],
            ["Use these values: {0}", "{0} = {1}"],
            ["Put {0}", "{1} under {0}"],
            ["Give {0}", "{1} as {0}"],
            ["Complete the form with {0}", "{0}: {1}"],
        ]
    )
    tell_and_send([listed([worded(_pair[1:], [q(names[i]), q(values[i])]) for i in range(count)])], _pair[:1])

focus_only_field:
  <<: *task
  tags: [click, focus]
  max_steps: 5
  draw: {name: any_label()}
  setup: |
    clutter()
    plan = [add("line", name, None)]
    if chance(0.3):
        add("button", a("action"), None)
    focus_decides = True
    tell(
        [],
        [
            "Put the cursor in the text field.",
            "Give the input the focus.",
            "Click inside the box so that I can type.",
            "Place the caret in the field.",
            "Activate the text box.",
            "Move the keyboard focus to the input.",
            "Get the field ready for typing.",
            "Focus the only field here.",
        ],
    )

focus_one_field:
  <<: *named
  tags: [click, focus]
  max_steps: 5
  draw: {names: 'labels("field", randint(2, 5))', absent: is_missing()}
  target: names[0]
  setup: |
    _shown = offered(names, absent)
    add_all("line", _shown, names[0], None)
    focus_decides = True
    tell([f"{ordinal(_shown.index(names[0]))} field" if not absent and chance(0.4) else f"{q(names[0])} field"], [
        "Put the cursor in the {0}.", "Give the {0} the focus.", "Click inside the {0}.", "Place the caret in the {0}.",
        "Activate the {0}.", "Move the keyboard focus to the {0}.", "Get the {0} ready for typing.", "Focus the {0}."])

replace_value:
  <<: *named
  draw: *fields
  setup: |
    for _name in offered(names, absent):
        _was = choice([w for w in some("noun", 2) if w != word.lower()])
        field("line", _name, _was, word if _name == names[0] else _was)
    tell_and_send(
        [q(word), q(names[0])],
        [
            "Change {1} to {0}",
            "Replace what is in {1} with {0}",
            "Overwrite the {1} field with {0}",
            "{1} is wrong. Make it {0}",
            "Correct {1} so that it reads {0}",
            "Swap the text of {1} for {0}",
            "Update {1} to {0}",
            "Put {0} in place of the present {1}",
        ],
    )

clear_field:
  <<: *named
  draw: {names: 'labels("field", randint(2, 4))', absent: is_missing()}
  target: names[0]
  setup: |
    for _name in offered(names, absent):
        _was = a_value()
        field("line", _name, _was, "" if _name == names[0] else _was)
    tell_and_send(
        [q(names[0])],
        [
            "Clear {0}",
            "Empty the {0} field",
            "Delete the text in {0}",
            "Leave {0} blank",
            "Wipe what {0} holds",
            "Erase the value of {0}",
            "Remove everything from the box {0}",
            "Make {0} empty, keeping the others",
        ],
    )

type_twice:
  <<: *task
  difficulty: 2
  draw: {word: a_value()}
  setup: |
    _name = a("field")
    field("line", _name, "", word)
    field("line", worded(["Repeat {0}", "{0} again", "Confirm {0}"], [_name]), "", word)
    tell_and_send(
        [q(word)],
        [
            "Type {0} in both boxes",
            "Write {0}, and repeat it in the second field",
            "Fill the two fields with {0}",
            "Put {0} in each input",
            "Give {0} twice, once per field",
            "Both fields should say {0}. Fill them",
            "Key in {0} and confirm it below",
            "Use {0} for the one field and the other",
        ],
    )

type_in_case:
  <<: *task
  difficulty: 2
  draw: {word: 'a(choice(["noun", "name"])).capitalize()', is_upper: chance(0.5)}
  setup: |
    field("line", any_label(), "", word.upper() if is_upper else word.lower())
    case_matters = True
    tell_and_send(
        [q(word), choice(["capitals", "upper case"] if is_upper else ["small letters", "lower case"])],
        [
            "Write {0} wholly in {1}",
            "Using only {1}, type {0}",
            "Put {0} in the field, turned to {1}",
            "Convert {0} to {1} and enter it",
            "Key in {0} with nothing but {1}",
            "The box takes {1} only. Give it {0}",
            "Spell {0} in {1} throughout",
            "Fill in {0}, changed to {1}",
        ],
    )

copy_from_page:
  <<: *named
  difficulty: 2
  draw: {names: 'some("field", randint(2, 4))', word: scramble(), absent: is_missing()}
  setup: |
    for _name in offered(names, absent):
        add("text", f"{_name}: {word if _name == names[0] else scramble()}", None)
    field("line", choice(["Answer", "Value", "Your entry"]), "", word)
    tell_and_send(
        [q(names[0])],
        [
            "Copy the {0} shown into the box",
            "Type what the page gives for {0}",
            "Read the value of {0} and enter it",
            "Fill the field with the listed {0}",
            "Repeat the text after {0} in the input",
            "Find {0} on the page, and write its value in the field",
            "Transfer the {0} to the box",
            "Put the page's {0} in the field",
        ],
    )

set_password:
  <<: *task
  tags: [form, typing, account]
  difficulty: 2
  draw: {secret: 'scramble() + choice(["", str(randint(1, 99))])'}
  setup: |
    field("password", choice(["Password", "New password", "Passphrase"]), "", secret)
    if chance(0.7):
        field("password", choice(["Repeat password", "Confirm password", "Once more"]), "", secret)
    tell_and_send(
        [q(secret)],
        [
            "Set the password to {0} wherever it is asked for",
            "Use {0} in every password box",
            "My new password is {0}. Fill it in",
            "Choose {0} as the password",
            "Complete the form with the password {0}",
            "Make {0} my password",
            "Give the password {0}, repeating it if asked",
            "Change the password to {0}",
        ],
    )

sign_in:
  <<: *task
  tags: [form, typing, account]
  difficulty: 2
  max_steps: 10
  draw: {who: 'choice([a("name").lower(), a("name"), scramble()])', secret: scramble()}
  setup: lay_out_sign_in(who, secret)

write_message:
  <<: *task
  draw: {message: 'a("sentence") + choice(["", ", " + a("name")])'}
  setup: |
    field("area", choice(["Message", "Comment", "Notes", "Details"]), "", message)
    clutter()
    tell_and_send(
        [f'"{message}"'],
        [
            "Write {0} in the text area",
            "Leave the message {0}",
            "Type {0} in the large box",
            "Put this in the box: {0}",
            "Say {0}",
            "Add the note {0}",
            "Fill the text area with {0}",
            "Your comment should read {0}. Enter it",
        ],
    )

add_to_text:
  <<: *task
  difficulty: 2
  draw: {word: a("noun"), start: '" ".join(some("noun", randint(1, 3)))'}
  setup: |
    field(choice(["area", "line"]), any_label(), start, f"{start} {word}")
    tell_and_send(
        [q(word)],
        [
            "Add {0} as one more word at the end of the text",
            "Keep what is in the box, and put a space and {0} after it",
            "Append the word {0}, after a space",
            "Extend the text with the word {0}",
            "Make {0} the new last word, keeping the others",
            "Continue the text with a space and {0}",
            "After the words already there, write {0}",
            "Tack {0} on the end as a separate word",
        ],
    )

type_number:
  <<: *named
  tags: [form, typing, numbers]
  draw:
    names: >-
      sample(["Quantity", "Age", "Guests", "Width", "Height", "Amount", "Floor", "Seats", "Copies"], randint(2, 3))
    number: 'randint(1, choice([9, 99, 999]))'
    absent: is_missing()
  target: (names[0], number)
  setup: |
    for _name in offered(names, absent):
        _was = choice(["", "", "0"])
        field("number", _name, _was, str(number) if _name == names[0] else _was)
    tell_and_send(
        [str(number), q(names[0])],
        [
            "Set {1} to {0}",
            "Type {0} for {1}",
            "Make {1} {0}",
            "Put the number {0} in {1}",
            "{1} is {0}. Enter that",
            "Give {0} as the {1}",
            "Fill in {0} under {1}",
            "Change the {1} figure to {0}",
        ],
    )

type_sum:
  <<: *task
  tags: [form, typing, numbers, arithmetic]
  difficulty: 3
  draw: {left: 'randint(5, 20)', right: 'randint(1, 5)', is_sum: chance(0.6)}
  setup: |
    add("text", f"{left} {'+' if is_sum else '-'} {right} =", None)
    field("number", choice(["Result", "Answer"]), "", str(left + right if is_sum else left - right))
    tell_and_send(
        [],
        [
            "Work out the sum shown and fill in the result",
            "Do the arithmetic on the page",
            "Put the result of the calculation in the box",
            "Complete the equation",
            "Calculate what is shown and enter it",
            "Fill in the missing number",
            "Give the value of the expression",
            "Finish the little calculation",
        ],
    )

type_date:
  <<: *task
  tags: [form, typing, dates]
  difficulty: 2
  draw: {day: 'today + randint(-4000, 1000)'}
  setup: |
    field("date", choice(["Date", "Day", "Start", "Due", "Arrival"]), "", str(day))
    tell_and_send(
        [choice([str(day), str(day), f"{day:%B %-d, %Y}", f"{day:%-d %b %Y}", f"{day:%m/%d/%Y} (month first)"])],
        [
            "Set the date to {0}",
            "Put {0} in the date field",
            "Choose the day {0}",
            "Fill in the date {0}",
            "The date is {0}. Enter it",
            "Give {0} as the day",
            "Make the date field show {0}",
            "Schedule it for {0}",
        ],
    )

type_behind_tab:
  <<: *task
  tags: [form, typing, tabs]
  difficulty: 3
  max_steps: 10
  draw: {names: 'some("field", 3)', heads: 'labels("title", 3)', word: a_value()}
  target: word
  setup: |
    _kind = choice(["tab", "fold", "details"])
    for _i in shuffled(range(3)):
        _panel = add(_kind, heads[_i], None)
        _panel.value = on(_kind == "tab" and _i == 1)
        field("line", names[_i], "", word if _i == 0 else "").parent = _panel
    tell_and_send(
        [q(word), q(names[0]), q(heads[0])],
        [
            "Open {2} and type {0} in {1}",
            "Under {2}, set {1} to {0}",
            "Put {0} in the field {1}, which is inside {2}",
            "Go to {2} and fill {1} with {0}",
            "{2} has a field {1}. Write {0} there",
            "Show {2}, and give {0} as the {1}",
            "Enter {0} for {1} in the {2} part",
            "In {2}, make {1} read {0}",
        ],
    )

mixed_form:
  <<: *named
  tags: [form, typing, selects, checkboxes]
  difficulty: 3
  max_steps: 14
  draw: {names: 'labels("place", 4)', word: a_value(), absent: is_missing()}
  setup: |
    _heads = some("field", 2)
    _box = a("setting")
    for _part in shuffled([0, 1, 2]):
        if _part == 0:
            field("line", _heads[0], "", word)
        elif _part == 1:
            chooser(choice(["select", "radio"]), _heads[1], offered(names, absent), names[0])
        else:
            field("check", _box, "", "on")
    tell_and_send(
        [
            listed(
                shuffled(
                    [
                        worded(["type {0} in {1}", "set {1} to {0}", "fill {1} with {0}"], [q(word), q(_heads[0])]),
                        worded(
                            ["choose {0} for {1}", "pick {0} under {1}", "select {0} as {1}"],
                            [q(names[0]), q(_heads[1])],
                        ),
                        worded(["tick {0}", "check the {0} box"], [q(_box)]),
                    ]
                )
            )
        ],
        ["Please {0}", "On this form, {0}", "Do three things: {0}", "I need you to {0}"],
    )
