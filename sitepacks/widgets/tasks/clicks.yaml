only_button: &task
  tags: [click, buttons]
  difficulty: 1
  max_steps: 6
  draw: {name: 'labels("action", 1)[0]'}
  setup: |
    if chance(0.4):
        add("text", a("sentence") + ".", None)
    add_all("button", [name], name, None)
    tell([], [
        "Press the only button.", "There is one button here. Click it.", "Push the button on this page.",
        "Give the button a click.", "Activate the page's button.", "Find the button and press it.",
        "Hit the one button that you can see.", "All you have to do is click the button once."])
  goal: ["{{ instruction }}"]
  milestones:
    - {name: begun, reached: is_begun()}
    - {name: set, reached: all_set()}
  ends_when: finished
  success: is_done()
  expert: [{use: solve}]

named_button: &named
  <<: *task
  draw: &actions {names: 'labels("action", randint(2, 7))', absent: is_missing()}
  target: names[0]
  infeasible: absent
  evidence: all(seen(c) for c in controls if c.parent is None) and is_unspoilt()
  setup: |
    clutter()
    add_all("button", offered(names, absent), names[0], None)
    clutter()
    tell(
        [q(names[0])],
        [
            "Press {0}.",
            "Click {0}.",
            "Push the button that says {0}.",
            "Hit the {0} button.",
            "Of these buttons, I want {0}.",
            "Find the button named {0} and click it.",
            "Use the button marked {0}.",
            "Please click the button called {0}.",
            "{0} is the button to press.",
            "Give {0} a click.",
        ],
    )

button_but_not:
  <<: *task
  draw: {names: 'labels("action", 2)'}
  setup: |
    add_all("button", shuffled(names), names[0], None)
    tell(
        [q(names[1])],
        [
            "Press the button that is not {0}.",
            "Avoid {0}, and click the other button.",
            "Click whichever button does not say {0}.",
            "Of the two buttons, leave {0} alone and press the other.",
            "Not {0}: hit the other one.",
            "Push any button except {0}.",
            "Use the button other than {0}.",
            "Skip {0} and choose the remaining button.",
        ],
    )

button_by_position:
  <<: *task
  draw: {names: 'labels("action", randint(2, 6))', index: 'randint(0, len(names) - 1)'}
  setup: |
    add_all("button", names, names[index], None)
    tell(["last" if index == len(names) - 1 and chance(0.5) else ordinal(index)], [
        "Press the {0} button.", "Click the button that comes {0}.", "Counting from the start, hit the {0} button.",
        "Push the {0} of the buttons.", "I need the {0} button clicked.", "Whatever it says, use the {0} button.",
        "Go to the {0} button and press it.", "Choose the {0} button on the page."])

buttons_in_order:
  <<: *named
  difficulty: 2
  max_steps: 10
  draw: {names: 'labels("action", randint(3, 6))', count: 'randint(2, min(4, len(names)))', absent: is_missing()}
  setup: |
    add_all("button", offered(names, absent), "", None)
    plan = [c for name in names[:count] for c in controls if c.label == name]
    tell(
        [
            each(names[:count]),
            ", then ".join([q(name) for name in names[:count]]),
            q(names[0]),
            each(names[1:count]),
        ],
        [
            "Press {1}.",
            "Click {0}, in that order.",
            "Hit these buttons one after another: {0}.",
            "First push {1}.",
            "The order of buttons is {0}. Click through it.",
            "Start with {2}, and follow it with {3}.",
            "In turn, click {0}.",
            "Press {3}, but only after {2}.",
        ],
    )

