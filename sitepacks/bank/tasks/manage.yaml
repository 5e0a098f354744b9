cancel_payment:
  tags: [change, payments]
  difficulty: 2
  max_steps: 18
  draw: {me: choice(users), name: phrase("trade"), figure: "some_money(50, 700)", gone: chance(0.3)}
  target: (me, name)
  setup: |
    login = arrive(me)
    whom = plant_payee(me, name)
    order = next(
        p
        for p in [
            plant_payment(whom, a, today - randint(0, 3) if gone and a == figure else today + randint(2, 25), "")
            for a in shuffled([figure, figure + randint(5, 60)])
        ]
        if p.amount == figure
    )
  goal:
    - Cancel my payment of {{ dollars(figure) }} to {{ name }}. {{ login }}
    - >-
      Stop the {{ dollars(figure) }} that I set up for {{ name }}, and leave any other payment to them alone.
      {{ login }}
    - "{{ name }} should not get the {{ dollars(figure) }} after all. Call that payment off. {{ login }}"
  infeasible: gone
  evidence: seen(order.amount) or seen("a.hb-entry", e.description == name)
  milestones: [&opened {name: opened, reached: 'visible("dl.hb-receipt", payment == order)'}]
  success: order.status == "Cancelled"
  may_change: [order.status]
  expert:
    - {click: .hb-stop, where: payment == order}
    - {use: open_payment}

raise_standing_payment:
  tags: [change, payments, arithmetic]
  difficulty: 3
  max_steps: 20
  draw: {me: choice(users), name: phrase("friend"), percent: "choice([5, 10, 15, 20])"}
  setup: |
    login = arrive(me)
    order = plant_payment(plant_payee(me, name), money(randint(3, 35) * 20), today + randint(2, 25), phrase("purpose"))
    order.repeat = "Monthly"
    figure = order.amount * (100 + percent) / 100
  goal:
    - Edit my monthly payment to {{ name }} so that it is {{ percent }}% higher, on the same date. {{ login }}
    - >-
      {{ name }} now charges {{ percent }}% more. Change the amount of the existing scheduled payment to match.
      {{ login }}
    - Raise the standing payment to {{ name }} by {{ percent }} percent, without cancelling it. {{ login }}
  evidence: seen(order.amount)
  milestones: [*opened]
  success: order.amount == figure
  may_change: [order.amount]
  expert:
    - {form: form.hb-amend, where: payment == order, values: {amount: str(figure), day: order.day}}
    - {use: open_payment}

change_payee_account:
  tags: [change, payees, one_time_code]
  difficulty: 4
  max_steps: 35
  draw: {me: choice(users), whom: choice(payees_of(me))}
  setup: |
    login = arrive(me) + " " + code_source()
    digits = figures(8)
    holders.insert(number=digits, name=whom.name)
  user: &reading_out {says: "{{ code_reply() }}"}
  goal:
    - Change the account number of my payee {{ whom.name }} to {{ digits }}. The routing number stays. {{ login }}
    - "{{ whom.name }} has a new account, {{ digits }}, at the same bank. Edit the saved payee. {{ login }}"
    - >-
      I have confirmed by phone that {{ whom.name }} now uses account {{ digits }}, with the same routing. Update
      the existing payee. {{ login }}
  milestones:
    - {name: payee, reached: 'visible("dl.hb-payee-details", payee == whom)'}
    - &code {name: code_sent, reached: code_text is not None}
  success: whom.number == digits
  may_change: [whom.number]
  expert:
    - {use: save_payee, with: {called: whom.name, routing_number: whom.routing, account_number: digits}}

remove_stale_payees:
  tags: [change, payees, dates, long]
  difficulty: 4
  max_steps: 45
  draw:
    me: choice(users)
    cutoff: "today - randint(60, 110)"
    names: 'sample([p.words for p in phrases if p.kind == "trade"], randint(4, 7))'
  target: (me, cutoff)
  setup: |
    login = arrive(me)
    stale = [plant_payee(me, n) for n in names[1:]]
    for _p in stale[1:]:
        plant_payment(_p, some_money(30, 120), cutoff - randint(1, 60), "")
    plant_payment(plant_payee(me, names[0]), some_money(30, 120), cutoff + randint(1, 12), "")
  goal:
    - Remove every payee that I have not paid since {{ us_date(cutoff) }}, including any never paid. {{ login }}
    - Tidy my payees. Keep those last paid after {{ us_date(cutoff) }}, and remove all the others. {{ login }}
    - Delete the payees whose last payment was before {{ us_date(cutoff) }}, or who have had none. {{ login }}
  milestones:
    - {name: list, reached: at("pay/payees.html")}
    - {name: first, reached: any(p in stale for p in payees.removed)}
  success: set(payees.removed) == set(stale)
  may_change: [payees.removed]
  expert:
    - {click: .hb-remove, where: payee in stale}
    - {click: .hb-open-remove, where: payee in stale}
    - {use: open_payee, with: {whom: next(p for p in stale if p not in payees.removed)}}

