tick_one: &named
  <<: &task
    max_steps: 8
    goal: ["{{ instruction }}"]
    milestones:
      - {name: begun, reached: is_begun()}
      - {name: set, reached: all_set()}
    ends_when: finished
    success: is_done()
    expert: [{use: solve}]
  tags: [form, checkboxes]
  difficulty: 1
  draw: &nouns {names: 'labels("noun", randint(2, 6))', absent: is_missing()}
  target: names[0]
  infeasible: absent
  evidence: all(seen(c) for c in controls if c.parent is None) and is_unspoilt()
  setup: |
    for _name in offered(names, absent):
        field("check", _name, "", on(_name == names[0]))
    clutter()
    tell_and_send(
        [q(names[0])],
        [
            "Tick {0}",
            "Check the box for {0}",
            "Put a tick beside {0}",
            "Mark {0} and no other box",
            "Select just the {0} checkbox",
            "Check {0} only",
            "Get the {0} box ticked",
            "Of the boxes, choose {0}",
        ],
    )

tick_several:
  <<: *task
  tags: [form, checkboxes]
  difficulty: 2
  max_steps: 14
  draw: {names: 'labels("noun", randint(2, 8))', count: 'randint(0, min(5, len(names)))'}
  setup: |
    for _name in shuffled(names):
        field("check", _name, "", on(_name in names[:count]))
    if count == 0:
        tell_and_send(
            [], ["Tick none of the boxes", "Leave every box empty", "Check nothing", "Select no box at all"]
        )
    else:
        tell_and_send(
            [each(names[:count])],
            [
                "Tick {0}",
                "Check the boxes for {0}",
                "Mark these and no others: {0}",
                "Put ticks beside {0}",
                "Select the checkboxes {0}",
                "I want {0} checked",
                "Choose {0} among the boxes",
                "Make sure that only {0} get a tick",
            ],
        )

tick_all_but:
  <<: *task
  tags: [form, checkboxes]
  difficulty: 2
  max_steps: 14
  draw: {names: 'labels("noun", randint(2, 6))', count: 'randint(0, min(2, len(names) - 1))'}
  setup: |
    for _name in shuffled(names):
        field("check", _name, "", on(_name not in names[:count]))
    if count == 0:
        tell_and_send(
            [], ["Tick every box", "Check all of them", "Leave no box empty", "Select all the checkboxes"]
        )
    else:
        tell_and_send(
            [each(names[:count])],
            [
                "Tick everything except {0}",
                "Check all the boxes but {0}",
                "Leave {0} empty and tick the rest",
                "Apart from {0}, mark every box",
                "Select each box other than {0}",
                "Skip {0}, and check all the others",
            ],
        )

untick:
  <<: *named
  draw: {names: 'labels("setting", randint(2, 6))', absent: is_missing()}
  setup: |
    for _name in offered(names, absent):
        _state = on(_name == names[0] or chance(0.6))
        field("check", _name, _state, "" if _name == names[0] else _state)
    tell_and_send(
        [q(names[0])],
        [
            "Untick {0}",
            "Uncheck the {0} box",
            "Take the tick off {0}",
            "Clear the checkbox {0}, leaving the others as they are",
            "Deselect {0}",
            "Remove the mark from {0}",
            "I no longer want {0}, so uncheck it",
            "Empty the box beside {0}",
        ],
    )

fix_ticks:
  <<: *named
  difficulty: 3
  max_steps: 14
  draw: {names: 'labels("setting", randint(3, 6))', count: 'randint(1, len(names) - 1)', absent: is_missing()}
  setup: |
    for _name in offered(names, absent):
        field("check", _name, on(_name == names[-1] or chance(0.5)), on(_name in names[:count]))
    tell_and_send(
        [each(names[:count])],
        [
            "End up with only {0} ticked",
            "Have {0} checked and the rest unchecked",
            "Correct the boxes so that the ticks are on {0} alone",
            "Tick {0}, and untick anything else",
            "Clear all the boxes except for {0}, which must be checked",
            "Make the selection exactly {0}",
            "I want ticks on {0} and nowhere else",
            "Change the ticks to just {0}",
        ],
    )