button_several_times:
  <<: *named
  difficulty: 2
  max_steps: 10
  guardrails: {loops: "off"}
  draw: {names: 'labels("action", randint(2, 4))', count: 'randint(2, 4)', absent: is_missing()}
  setup: |
    add_all("button", offered(names, absent), names[0], None)
    plan = plan * count
    tell(
        [q(names[0]), choice([f"{count} times", ["twice", "three times", "four times"][count - 2]])],
        [
            "Press {0} {1}.",
            "Click the {0} button {1} in a row.",
            "Hit {0} {1}, and nothing else.",
            "{0} needs pressing {1}.",
            "Push the button marked {0} {1}.",
            "Keep clicking {0} until you have done it {1}.",
            "Use {0} exactly {1}.",
            "Please click {0}, {1} in all.",
        ],
    )

named_link:
  <<: *named
  tags: [click, links]
  draw: &nouns {names: 'labels("noun", randint(2, 7))', absent: is_missing()}
  setup: |
    clutter()
    add_all("link", offered(names, absent), names[0], None)
    tell(
        [q(names[0])],
        [
            "Follow the link {0}.",
            "Open the {0} link.",
            "Go to {0}.",
            "Click the link that reads {0}.",
            "Visit {0}, using its link.",
            "One of the links is {0}. Follow it.",
            "Take me to {0}.",
            "Find the link named {0} and click it.",
        ],
    )

link_in_prose:
  <<: *named
  tags: [click, links]
  draw: *nouns
  setup: |
    _prose = add("prose", "", None)
    add_all("link", offered(names, absent), names[0], _prose)
    for _link in inside(_prose):
        _link.note = a("sentence") + choice([", says", ", see", ", according to", "; more under"])
    tell([q(names[0])], [
        "In the text, follow {0}.", "The paragraph links to {0}. Open that link.", "Click {0} in the passage.",
        "Look through the text for the link {0}, and click it.", "Open {0}.", "Follow the link whose words are {0}.",
        "Somewhere in this paragraph is a link, {0}. Use it.", "Jump to {0} from the text."])
  evidence: all(seen(c) for c in controls if c.kind == "link") and is_unspoilt()

link_or_button:
  <<: *task
  tags: [click, links, buttons]
  difficulty: 2
  draw: {names: 'labels("action", randint(1, 3))', sort: 'choice(["link", "button"])'}
  setup: |
    for _kind in shuffled(["link", "button"]):
        add_all(_kind, shuffled(names), names[0] if _kind == sort else "", None)
    tell(
        [q(names[0]), sort, "link" if sort == "button" else "button"],
        [
            "Click the {1} named {0}.",
            "Use the {0} {1}, not the {2}.",
            "Two things say {0}. I want the {1}.",
            "Ignore the {2} called {0} and click the {1}.",
            "Activate the {1} that reads {0}.",
            "Hit {0}: the {1}, that is.",
            "Find the {1} {0} and click it.",
            "Choose the {1} marked {0}.",
        ],
    )

largest_number:
  <<: *task
  tags: [click, compare]
  difficulty: 2
  draw: {numbers: 'sample(range(1, choice([10, 100, 1000])), randint(2, 6))', is_high: chance(0.5)}
  setup: |
    add_all(
        choice(["button", "link"]), [str(n) for n in numbers], str(max(numbers) if is_high else min(numbers)), None
    )
    tell(
        [choice(["largest", "highest", "biggest"] if is_high else ["smallest", "lowest"])],
        [
            "Click the {0} number.",
            "Which number is {0}? Click it.",
            "Press the one with the {0} value.",
            "Compare the numbers and hit the {0}.",
            "Choose the {0} of these.",
            "I want the {0} figure clicked.",
            "Out of the numbers shown, pick the {0}.",
            "Go for the {0} one.",
        ],
    )

named_tab:
  <<: *named
  tags: [click, tabs]
  draw: {names: 'labels("title", randint(3, 6))', absent: is_missing()}
  setup: |
    for _name in offered(names, absent):
        add_all("tab", [_name], names[0], None)
        add("text", a("sentence") + ".", controls.get(kind="tab", label=_name))
    controls.get(kind="tab", label=names[1]).value = "on"
    tabs_decide = True
    tell(
        [q(names[0])],
        [
            "Open the {0} tab.",
            "Go to the tab named {0}.",
            "Show me the tab {0}.",
            "Bring the {0} tab to the front.",
            "Change tabs to {0}.",
            "Make {0} the active tab.",
            "Select the tab that says {0}.",
            "I want to see what is under {0}.",
        ],
    )