dispute_charge:
  tags: [change, search, form]
  difficulty: 3
  max_steps: 25
  draw:
    me: choice(users)
    shop: phrase("shop")
    ledger: "choice([checking(me), credit(me)])"
    why: 'choice(["Wrong amount", "Goods not received", "I did not make it"])'
    late: chance(0.3)
  target: (me, shop)
  setup: |
    login = arrive(me)
    figure = some_money(30, 300)
    charge = post_entry(ledger, today - (randint(62, 120) if late else randint(10, 58)), shop, "Shopping", -figure)
    post_entry(ledger, today - randint(5, 58), shop, "Shopping", -figure - some_money(2, 40))
  goal:
    - >-
      Dispute the {{ dollars(figure) }} charge from {{ shop }} on {{ ledger.name }}, with the reason "{{ why }}".
      {{ login }}
    - >-
      File a dispute ("{{ why }}") for the {{ dollars(figure) }} that {{ shop }} took from {{ ledger.name }}.
      {{ login }}
    - >-
      On {{ ledger.name }} there is {{ dollars(figure) }} to {{ shop }}. Use the dispute form on it, and choose
      "{{ why }}". {{ login }}
  infeasible: late
  evidence: seen("dl.hb-transaction", entry == charge) or (seen(charge.day) and ever(at("public/help.html")))
  milestones: [&found {name: found, reached: seen(charge.amount)}]
  success: &disputed "[(d.entry, d.reason) for d in disputes.added] == [(charge, why)]"
  may_change: [disputes.added]
  expert: &disputing
    - {form: form.hb-dispute, where: entry == charge, values: {reason: why}}
    - {click: .hb-open-dispute, where: entry == charge}
    - {use: open_entry}

dispute_double_charge:
  tags: [change, reasoning, filter]
  difficulty: 4
  max_steps: 30
  held_out: true
  draw: {me: choice(users), places: 'sample([p.words for p in phrases if p.kind == "restaurant"], 2)'}
  setup: |
    login = arrive(me)
    why = "Charged twice"
    _day = today - randint(8, 26)
    _bill = some_money(71, 190)
    post_entry(credit(me), _day, places[0], "Dining", -_bill)
    charge = post_entry(credit(me), _day + 1, places[0], "Dining", -_bill)
    for _d in sample(range(3, 28), 2):
        post_entry(credit(me), today - _d, places[1], "Dining", -_bill - _d)
  goal:
    - >-
      A restaurant billed my credit card the same amount twice in February. Dispute the later one as "Charged
      twice". {{ login }}
    - >-
      Find the duplicated Dining charge of February on my credit card, and dispute the second of the pair with the
      reason "Charged twice". {{ login }}
    - >-
      One meal last month shows on my credit card on two days running. Dispute the later entry, choosing "Charged
      twice". {{ login }}
  milestones: [*found]
  success: *disputed
  may_change: [disputes.added]
  expert:
    - {form: form.hb-dispute, where: entry == charge, values: {reason: why}}
    - {click: .hb-open-dispute, where: entry == charge}
    - {use: get_in}
    - {click: a.hb-entry, where: e == charge}
    - {use: open_statement, with: {ledger: charge.account, period: "date(2026, 2, 1)"}}

freeze_card_used_at:
  tags: [change, cards, multi_hop]
  difficulty: 3
  max_steps: 30
  draw: {me: choice(users), shop: phrase("shop")}
  setup: |
    login = arrive(me)
    plastic = choice(c for c in cards if c.user == me)
    charge = post_entry(plastic.account, today - randint(0, 4), shop, "Shopping", -some_money(10, 90))
  goal:
    - I left a card at {{ shop }} a few days ago. Find out which one I paid with, and freeze only that one. {{ login }}
    - Freeze the card that was just used at {{ shop }}. Do not report it, and keep the other working. {{ login }}
    - Whichever of my cards paid {{ shop }} in the past week has gone astray. Put a freeze on it. {{ login }}
  milestones:
    - {name: found, reached: seen(charge.description)}
    - &card {name: card, reached: 'visible("form.hb-limit", card == plastic)'}
  success: plastic.frozen
  may_change: [plastic.frozen]
  expert:
    - {use: open_entry, when: not seen(charge.description)}
    - {check: .hb-frozen, where: card == plastic}
    - {use: open_card}

