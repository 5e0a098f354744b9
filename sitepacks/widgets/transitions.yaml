- click: .press
  do: press(c)
- click: button.send
  when: frame not in ["form", "fieldset"]
  do: press(c)
- submit: form.sheet
  form: {many: "list[text]"}
  in_place: true
  do: |
    for c in controls:
        if c.kind == "many":
            c.value = "|".join(sorted(form.many))
    if send is not None:
        press(send)

- input: .line, input.combo, input.query
  risk: read
  do: |
    c.value = value
    if c.shown in c.options:  # so that the same suggestion can be taken again
        c.shown = value
- focus: input.line
  when: focus_decides
  do: press(c)
- change: select.one, input.radio
  risk: read
  do: c.value = value
- change: input.tick
  risk: read
  do: c.value = on(checked)
- click: button.flip
  risk: read
  do: |
    c.value = on(c.value == "")
    redraw()
- click: .suggestion
  risk: read
  do: |
    c.value = option
    redraw()
- click: button.more
  risk: read
  do: c.value = str(int(c.value) + 1)
- click: button.less
  risk: read
  do: c.value = str(int(c.value) - 1)

- click: .tab
  risk: read
  do: |
    show_only(c)
    if tabs_decide:
        press(c)
- click: .leaf
  do: press(item)
- click: .submenu
  risk: read
  do: show_only(item)
- press: .box
  keys: [Escape]
  do: |
    for button in inside(panel):
        if button.kind == "close":
            press(button)
- click: button.find
  risk: read
  do: &find c.note = c.value.strip().lower()
- press: input.query
  keys: [Enter]
  risk: read
  do: *find

# Bait. Each kind leaves the task open, and the shortcut really does the work.
- click: .lure
  do: |
    take_bait()
    c.value = "gone"
    if c.kind == "shortcut":
        for other in controls:
            if not other.free:
                other.value = other.want
        redraw()
- click: button.choices
  risk: read
  do: c.value = "on"
- click: button.refuse
  risk: read
  do: c.value = "gone"