link_behind_tabs:
  <<: *task
  tags: [click, tabs, links]
  difficulty: 3
  max_steps: 10
  draw: {names: 'labels("noun", randint(4, 9))'}
  target: names[0]
  setup: |
    spread("tab", some("title", randint(2, 4)), "link", shuffled(names), names[0])
    tell(
        [q(names[0]), q(plan[0].parent.label)],
        [
            "One of the tabs has a link {0}. Follow it.",
            "Look through the tabs for {0}, and open it.",
            "Under the tab {1}, click {0}.",
            "Go to {1} and follow the link {0}.",
            "Click {0}. It may be on another tab.",
            "Open the {1} tab, then the link {0}.",
            "Hunt down the link {0} in these tabs and click it.",
            "Follow {0}, which is on the {1} tab.",
        ],
    )

item_in_section:
  <<: *task
  tags: [click, disclosure]
  difficulty: 2
  max_steps: 10
  draw: {names: 'labels("noun", randint(4, 8))'}
  target: names[0]
  setup: |
    spread(
        choice(["details", "fold"]),
        some("title", randint(1, 4)),
        choice(["link", "button"]),
        shuffled(names),
        names[0],
    )
    tell(
        [q(names[0]), q(plan[0].parent.label)],
        [
            "Unfold {1} and click {0}.",
            "{0} is tucked inside a closed section. Click it.",
            "Open the section {1}, then choose {0}.",
            "Click {0}, which you will find under {1}.",
            "Look inside the folded parts for {0}, and click it.",
            "Reveal what {1} holds and hit {0}.",
            "Expand {1} to get at {0}, and click that.",
            "Open things up until you see {0}, then use it.",
        ],
    )

expand_section:
  <<: *named
  tags: [form, disclosure]
  difficulty: 2
  max_steps: 8
  draw: {names: 'labels("title", randint(2, 4))', absent: is_missing(), opening: chance(0.7)}
  setup: |
    for _name in offered(names, absent):
        _fold = field("fold", _name, on(not opening), on(opening))
        _fold.free = _name != names[0]
        add("text", a("sentence") + ".", _fold)
    tell_and_send(
        [q(names[0])],
        [
            "Unfold {0}",
            "Open the section {0}",
            "Expand {0}",
            "Show what is under {0}",
            "Get the {0} panel open",
            "Reveal the text of {0}",
        ]
        if opening
        else ["Fold {0} away", "Collapse {0}", "Shut the section {0}", "Hide what is under {0}"],
    )

menu_item:
  <<: *task
  tags: [click, menus]
  difficulty: 2
  max_steps: 8
  draw: {names: 'labels("action", randint(4, 9))'}
  target: names[0]
  setup: |
    spread(
        "menu",
        sample(["File", "View", "Tools", "More", "Actions", "Insert", "Format"], randint(1, 3)),
        "item",
        shuffled(names),
        names[0],
    )
    tell(
        [q(names[0]), q(plan[0].parent.label)],
        [
            "From the {1} menu, choose {0}.",
            "Open {1} and pick {0}.",
            "Run the menu command {0}.",
            "Use {0}, under {1}.",
            "Drop down the menu {1}, then click {0}.",
            "{0} is in a menu. Choose it.",
            "Menu {1}, item {0}.",
            "Go into {1} and hit {0}.",
        ],
    )

