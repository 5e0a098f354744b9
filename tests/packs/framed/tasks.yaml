pay:
  draw: {number: "str(randint(1000, 9999))"}
  goal: Pay with the card {{ number }}.
  success: "[card.number for card in cards] == [number]"
  may_change: [cards.added]
  expert:
    - {form: "#card", values: {number: number}}
    - {goto: /}
note:
  draw: {words: "f'Call {randint(1000, 9999)}'"}
  goal: Add the note "{{ words }}".
  success: "[note.words for note in notes] == [words]"
  may_change: [notes.added]
  expert:
    - {form: "#add", values: {words: words}}
    - {goto: /thanks, when: at("home.html")}
    - {goto: /}