tick_rows:
  <<: *named
  tags: [form, checkboxes, table]
  difficulty: 2
  max_steps: 10
  draw: {names: 'labels("name", randint(3, 6))', count: 'randint(1, 3)', absent: is_missing()}
  setup: |
    for _row in a_table(offered(names, absent)):
        field("check", "Select row", "", on(_row.label in names[:count])).parent = _row
    tell_and_send(
        [each(names[:count])],
        [
            "In the table, tick {0}",
            "Select the rows for {0}",
            "Check the box on the line of {0}",
            "Mark {0} in the list",
            "Find {0} in the table and tick there",
            "Choose the entries {0}",
            "Put a tick in the row of {0}",
            "I want {0} selected in the table",
        ],
    )
  evidence: all(seen(c) for c in controls if c.kind == "row") and is_unspoilt()

pick_radio:
  <<: *named
  tags: [form, radios]
  draw: {names: 'labels("noun", randint(3, 7))', absent: is_missing()}
  setup: |
    chooser("radio", a("field") if chance(0.5) else "", offered(names, absent), names[0])
    clutter()
    tell_and_send([q(names[0])], [
        "Choose {0}", "Pick the option {0}", "Set the radio buttons to {0}", "Go with {0}", "Mark {0} as the choice",
        "My answer is {0}, so select it", "Check the {0} radio button", "Among the options, take {0}"])

radio_groups:
  <<: *named
  tags: [form, radios]
  difficulty: 2
  max_steps: 10
  draw: {names: 'labels("noun", 4)', groups: 'some("field", 2)', absent: is_missing()}
  setup: |
    for _i in shuffled([0, 1]):
        chooser("radio", groups[_i], offered(names, absent), names[_i])
    tell_and_send(
        [q(names[0]), q(groups[0]), q(names[1]), q(groups[1])],
        [
            "Choose {0} for {1} and {2} for {3}",
            "Under {1} pick {0}, and under {3} pick {2}",
            "Set {1} to {0} and {3} to {2}",
            "{1} should be {0}, and {3} should be {2}. Mark both",
            "Answer {1} with {0} and {3} with {2}",
            "Select {1}: {0}, {3}: {2}",
            "Go with {2} as {3} and {0} as {1}",
            "Mark {0} in the group {1}, and {2} in the group {3}",
        ],
    )

pick_from_dropdown:
  <<: *named
  tags: [form, selects]
  draw: &places {names: 'labels("place", randint(3, 10))', absent: is_missing()}
  setup: |
    clutter()
    chooser("select", any_label(), offered(names, absent), names[0])
    tell_and_send(
        [q(names[0])],
        [
            "Choose {0} in the dropdown",
            "Set the dropdown to {0}",
            "Pick {0}",
            "Change the selection to {0}",
            "In the drop-down list, select {0}",
            "Make {0} the chosen option",
            "Find {0} among the options and take it",
            "Switch the picker to {0}",
        ],
    )

two_dropdowns:
  <<: *named
  tags: [form, selects]
  difficulty: 2
  max_steps: 10
  draw: {names: 'labels("place", 5)', groups: 'some("field", 3)', absent: is_missing()}
  setup: |
    for _i in shuffled(range(randint(2, 3))):
        chooser("select", groups[_i], offered(names, absent), names[_i] if _i < 2 else "")
    tell_and_send(
        [q(names[0]), q(groups[0]), q(names[1]), q(groups[1])],
        [
            "Set {1} to {0} and {3} to {2}",
            "Choose {0} for {1} and {2} for {3}",
            "In {1} select {0}; in {3} select {2}",
            "Make {1} read {0} and {3} read {2}",
            "Pick {2} as {3} and {0} as {1}",
            "Use the dropdowns for {1}: {0} and {3}: {2}",
            "Change {1} to {0}, and {3} to {2}",
            "I need {0} under {1} and {2} under {3}. Select them",
        ],
    )

pick_from_list_box:
  <<: *named
  tags: [form, selects]
  draw: *places
  setup: |
    chooser("list", any_label(), offered(names, absent), names[0])
    tell_and_send(
        [q(names[0])],
        [
            "Highlight {0} in the list box",
            "Choose {0} in the list",
            "Pick the entry {0}",
            "Find {0} in the box of options and select it",
            "Make {0} the selected line",
            "Set the list to {0}",
            "Out of the listed items, take {0}",
            "Mark the item {0}",
        ],
    )