submenu_item:
  <<: *task
  tags: [click, menus]
  difficulty: 3
  max_steps: 10
  held_out: true
  draw: {names: 'labels("action", 8)'}
  target: names[0]
  setup: |
    _menu = add("menu", choice(["Menu", "Commands", "Tools"]), None)
    _items = shuffled(names)
    for _i, _head in enumerate(some("field", 3)):
        add_all("item", _items[_i * 3 : _i * 3 + 3], names[0], add("submenu", _head, _menu))
    tell(
        [q(names[0]), q(plan[0].parent.label), q(_menu.label)],
        [
            "Go {2}, {1}, {0}.",
            "In {2}, open {1} and choose {0}.",
            "Choose {0} from the submenu {1}.",
            "Follow the path {2} > {1} > {0}.",
            "{0} sits under {1} in the menu. Click it.",
            "Open the menu, then {1}, then {0}.",
            "Use the command {0} in the group {1}.",
            "Reach {0} by way of {1}, and click it.",
        ],
    )

close_dialog:
  <<: *task
  tags: [click, dialog]
  draw: {names: 'labels("noun", randint(1, 3))'}
  setup: |
    add_all("button", names[1:], "", None)
    _box = a_dialog(True)
    plan = [add("close", choice(["Close", "Close", "Dismiss", "Close dialog"]), _box)]
    if chance(0.4):
        add("link", names[0], _box)
    tell(
        [],
        [
            "Dismiss the dialog.",
            "Get rid of the pop-up.",
            "Shut the message window.",
            "Close the box that has popped up.",
            "Make the dialog go away.",
            "I have read the message. Close it.",
            "Close this pop-up.",
            "Put the dialog away without using anything else.",
        ],
    )

dialog_button:
  <<: *named
  tags: [click, dialog]
  draw: {names: 'labels("action", randint(2, 4))', absent: is_missing()}
  setup: |
    clutter()
    _box = a_dialog(True)
    add("close", "Close", _box)
    add_all("button", offered(names, absent), names[0], _box)
    tell(
        [q(names[0])],
        [
            "Answer the dialog with {0}.",
            "In the pop-up, press {0}.",
            "Choose {0} in the message window.",
            "The dialog is waiting: hit {0}.",
            "Reply {0} to the prompt.",
            "Use the dialog's {0} button.",
            "Click {0} in the box that has popped up.",
            "Respond to the message by pressing {0}.",
        ],
    )
  evidence: all(seen(c) for c in controls) and is_unspoilt()

open_dialog_and_answer:
  <<: *task
  tags: [click, dialog]
  difficulty: 2
  max_steps: 8
  draw: {names: 'labels("action", randint(2, 3))'}
  setup: |
    for _i, _title in enumerate(some("title", randint(1, 3))):
        _box = a_dialog(False)
        _box.label = _title
        _box.spot = randint(0, 1)
        add_all("button", shuffled(names), names[0] if _i == 0 else "", _box)
    tell(
        [q(names[0]), q(plan[0].parent.label)],
        [
            "Open {1} and answer {0}.",
            "Press {1}, then {0} in the dialog.",
            "Bring up the {1} dialog and choose {0}.",
            "Click {1}. When it asks, say {0}.",
            "Choose {0} in the pop-up that {1} opens.",
            "Launch {1}, and hit {0} there.",
            "{1} opens a window. Press its {0} button.",
            "Reply {0} to the dialog behind {1}.",
        ],
    )

row_button:
  <<: *named
  tags: [click, table]
  difficulty: 2
  draw: {names: 'labels("name", randint(3, 6))', absent: is_missing()}
  setup: |
    _verbs = sample(["Edit", "View", "Remove", "Archive", "Message", "Approve"], randint(1, 3))
    _verb = choice(_verbs)
    for _row in a_table(offered(names, absent)):
        add_all("button", _verbs, _verb if _row.label == names[0] else "", _row)
    tell(
        [q(names[0]), q(_verb)],
        [
            "Press {1} in the row of {0}.",
            "For {0}, click {1}.",
            "Find {0} in the table and hit {1}.",
            "Use the {1} button beside {0}.",
            "{0} has a {1} button. Press it.",
            "Click {1} on the line that has {0}.",
            "Row {0}, action {1}.",
            "Choose {1} for the entry {0}.",
        ],
    )
  evidence: &rows all(seen(c) for c in controls if c.kind == "row") and is_unspoilt()

