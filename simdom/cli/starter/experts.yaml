# yaml-language-server: $schema=.schemas/experts.json
# The first rule that can act does. These reach the page of `item` from anywhere.
find:
  takes: {item: plants}
  rules:
    - {click: a.plant, where: p == item}
    - {click: a.to-home}
    - {goto: /}