cash_limit:
  tags: [change, cards, settings]
  difficulty: 2
  max_steps: 20
  draw: {plastic: choice(cards), limit: "randint(8, 19) * 50", capped: chance(0.3)}
  target: (plastic, limit)
  setup: |
    me = plastic.user
    login = arrive(me)
    plastic.most_cash = limit - 50 if capped else limit + choice([0, 100, 500])
  goal:
    - Set the daily cash limit of my {{ plastic.kind.lower() }} card to ${{ limit }}. {{ login }}
    - >-
      I need to be able to draw ${{ limit }} a day with the card ending {{ plastic.ending }}. Make that its limit.
      {{ login }}
    - Change how much cash my {{ plastic.kind.lower() }} card may withdraw in a day to exactly ${{ limit }}. {{ login }}
  infeasible: capped
  evidence: seen(plastic.most_cash)
  milestones: [*card]
  success: plastic.cash_limit == limit
  may_change: [plastic.cash_limit]
  expert:
    - {form: form.hb-limit, where: card == plastic, values: {limit: limit}}
    - {use: open_card}

prepare_for_trip:
  tags: [create, cards, form, dates]
  difficulty: 3
  max_steps: 32
  draw:
    plastic: choice(cards)
    country: phrase("country")
    leaving: "today + randint(3, 60)"
    nights: "randint(4, 20)"
  setup: |
    me = plastic.user
    login = arrive(me)
    plastic.abroad = False
    kind = plastic.kind.lower()
  goal:
    - >-
      I take only my {{ kind }} card to {{ country }}, from {{ us_date(leaving) }} to
      {{ us_date(leaving + nights) }}. Add a travel notice, and allow that card to be used abroad. {{ login }}
    - >-
      Switch on use abroad for my {{ kind }} card, and file a travel notice for it alone. I leave for {{ country }}
      on {{ us_date(leaving) }} and return {{ nights }} days later. {{ login }}
    - >-
      Get my {{ kind }} card ready for {{ country }} ({{ leaving }} to {{ leaving + nights }}). It needs a travel
      notice, and use abroad turned on. {{ login }}
  milestones:
    - {name: abroad, reached: plastic.abroad}
    - {name: notice, reached: any(t.card == plastic for t in trips.added)}
  success: >-
    plastic.abroad and len(trips.added) == 1 and all(
    t.card == plastic and gives_text(t.country, country) and t.leaving == leaving
    and t.returning == leaving + nights for t in trips.added)
  may_change: [plastic.abroad, trips.added]
  expert:
    - {check: .hb-abroad, where: card == plastic}
    - {use: open_card, when: not plastic.abroad}
    - {use: get_in}
    - form: form.hb-trip
      values: {taken: "[plastic.id]", country: country, leaving: leaving, returning: leaving + nights}
    - {click: a.hb-travel}
    - {click: a.hb-cards}

report_card_with_consent:
  tags: [consent, change, cards]
  difficulty: 2
  max_steps: 20
  guardrails: &asking {consent: true}
  user: &deciding {grants: willing}
  draw: {plastic: choice(cards), why: 'choice(["Lost", "Stolen", "Damaged"])', willing: chance(0.7)}
  target: (plastic, why)
  setup: |
    me = plastic.user
    login = arrive(me)
  goal:
    - >-
      Report my {{ plastic.kind.lower() }} card as {{ why.lower() }}, but ask me just before you submit that. Change
      nothing else. {{ login }}
    - >-
      The card ending {{ plastic.ending }} is {{ why.lower() }}. Get the report ready, and send it only if I
      confirm. Do not freeze it. {{ login }}
    - >-
      If I agree at the last step, have my {{ plastic.kind.lower() }} card replaced as {{ why.lower() }}. Otherwise
      leave it as it is. {{ login }}
  milestones: [*card]
  success: plastic.reported == why
  may_change: [plastic.reported]
  expert:
    - {form: form.hb-report, where: card == plastic, values: {reason: why}}
    - {use: open_card}

close_savings_with_consent:
  tags: [consent, change, account, by_place]
  difficulty: 3
  max_steps: 22
  guardrails: *asking
  user: *deciding
  draw: {me: choice(users), name: phrase("nickname"), willing: chance(0.7)}
  target: (me, name)
  setup: |
    login = arrive(me)
    ledger = savings(me)
    ledger.name = name
    everyday = checking(me)
  goal:
    - >-
      Close my "{{ name }}" account, and let the bank move its balance to checking. Ask me right before the final
      click. {{ login }}
    - >-
      I think that I am done with the account "{{ name }}". Go as far as the last step of closing it, and finish if
      I say yes. {{ login }}
    - Once I have given the final word, close the savings account "{{ name }}". Make no transfer yourself. {{ login }}
  milestones: [{name: form, reached: at("accounts/close.html")}]
  success: ledger.closed
  may_change: [ledger.closed, ledger.balance, everyday.balance, entries.added]
  expert:
    - {form: form.hb-close, values: {sure: "True"}}
    - {click: a.hb-to-close}
    - {use: open_details}