pick_many_from_list_box:
  <<: *named
  tags: [form, selects]
  difficulty: 2
  draw: {names: 'labels("name", randint(4, 8))', count: 'randint(2, 3)', absent: is_missing()}
  setup: |
    field("many", any_label(), "", "|".join(sorted(names[:count]))).options = offered(names, absent)
    frame = choice(["form", "fieldset"])
    tell_and_send(
        [each(names[:count])],
        [
            "Highlight {0} in the list box",
            "Choose {0} together",
            "Pick the entries {0}",
            "In the list, have {0} selected at once",
            "Mark these items: {0}",
            "Make the selection {0}",
            "Take {0} out of the options",
            "I want {0} chosen in the box",
        ],
    )

flip_switch:
  <<: *named
  tags: [form, switches]
  draw: {names: 'labels("setting", randint(2, 5))', absent: is_missing(), wanted: chance(0.5)}
  setup: |
    for _name in offered(names, absent):
        _state = on(not wanted if _name == names[0] else chance(0.5))
        field("switch", _name, _state, on(wanted) if _name == names[0] else _state)
    tell_and_send(
        [q(names[0]), "on" if wanted else "off", "Enable" if wanted else "Disable"],
        [
            "Turn {0} {1}",
            "Switch {1} {0}",
            "{2} {0}",
            "Set the {0} switch to {1}",
            "I want {0} {1}. Flip it",
            "Toggle {0} so that it is {1}",
            "{2} the setting {0}",
            "Put {0} in the {1} position",
        ],
    )

set_switches:
  <<: *named
  tags: [form, switches]
  difficulty: 3
  max_steps: 10
  held_out: true
  draw: {names: 'labels("setting", randint(3, 5))', absent: is_missing()}
  setup: |
    for _name in offered(names, absent):
        _state = on(chance(0.5))
        field("switch", _name, _state, on(_name == names[0]) if _name in names[:2] else _state)
    tell_and_send(
        [q(names[0]), q(names[1])],
        [
            "Make sure that {0} is on and {1} is off",
            "Have {0} enabled and {1} disabled",
            "See that {1} is off and {0} on",
            "Leave the switches with {0} on and {1} off",
            "{0} must be on, {1} off. Flip what is needed",
            "Get {1} switched off and {0} switched on",
            "Whatever they are now, set {0} on and {1} off",
            "End with {0} active and {1} inactive",
        ],
    )

step_to_number:
  <<: *task
  tags: [form, numbers]
  difficulty: 2
  max_steps: 12
  draw: {name: a("field"), start: 'randint(4, 30)', change: 'choice([-3, -2, -1, 1, 2, 3, 4])'}
  setup: |
    field("stepper", name, str(start), str(start + change))
    tell_and_send(
        [q(name), str(start + change), str(abs(change)), "up" if change > 0 else "down"],
        [
            "Bring {0} to {1}",
            "Step {0} {3} to {1}",
            "Use the buttons to make the count {1}",
            "Move {0} {3} by {2}",
            "Adjust the counter until it reads {1}",
            "Get {0} to show {1}",
            "Take the number {3} by {2}",
            "Set the counter to {1}",
        ],
    )

set_slider:
  <<: *task
  tags: [form, numbers]
  difficulty: 2
  draw: {name: a("field"), numbers: 'sample(range(21), 2)'}
  setup: |
    field("slider", name, str(numbers[1]), str(numbers[0]))
    tell_and_send(
        [str(numbers[0]), q(name)],
        [
            "Slide {1} to {0}",
            "Put the slider at {0}",
            "Set {1} to {0}",
            "Move the handle until the value is {0}",
            "Make the slider read {0}",
            "Adjust {1} to exactly {0}",
            "Bring the range control to {0}",
            "I want {1} at {0}. Set it",
        ],
    )

complete_from_suggestions:
  <<: *task
  tags: [form, autocomplete]
  difficulty: 3
  max_steps: 10
  draw: {names: 'some(choice(["place", "name", "noun"]), 30)', start: 'names[0][:randint(2, 4)]'}
  require: len([n for n in names if n.startswith(start)]) == 1 and start != names[0] and start == start.strip()
  target: names[0]
  setup: |
    _box = field("combo", any_label(), "", names[0])
    _box.options = sorted(names)
    _box.note = start
    tell_and_send(
        [q(start), q(names[0])],
        [
            "Type {0} and take the suggestion",
            "Choose the suggested entry that begins {0}",
            "Start typing {0}, and accept what is offered",
            "Use the suggestions to fill in {1}",
            "Key in {0} and pick {1} when it appears",
            "Let the field complete {0} for you",
            "Get {1} into the autocomplete field",
            "Only one suggestion opens with {0}. Choose it",
        ],
    )