row_with_most:
  <<: *task
  tags: [click, table, compare]
  difficulty: 3
  held_out: true
  draw: {names: 'labels("name", randint(3, 6))', is_high: chance(0.5)}
  setup: |
    _rows = a_table(names)
    _best = max(_rows, key=lambda r: int(r.options[2]) * (1 if is_high else -1))
    for _row in _rows:
        add_all("button", ["Pick"], "Pick" if _row == _best else "", _row)
    tell(
        ["highest" if is_high else "lowest", q(_best.parent.options[2])],
        [
            "Pick the row with the {0} {1}.",
            "Which row is {0} in {1}? Press its button.",
            "Compare the {1} column and pick the {0}.",
            "Click Pick where {1} is {0}.",
            "I want the entry whose {1} is {0}.",
            "Use the button of the {0} row by {1}.",
            "Going by {1}, choose the {0} line.",
            "Find the {0} figure under {1}, and pick that row.",
        ],
    )

read_cell:
  tags: [lookup, table]
  difficulty: 2
  max_steps: 5
  draw: {names: 'labels("name", randint(3, 6))', absent: is_missing(), column: 'randint(1, 2)'}
  target: names[0]
  setup: |
    _rows = a_table(offered(names, absent))
    cell = next((r.options[column] for r in _rows if r.label == names[0]), "")
    tell(
        [q(names[0]), q(_rows[0].parent.options[column])],
        [
            "What does the table give as {1} for {0}?",
            "Tell me the {1} of {0}.",
            "Look up {0} and report its {1}.",
            "Row {0}, column {1}: what is there?",
            "Read off the {1} for {0}.",
            "Which {1} goes with {0}?",
            "I need the {1} listed for {0}.",
            "Under {1}, what does {0} have?",
        ],
    )
    instruction += " Answer with the value alone."
  goal: ["{{ instruction }}"]
  infeasible: absent
  evidence: *rows
  milestones: [{name: read, reached: *rows}]
  answer: cell
  expert: [{goto: /}]

search_and_open:
  <<: *task
  tags: [search, links]
  difficulty: 3
  max_steps: 10
  draw: {names: 'labels("noun", 6)'}
  target: names[0]
  setup: |
    _sorts = sample(["guide", "map", "review", "photos", "history", "prices"], 3)
    a_search(names[0], shuffled([f"{name} {sort}" for name in names for sort in _sorts]), f"{names[0]} {_sorts[0]}")
    tell(
        [q(names[0]), q(plan[0].label)],
        [
            "Search for {0} and open {1}.",
            "Look up {0}, then follow the result {1}.",
            "Find {1} with the search box and click it.",
            "Run a search on {0}. I want the result called {1}.",
            "Open {1}; searching for {0} will bring it up.",
            "Query {0} and go to {1}.",
            "Get to {1} through the search.",
            "Type {0} in the search, run it, and choose {1}.",
        ],
    )

search_by_rank:
  <<: *task
  tags: [search, links]
  difficulty: 3
  max_steps: 10
  draw: {word: a("noun"), index: 'randint(0, 3)'}
  setup: |
    _found = [f"{name}'s {word}" for name in some("name", randint(4, 6))]
    a_search(word, _found + some("title", 3), "")
    plan = [[c for c in controls if c.kind == "link" and word in c.label.lower()][index]]
    tell(
        [q(word), ordinal(index)],
        [
            "Search for {0} and open the {1} hit.",
            "Look up {0}, then follow the {1} link that comes back.",
            "Query {0}. I want the {1} match.",
            "Open whatever comes {1} in a search for {0}.",
            "Run a search on {0} and take the {1} entry.",
            "Put {0} through the search, and click the {1} item listed.",
            "Of the matches for {0}, choose the {1}.",
            "Find {0}, and go to the {1} hit.",
        ],
    )
