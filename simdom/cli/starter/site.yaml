# yaml-language-server: $schema=.schemas/site.json
format: 2
description: A plant nursery that takes reservations.
hosts: [nursery.example]

tables:
  plants:
    file: data/plants.csv
    columns: {name: text, height: int, stock: int}
    search: [name]
  reservations:
    columns: {plant: plants, quantity: int, collector: text}

routes:
  /: {page: home.html, query: {q: text}}
  /plant/{plant}: plant.html
  /reservations: reservations.html

# `simdom check` tests these after every step that it plays.
invariants:
  stock_is_never_negative: all(p.stock >= 0 for p in plants.changed)
