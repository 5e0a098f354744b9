# Takes `sought`. Opens its post, and unfolds the replies on the way down to it.
reveal:
  - {use: unfold, with: {chain: ancestry(sought), level: "1"}}
  - {use: unfold, with: {chain: ancestry(sought), level: "2"}}
  - {use: unfold, with: {chain: ancestry(sought), level: "3"}}
  - {click: a.post, where: p == sought.post}
  - {goto: /}

unfold:
  - click: summary
    when: level < len(chain) and not visible("p.body", c == chain[level])
    where: c == chain[level - 1]