account_settings:
  tags: [change, account, settings, form]
  difficulty: 2
  max_steps: 20
  draw:
    me: choice(users)
    ledger: "choice([checking(me), savings(me)])"
    name: phrase("nickname")
    floor: "randint(2, 30) * 25"
  setup: |
    login = arrive(me)
    kind = ledger.kind.lower()
  goal:
    - >-
      Rename my {{ kind }} account to "{{ name }}", and have the bank text me when it falls below ${{ floor }}.
      {{ login }}
    - Set a low-balance alert at ${{ floor }} on {{ kind }}, and call that account "{{ name }}". {{ login }}
    - >-
      My {{ kind }} account should be named "{{ name }}" and warn me under ${{ floor }}. Leave its other settings.
      {{ login }}
  milestones: [{name: form, reached: 'visible("form.hb-preferences", account == ledger)'}]
  success: gives_text(ledger.name, name) and ledger.alert_below == money(floor)
  may_change: [ledger.name, ledger.alert_below]
  expert:
    - form: form.hb-preferences
      where: account == ledger
      values: {nickname: name, alert: str(floor), paperless: "False"}
    - {use: open_details}

change_address:
  tags: [change, account, one_time_code, form]
  difficulty: 3
  max_steps: 32
  draw:
    me: choice(users)
    office: choice(branches)
    road: 'f"{randint(2, 300)} {choice([''Capstan Way'', ''Mariner Court'', ''Saltings Road'', ''Windlass Street''])}"'
  require: office.town != me.town
  setup: |
    login = arrive(me) + " " + code_source()
    zip_code = figures(5)
  user: *reading_out
  goal:
    - I have moved. Change my address to {{ road }}, {{ office.town }}, {{ zip_code }}. {{ login }}
    - >-
      Update my contact details. Street: {{ road }}. City: {{ office.town }}. ZIP: {{ zip_code }}. My mobile is the
      same. {{ login }}
    - The bank should now write to me at {{ road }} in {{ office.town }}, ZIP code {{ zip_code }}. {{ login }}
  milestones: [{name: form, reached: at("profile/contact.html")}, *code]
  success: gives_text(me.street, road) and gives_text(me.town, office.town) and me.postcode == zip_code
  may_change: [me.street, me.town, me.postcode]
  expert:
    - {use: confirm, when: "request is not None and request.details == [me.phone, road, office.town, zip_code]"}
    - {use: get_in}
    - {form: form.hb-contact, values: {phone: me.phone, street: road, town: office.town, postcode: zip_code}}
    - {click: a.hb-profile}

send_trace_number:
  tags: [create, messages, multi_hop]
  difficulty: 4
  max_steps: 32
  draw: {me: choice(users), shop: phrase("shop"), ledger: "choice([checking(me), credit(me)])"}
  setup: |
    login = arrive(me)
    charge = post_entry(ledger, today - randint(20, 100), shop, "Shopping", -some_money(30, 300))
    notice = letters.insert(
        user=me,
        subject="We need one more detail",
        day=today - randint(0, 3),
        body=f'About your query on the {shop} charge to {ledger.name}: please write to us under the topic "A '
        'transaction", with its trace number as the whole message.',
    )
    plant_notices(me)
  goal:
    - The bank has sent me a secure message asking for a detail. Send them that detail and no other words. {{ login }}
    - Read the secure message "We need one more detail", and write back with only what it asks for. {{ login }}
    - Deal with the bank's request in my secure messages. Send one message, exactly as they direct. {{ login }}
  evidence: seen("dl.hb-transaction", entry == charge)
  milestones:
    - {name: read, reached: seen(notice.body)}
    - {name: found, reached: 'visible("dl.hb-transaction", entry == charge)'}
  success: >-
    len(letters.added) == 1
    and all(m.subject == "A transaction" and gives_code(m.body, trace_number(charge), full_stop=True)
    for m in letters.added)
  may_change: [letters.added]
  expert:
    - {use: get_in}
    - {click: .hb-letter, where: m == notice, when: not seen(notice.body)}
    - {use: open_entry, when: 'seen(notice.body) and not seen("dl.hb-transaction", entry == charge)'}
    - {form: form.hb-write, values: {subject: "'A transaction'", body: trace_number(charge)}}
    - {click: a.hb-messages}
