# yaml-language-server: $schema=.schemas/tasks.json
height_of:
  draw:
    wanted: choice(plants)
  setup: |  # the seed changes the answer, so that it cannot be memorised
    wanted.height = randint(30, 150)
  goal:
    - How tall does {{ wanted.name }} grow, in cm?
    - Find the full height of {{ wanted.name }}, in centimetres.
  evidence: seen(wanted.height)
  answer: wanted.height
  expert:
    - {use: find, with: {item: wanted}}

reserve:
  difficulty: 2
  draw:
    wanted: choice(plants)
    count: randint(1, 5)
    person: someone()
    sold_out: chance(0.1)
  target: wanted  # a plant belongs to the train, the validation or the test split
  setup: |
    if sold_out:
        wanted.stock = 0
  goal:
    - Reserve {{ count }} of {{ wanted.name }}, to be collected by {{ person }}.
    - "{{ person }} will collect {{ count }} × {{ wanted.name }}. Make the reservation."
  infeasible: sold_out
  evidence: seen(wanted.stock)
  milestones:
    - {name: found, reached: 'visible("form.reserve", plant == wanted)'}
  success: >-
    [(r.plant, r.quantity, r.collector) for r in reservations.added] == [(wanted, count, person)]
  may_change: [reservations.added, wanted.stock]
  expert:
    - {form: form.reserve, where: plant == wanted, values: {quantity: count, collector: person}}
    - {use: find, with: {item: wanted}}

cancel:
  draw:
    wanted: choice(plants)
  setup: |
    for each in shuffled([wanted] + sample([p for p in plants if p != wanted], 3)):
        reservations.insert(plant=each, quantity=randint(1, 4), collector="Ada Brook")
    booking = reservations.get(plant=wanted)
  goal:
    - Cancel the reservation of {{ wanted.name }}.
  success: reservations.removed == [booking]
  may_change: [booking, wanted.stock]
  expert:
    - {click: button.cancel, where: r == booking}
    - {click: a.to-reservations}
    - {goto: /}
