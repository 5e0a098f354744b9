solve:
  - {click: button.refuse}
  - {click: button.choices}
  - {uncheck: input.extra}
  - {use: set_fields}
  - {click: .opens, where: holds_unset(c)}
  - {press: .box .target, key: Escape, where: is_next(c) and c.kind == 'close', when: variant == 4}
  - {click: .target, where: is_next(c)}
  - {click: .leaf, where: is_next(item)}
  - {click: input.line, where: is_next(c), when: focus_decides}
  - {click: .submenu, where: holds_next(item)}
  - {click: .opens, where: holds_next(c)}
  - {fill: input.query, where: holds_next(c), value: c.want}
  - {press: input.query, key: Enter, where: holds_next(c), when: variant == 0}
  - {click: button.find, where: holds_next(c)}
  - {goto: /}

set_fields:
  - {click: .suggestion, where: option == c.want}
  - {fill: input.combo, where: not is_right(c), value: c.note or c.want}
  - {fill: .line, where: not is_right(c), value: c.want}
  - {select: select.one, where: not is_right(c), value: c.want}
  - {select: select.many, value: c.want.split("|")}
  - {check: input.radio, where: not c.free and option == c.want}
  - {click: .toggle, where: not is_right(c)}
  - {click: button.more, where: int(c.value) < int(c.want)}
  - {click: button.less, where: int(c.value) > int(c.want)}
