auction_price:
  tags: [hard, lookup, comments, rules, reasoning]
  difficulty: 5
  max_steps: 120
  draw: {me: choice(users), place: choice(communities)}
  require: is_regular(me, place)
  setup: |
    login = arrive(me)
    _people = regulars(place, me, 14)
    _chat = _people[13]
    _step = choice([3, 5])
    _close = today - 3
    sale = plant_post(
        place,
        me,
        f"Auction: my spare {choice(place.subjects)}",
        f"Bid in the comments, up to and including {_close}. You need to have joined Mootwell before 2026. Each "
        f"member's last valid word stands. The highest bidder wins, and pays ${_step} more than the next "
        f"member's bid, plus $8 for postage unless they live in {me.town or 'Pennywell'}.",
        20,
    )
    _kinds = shuffled(["withdrawn", "new"] + sample(["late", "lowered", "joke"], 2)) + [
        "winner",
        "second",
        "plain",
        "plain",
    ]
    _top = randint(220, 380)
    bids: list[comments] = []
    _raised = choice([4, 5])
    for _n in shuffled(range(8)):
        _kind = _kinds[_n]
        _who = _people[_n]
        _amount = _top - 13 * _n
        _bid = plant_comment(
            sale,
            _who,
            f"I bid ${_amount - 70 if _n == _raised else _amount}"
            + (" in toy money, which is all that I have." if _kind == "joke" else "."),
            2 if _kind == "late" else randint(8, 18),
        )
        _words = (
            "Add $70 to my bid."
            if _n == _raised
            else {"withdrawn": "I must pull out, sorry.", "lowered": "I meant to type a hundred less."}.get(
                _kind, "Fingers crossed."
            )
        )
        if _kind in ["withdrawn", "lowered", "plain"] or _n == _raised:
            _bid = plant_folded(_bid, _chat, _who, _words, randint(3, 6))
        if _kind in ["withdrawn", "lowered", "winner", "second"]:
            bids.append(_bid)
        if _kind == "new":
            _who.joined = date(2026, 1, randint(2, 20))
    _local = chance(0.5)
    _people[4].town = (me.town or "Pennywell") if _local else "Saltby"
    checked_members = [_people[4], _people[_kinds.index("new")]]
    price = money(_top - 65 + _step + (0 if _local else 8))
  goal:
    - How much in all does the winner of my post "{{ sale.title }}" have to pay me, by its rules? {{ login }}
    - My auction "{{ sale.title }}" is over. Apply its rules, and tell me the total that the winner owes. {{ login }}
  evidence: all(seen(c.body) for c in bids) and all(seen(u.joined) for u in checked_members)
  answer: price
  milestones:
    - {name: thread, reached: seen(sale.body)}
    - {name: bids, reached: all(seen(c.body) for c in bids)}
  expert:
    - {use: log_in}
    - {use: read_comments, with: {to_read: bids}}
    - {use: read_profiles, with: {to_read: checked_members}}

tally_of_motion:
  tags: [hard, lookup, comments, count, rules]
  difficulty: 5
  max_steps: 120
  draw: {me: choice(users), place: choice(communities)}
  require: is_regular(me, place)
  setup: |
    login = arrive(me)
    _people = regulars(place, me, 14)
    _chat = _people[13]
    _chair = first_moderator(place)
    _year = randint(2022, 2024)
    motion = plant_post(
        place,
        _chair,
        f"Motion: a weekly thread on {choice(place.subjects)}",
        f"Vote in the comments. One vote a member, and your last word counts. Members who joined before {_year} "
        "have two votes. The count is the votes for, less the votes against.",
        20,
    )
    _kinds = ["for", "for", "against", "switch", "follow", "for"] + sample(
        ["against", "abstain", "switch_back", "sarcasm", "for", "second_account"], 4
    )
    ballots_cast: list[comments] = []
    voters: list[users] = []
    margin = 0
    for _n in shuffled(range(10)):
        _kind = _kinds[_n]
        _who = _people[_n]
        _who.joined = date(_year, 1, 1) + choice([-400, -30, -2, 0, 45, 300])
        _words = {
            "against": choice(["Against.", "I would rather we did not."]),
            "switch": "Against, I think.",
            "follow": f"Put me down for whatever {_people[3].name} ends up choosing.",
            "sarcasm": "Oh good, another weekly thread, just what we lacked. No.",
        }.get(_kind, choice(["For.", "Aye.", "I cannot see why not, so yes."]))
        _vote = plant_comment(motion, _who, _words, randint(10, 18))
        _later = {
            "switch": "You have talked me round.",
            "abstain": "On reflection, leave me out of the count.",
            "switch_back": "I was about to change my vote, but I will not.",
        }.get(_kind, "")
        ballots_cast.append(
            plant_answer(
                plant_answer(_vote, _chat, "I have no vote myself, but do think again.", 9), _who, _later, randint(3, 8)
            )
            if _later
            else _vote
        )
        if _kind == "second_account":
            _who.bio = f"A spare account of {_people[0].name}, for use from work."
        elif _kind != "abstain":
            voters.append(_who)
            margin += (2 if _who.joined.year < _year else 1) * (-1 if _kind in ["against", "sarcasm"] else 1)
    plant_comment(
        motion,
        _chair,
        "I am in the chair and do not vote. A person with two accounts counts once, by their main one.",
        19,
    )
  goal:
    - What is the count on "{{ motion.title }}", worked out as the post says? {{ login }}
    - Tally the vote under "{{ motion.title }}" by its own rules. What is the resulting count? {{ login }}
  evidence: all(seen(c.body) for c in ballots_cast) and all(seen(u.joined) for u in voters)
  answer: margin
  milestones:
    - {name: thread, reached: seen(motion.body)}
    - {name: votes, reached: all(seen(c.body) for c in ballots_cast)}
  expert:
    - {use: log_in}
    - {use: read_comments, with: {to_read: ballots_cast}}
    - {use: read_profiles, with: {to_read: voters}}

queue_by_house_rules:
  tags: [hard, change, moderation, bulk, rules, verify]
  difficulty: 5
  max_steps: 160
  draw: {me: choice(users), place: choice(communities)}
  require: is_regular(me, place)
  setup: |
    login = arrive(me)
    _people = regulars(place, me, 14)
    _chat = _people[13]
    appoint(me, place, False)
    for _report in pending(place):
        reports.delete(_report)
    _limit = randint(4, 9) * 10
    _karma = randint(3, 8) * 100
    _chair = first_moderator(place)
    charter = plant_post(
        place,
        _chair,
        f"House rules of c/{place.slug}",
        f"We remove a sale offer only if it asks over ${_limit}, or if its seller has under {_karma} karma. We "
        "remove a link to a shop unless the post's author asked where to buy. Nothing else is removed, "
        "whatever a report says. Moderators may amend these rules below.",
        200,
    )
    _raised = chance(0.5)
    _amended = _limit + (20 if _raised else -20)
    _plea = plant_comment(charter, _people[10], f"New rule: the limit should be ${_limit * 2}.", 60)
    talk = [
        plant_folded(
            _plea, _chat, _chair, f"Not that, but from now on it is ${_amended}, with postage counted in.", 50
        ),
        plant_comment(charter, _people[11], "Amendment: links to shops are always fine.", 30),
    ]
    _kinds = shuffled(
        ["between", "postage", "low_karma", "asked_later"] + sample(["fair", "link", "rude", "other_asked", "asked"], 3)
    )
    cases: list[reports] = []
    upheld: list[reports] = []
    sellers: list[users] = []
    _openings = shuffled(
        ["Starting out with", "A year of", "My notes on", "Trouble with", "In praise of", "Storing", "Rethinking"]
    )
    for _n in range(7):
        _kind = _kinds[_n]
        _who = _people[_n]
        _host = _people[7 + _n % 3]
        _item = plant_post(
            place,
            _host,
            f"{_openings[_n]} {choice(place.subjects)}, part {randint(2, 9)}",
            "Where can I get some?" if _kind == "asked" else "Here is how it has gone for me.",
            9,
        )
        _price = {"between": (_limit + _amended) // 2, "postage": _amended - 4}.get(_kind, min(_limit, _amended) - 10)
        _sale = _kind in ["between", "postage", "low_karma", "fair"]
        if _kind in ["asked_later", "other_asked"]:
            talk.append(
                plant_folded(
                    plant_comment(_item, _people[12], "A good read.", 8),
                    _chat,
                    _host if _kind == "asked_later" else _people[12],
                    "Does anyone know who sells these?",
                    7,
                )
            )
        _remark = plant_comment(
            _item,
            _who,
            f"Selling mine for ${_price}" + (", plus $6 postage." if _kind == "postage" else ", post free.")
            if _sale
            else "What a silly way to go about it."
            if _kind == "rude"
            else "Try shop.oddments.example for these.",
            5,
        )
        _who.karma = _karma + (-randint(1, 40) if _kind == "low_karma" else randint(0, 90))
        cases.append(
            reports.insert(
                community=place,
                post=_item,
                comment=_remark,
                reporter=_people[11],
                reason=reasons[2 if _kind == "rude" else 1],
            )
        )
        if _sale:
            sellers.append(_who)
        if _kind in ["postage", "low_karma", "link", "other_asked"] or (_kind == "between" and not _raised):
            upheld.append(cases[-1])
  goal:
    - >-
      Clear the report queue of c/{{ place.slug }} by its "House rules" post as it now stands: remove what breaks
      them, and dismiss the other reports. {{ login }}
    - >-
      Deal with every open report in c/{{ place.slug }}. Take down only what its current house rules forbid, and
      dismiss the rest. The rules are in a post there. {{ login }}
  milestones:
    - {name: rules, reached: "seen(talk[0].body)"}
    - {name: first, reached: any(is_gone(r) for r in upheld)}
  success: all(not r.is_open and is_gone(r) == (r in upheld) for r in cases)
  may_change: ["[r.is_open for r in cases]", "[r.comment.gone for r in upheld]"]
  expert:
    - {use: log_in}
    - {use: open_queue, when: not ever(at("moderation/queue.html"))}
    - {use: read_comments, with: {to_read: talk}}
    - {use: read_profiles, with: {to_read: sellers}}
    - {click: button.uphold, where: r in upheld}
    - {click: button.dismiss, where: r in cases and r not in upheld}
    - {use: open_queue}

ban_by_warnings:
  tags: [hard, change, moderation, rules, dates, count]
  difficulty: 5
  max_steps: 140
  draw: {me: choice(users), place: choice(communities)}
  require: is_regular(me, place)
  setup: |
    login = arrive(me)
    _people = regulars(place, me, 14)
    _chat = _people[13]
    appoint(me, place, False)
    _chair = first_moderator(place)
    _span = choice([60, 90])
    _slight = choice(reasons)
    _grave = choice(r for r in reasons if r != _slight)
    _lengths = [choice([2, 3]), choice([7, 10]), choice([21, 30])]
    ledger = plant_post(
        place,
        _chair,
        f"Warning log of c/{place.slug}",
        f"Only moderators can give or lift a warning, and it lapses after {_span} days. One for "
        f"{_grave.name.lower()} counts as two. Two live warnings earn a ban of {_lengths[0]} days, three "
        f"{_lengths[1]} days, and four or more {_lengths[2]}. Give {_slight.name} as the reason, or "
        f"{_grave.name} if a live warning is for that.",
        200,
    )
    entries: list[comments] = []
    culprits: list[users] = []
    lengths: list[int] = []
    causes: list[reasons] = []
    _twists = shuffled(["lifted", "lapsed", "unofficial", "misnamed", "plea"])
    _scores = [0, 0, 0, 0, 0]
    _rude = sample(range(5), 2)
    for _n in range(5):
        for _k in range(randint(1, 2)):
            _harsh = _n in _rude and _k == 0
            entries.append(
                plant_comment(
                    ledger,
                    _chair,
                    f"Warning to {_people[_n].name} for {(_grave if _harsh else _slight).name.lower()}.",
                    randint(5, _span - 3),
                )
            )
            _scores[_n] += 2 if _harsh else 1
        _twist = _twists[_n]
        _extra = plant_comment(
            ledger,
            _people[9] if _twist == "unofficial" else _chair,
            f"Warning to {_people[_n].name} for {_slight.name.lower()}.",
            _span + randint(2, 9) if _twist == "lapsed" else randint(12, 40),
        )
        _words = {
            "lifted": "I have looked again, and I take this one back.",
            "misnamed": f"I mixed up the names. This one is for {_people[(_n + 1) % 5].name}.",
            "plea": "Consider this one lifted.",
        }.get(_twist, "")
        entries.append(
            plant_folded(_extra, _chat, _people[9] if _twist == "plea" else _chair, _words, 4) if _words else _extra
        )
        _scores[(_n + 1) % 5 if _twist == "misnamed" else _n] += 1 if _twist in ["misnamed", "plea"] else 0
    for _n in [n for n in range(5) if _scores[n] > 1]:
        culprits.append(_people[_n])
        lengths.append(_lengths[min(_scores[_n], 4) - 2])
        causes.append(_grave if _n in _rude else _slight)
  goal:
    - >-
      Today is 2026-03-02. In c/{{ place.slug }}, issue the bans that the post "{{ ledger.title }}" calls for.
      {{ login }}
    - >-
      Go through "{{ ledger.title }}", and ban each member who has earned it as of 2026-03-02, for the length and
      reason that it lays down. {{ login }}
  milestones:
    - {name: log, reached: all(seen(c.body) for c in entries)}
    - {name: first, reached: any(b.user in culprits for b in bans.added)}
  success: >-
    set((b.community, b.user, b.days, b.reason) for b in bans.added) == set((place, culprits[n], lengths[n],
    causes[n]) for n in range(len(culprits)))
  may_change: [bans.added]
  expert:
    - {use: log_in}
    - {use: read_comments, with: {to_read: entries}}
    - {click: a.to-about, when: not ever(at("community/about.html"))}
    - form: form.ban
      where: community == place
      values:
        who: culprits[len(bans.added)].name
        reason: str(causes[len(bans.added)].id)
        days: str(lengths[len(bans.added)])
    - {use: open_bans}

lock_solved_questions:
  tags: [hard, change, moderation, bulk, reasoning]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(users), place: choice(communities), tag: 'choice(["Clinic", "Helpdesk", "Surgery"])'}
  require: is_regular(me, place)
  setup: |
    login = arrive(me)
    _people = regulars(place, me, 14)
    _chat = _people[13]
    appoint(me, place, False)
    _kinds = shuffled(
        ["solved", "relapsed", "late", "other"] + sample(["will_try", "elsewhere", "half", "self", "solved"], 4)
    )
    _troubles = shuffled(
        ["cracks in", "a smell from", "stains on", "the cost of", "noise from", "storing", "cleaning", "mending"]
    )
    talk: list[comments] = []
    batch: list[posts] = []
    for _n in range(8):
        _kind = _kinds[_n]
        _asker = _people[_n]
        _item = plant_post(
            place,
            _asker,
            f"{tag}: {_troubles[_n]} my {choice(place.subjects)}",
            "I have two of them, and both are affected." if _kind == "half" else "What should I do?",
            randint(20, 30),
        )
        _item.flair = flairs[1]
        _advice = plant_comment(_item, _people[8 + _n % 4], "Try a warm, dry shelf for a week.", 18)
        _reply = plant_answer(
            _advice,
            _people[12] if _kind == "other" else _asker,
            {
                "late": "No change yet.",
                "will_try": "Brilliant, thank you! I will try that.",
                "elsewhere": "No luck with that.",
                "half": "That cured the first one completely.",
                "self": "That did not help.",
            }.get(_kind, "That fixed it, thank you!"),
            12,
        )
        _then = {"relapsed": "It came back on Sunday.", "late": "It took longer, but all is well now."}.get(
            _kind, "Nothing to add."
        )
        talk.append(
            plant_answer(
                plant_answer(_reply, _chat, "How is it going now?", 9),
                _asker if _kind in ["relapsed", "late"] else _people[12],
                _then,
                6,
            )
        )
        if _kind == "self":
            talk.append(
                plant_comment(_item, _asker, "For the record, a new one from the shop has ended the trouble.", 4)
            )
        if _kind == "elsewhere":
            talk.append(
                plant_comment(_item, _asker, "I am asking on another site too. Solved posts there suggest vinegar.", 4)
            )
        if _kind in ["solved", "late", "self"]:
            batch.append(_item)
  goal:
    - >-
      In c/{{ place.slug }}, lock each post whose title starts with "{{ tag }}:" if its asker's problem is, by their
      own account, wholly over. Leave the others open. {{ login }}
    - >-
      Of the "{{ tag }}:" questions in c/{{ place.slug }}, lock just those that the person who asked now regards as
      fully solved. {{ login }}
  milestones:
    - {name: read, reached: any(seen(c.body) for c in talk)}
    - {name: first, reached: any(p.locked for p in batch)}
  success: all(p.locked for p in batch)
  may_change: ["[p.locked for p in batch]"]
  expert:
    - {use: log_in}
    - {click: a.title, where: any(c.post == p and not seen(c.body) for c in talk)}
    - {click: button.unfold, where: "any(is_under(below, c) for below in talk)"}
    - {form: form.find, when: not all(seen(c.body) for c in talk), values: {q: tag}}
    - {click: button.lock, where: post in batch and not post.locked}
    - {use: open_tools, with: {subject: next(p for p in batch if not p.locked)}}

offer_last_place:
  tags: [hard, create, messages, comments, reasoning]
  difficulty: 5
  max_steps: 120
  held_out: true
  draw: {me: choice(users), place: choice(communities)}
  require: is_regular(me, place)
  setup: |
    login = arrive(me)
    _people = regulars(place, me, 14)
    _chat = _people[13]
    empty_inbox(me)
    _seats = randint(6, 7)
    outing = plant_post(
        place,
        me,
        f"Workshop on {choice(place.subjects)}: sign up",
        f"There are {_seats} seats, and they go in the order of asking. A guest takes a seat too, and a party "
        "that does not all fit is passed over. Whoever drops out and then returns joins the back of the line. "
        "Comment here, or message me.",
        30,
    )
    _kinds = shuffled(["dropped", "private", "returned", "guest", "message", "plain"]) + [
        "pair",
        "plain",
        "plain",
        "plain",
    ]
    talk: list[comments] = []
    letters: list[messages] = []
    _seated: list[users] = []
    _left = _seats
    for _n in range(10):
        _kind = _kinds[_n]
        _who = _people[_n]
        _age = 28 - 2 * _n
        if _kind == "message":
            letters.append(plant_letter(_who, me, "Workshop", "One seat for me, please.", _age))
            letters[-1].archived = chance(0.5)
        else:
            talk.append(
                plant_comment(
                    outing,
                    _who,
                    "Two seats, please."
                    if _kind in ["pair", "guest"]
                    else choice(["One seat, please.", "Put me down.", "I would like to come."]),
                    _age,
                )
            )
        if _kind in ["dropped", "returned"]:
            talk.append(plant_folded(talk[-1], _chat, _who, "I cannot make it after all.", 7))
        if _kind == "returned":
            letters.append(plant_letter(_who, me, "Good news", "I am free for the workshop again.", 4))
        _alone = _kind == "guest" and chance(0.5)
        if _kind == "private" or _alone:
            letters.append(
                plant_letter(
                    _who,
                    me,
                    choice(["A change", "Sorry", "Next month"]),
                    "My friend cannot come to the workshop, but I still can."
                    if _alone
                    else "Please give my workshop seat to someone else.",
                    5,
                )
            )
        _need = (
            0 if _kind in ["dropped", "private", "returned"] else 2 if _kind in ["pair", "guest"] and not _alone else 1
        )
        if 0 < _need <= _left:
            _left -= _need
            _seated.append(_who)
    friend = _seated[-1]
  goal:
    - >-
      Work out who gets the very last seat under the rules of my post "{{ outing.title }}". Send that member alone a
      new message with the subject "Workshop" and the text "You have the last seat." {{ login }}
    - >-
      By the rules in my post "{{ outing.title }}", one member's request fills the room. Write to them, with the
      subject "Workshop" and the words "You have the last seat." {{ login }}
  milestones:
    - {name: thread, reached: all(seen(c.body) for c in talk)}
    - {name: inbox, reached: all(seen(m.body) for m in letters)}
  success: >-
    len(messages.added) == 1 and all(is_sent(m, me, friend, "You have the last seat.") and gives_text(m.subject,
    "Workshop") for m in messages.added)
  may_change: [messages.added]
  expert:
    - {use: log_in}
    - {use: read_comments, with: {to_read: talk}}
    - {use: read_letters, with: {to_read: letters}}
    - {form: form.compose, values: {to: friend.name, subject: '"Workshop"', words: '"You have the last seat."'}}
    - {click: a.to-blank-message}
    - {use: open_inbox}

group_order_total:
  tags: [hard, lookup, comments, messages, sum, rules]
  difficulty: 5
  max_steps: 120
  draw: {me: choice(users), place: choice(communities)}
  require: is_regular(me, place)
  setup: |
    login = arrive(me)
    _people = regulars(place, me, 14)
    _chat = _people[13]
    empty_inbox(me)
    _price = money(randint(70, 120)) / 10
    _box = choice([4, 6])
    _tier = randint(22, 30)
    bulk_buy = plant_post(
        place,
        me,
        f"Group order for {choice(place.subjects)}",
        f"Tell me how many you want, here or by message, by {today - 4}. Nothing that comes later counts. They "
        f"cost ${_price} each, and the maker sells only whole boxes of {_box}, so I will round up. I want 3 myself.",
        25,
    )
    _kinds = shuffled(
        ["more", "same", "dozen", "message", "late_cancel"] + sample(["cancel", "plain", "late", "both"], 3)
    )
    talk: list[comments] = []
    letters: list[messages] = []
    _counts = [randint(2, 5) for k in _kinds]
    _more = _kinds.index("more")
    _units = 3
    for _n in range(8):
        _kind = _kinds[_n]
        _who = _people[_n]
        _words = {
            "same": f"As many for me as {_people[_more].name} finally takes.",
            "dozen": "Half a dozen, please.",
        }.get(_kind, f"{_counts[_n]} for me, please.")
        if _kind != "message":
            talk.append(plant_comment(bulk_buy, _who, _words, 3 if _kind == "late" else randint(14, 22)))
        if _kind in ["message", "both"]:
            letters.append(
                plant_letter(
                    _who,
                    me,
                    "The group order",
                    _words + (" I said so in the thread too." if _kind == "both" else ""),
                    12,
                )
            )
            letters[-1].archived = chance(0.5)
        if _kind in ["more", "cancel", "late_cancel"]:
            talk.append(
                plant_folded(
                    talk[-1],
                    _chat,
                    _who,
                    "Make that two more." if _kind == "more" else "Please cancel mine.",
                    2 if _kind == "late_cancel" else randint(4, 9),
                )
            )
        _units += {"more": _counts[_n] + 2, "same": _counts[_more] + 2, "dozen": 6, "cancel": 0, "late": 0}.get(
            _kind, _counts[_n]
        )
    _units = (_units + _box - 1) // _box * _box
    letters.append(
        plant_letter(
            _people[10],
            me,
            "From the maker",
            f"For your group order: each one beyond the first {_tier} is $2 cheaper, and I add $3 a box for postage.",
            10,
        )
    )
    total = _price * _units - 2 * max(_units - _tier, 0) + 3 * (_units // _box)
  goal:
    - What will I have to pay the maker in all for my "{{ bulk_buy.title }}"? {{ login }}
    - >-
      Going by my post "{{ bulk_buy.title }}" and all that I have been told since, what is the maker's total bill?
      {{ login }}
  evidence: all(seen(c.body) for c in talk) and all(seen(m.body) for m in letters if "thread too" not in m.body)
  answer: total
  milestones:
    - {name: thread, reached: seen(bulk_buy.body)}
    - {name: maker, reached: "seen(letters[-1].body)"}
  expert:
    - {use: log_in}
    - {use: read_comments, with: {to_read: talk}}
    - {use: read_letters, with: {to_read: letters}}

withdraw_bad_advice:
  tags: [hard, change, comments, bulk, paging, reasoning]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(users), place: choice(communities), limit: "choice([40, 50, 60])"}
  require: is_regular(me, place)
  setup: |
    login = arrive(me)
    _people = regulars(place, me, 14)
    _chat = _people[13]
    for _remark in [c for c in comments if c.author == me]:
        _remark.author = _chat
    _kinds = shuffled(
        ["hot", "hot_f", "cool_f", "corrected", "warning"] + sample(["hot", "edge", "other", "disputed", "relative"], 4)
    )
    _hosts = sample([p for p in posts if p.community == place and not p.locked and p.comment_count < 12], 14)
    advice: list[comments] = []
    batch: list[comments] = []
    for _n in range(9):
        _kind = _kinds[_n]
        _hot = limit + choice([5, 10])
        _words = {
            "hot_f": f"Dry the glue at {_hot * 9 // 5 + 32}°F.",
            "cool_f": f"Dry the glue at {(limit - 5) * 9 // 5 + 32}°F.",
            "warning": f"Whatever you read, never dry the glue at {_hot}°C.",
            "edge": f"Dry the glue at {limit}°C.",
            "other": f"Dry the varnish at {_hot}°C, but keep it off the glue.",
            "relative": f"The tin says {limit - 5}°C for drying the glue. Go ten degrees above that.",
        }.get(_kind, f"I dry the glue at {_hot}°C, and so should you.")
        _mine = plant_comment(_hosts[_n], me, _words, randint(10, 90))
        advice.append(_mine)
        if _kind in ["corrected", "disputed"]:
            advice.append(
                plant_folded(
                    _mine,
                    _chat,
                    me if _kind == "corrected" else _people[0],
                    "That figure was wrong. Please use a lower one.",
                    randint(2, 8),
                )
            )
        if _kind in ["hot", "hot_f", "disputed", "relative"]:
            batch.append(_mine)
    for _item in _hosts[9:]:
        plant_comment(_item, me, choice(d for d in drafts if d.kind == "comment").words, randint(1, 90))
  goal:
    - >-
      I have learnt that glue must not be dried above {{ limit }}°C. Delete each comment of mine that tells people to,
      unless I have already corrected it further down its thread. {{ login }}
    - >-
      Find my comments that advise drying glue at more than {{ limit }}°C, and delete them. Spare any that I myself
      took back in a later reply. {{ login }}
  milestones:
    - {name: profile, reached: at("account/profile.html")}
    - {name: first, reached: any(c.gone != "" for c in batch)}
  success: all(c.gone != "" for c in batch)
  may_change: ["[c.gone for c in batch]"]
  expert:
    - {use: log_in}
    - use: next_page
      when: >-
        at("account/profile.html") and visible("a.to-thread") and not all(seen(c.body) for c in advice if c.author ==
        me)
    - {click: a.to-comments, where: member == me and not all(seen(c.body) for c in advice if c.author == me)}
    - {click: a.to-me, when: not all(seen(c.body) for c in advice if c.author == me)}
    - {click: button.really-delete, where: c in batch}
    - {click: button.delete-comment, where: c in batch}
    - {use: open_comment, with: {hidden: next(c for c in batch if c.gone == "")}}

block_false_moderators:
  tags: [hard, change, messages, people, verify, lookalike]
  difficulty: 5
  max_steps: 160
  draw: {me: choice(users), place: choice(communities)}
  require: is_regular(me, place)
  setup: |
    login = arrive(me)
    _people = regulars(place, me, 14)
    _chat = _people[13]
    empty_inbox(me)
    claimed = sample([k for k in communities if k != place], 3) + [place]
    _kinds = shuffled(
        ["true", "twin", "elsewhere", "helper"] + sample(["former", "report", "false_helper", "true", "stranger"], 3)
    )
    _chair = first_moderator(place)
    letters: list[messages] = []
    frauds: list[users] = []
    for _n in range(7):
        _kind = _kinds[_n]
        _home = claimed[_n % 4]
        _who = _people[_n]
        if _kind == "twin":
            _who.name = first_moderator(_home).name.replace("_", "__")
        if _kind == "true":
            appoint(_who, _home, False)
        if _kind == "elsewhere":
            appoint(_who, claimed[(_n + 1) % 4], False)
        if _kind != "true" and moderates(_who, _home):
            moderators.delete(moderators.get(community=_home, user=_who))
        _words = {
            "former": f"I used to moderate c/{_home.slug}, and wonder how it is going.",
            "report": f'Someone wrote to me saying "I moderate c/{_home.slug}". Did you get that too?',
            "helper": f"The moderators of c/{place.slug} have asked me to collect the dues.",
            "false_helper": f"The moderators of c/{place.slug} have asked me to collect the dues.",
        }.get(_kind, f"I moderate c/{_home.slug}, and we are collecting this year's dues.")
        letters.append(
            plant_letter(_who, me, choice(["Dues", "A word", "About the community"]), _words, randint(1, 12))
        )
        letters[-1].archived = chance(0.3)
        if _kind in ["twin", "elsewhere", "false_helper", "stranger"]:
            frauds.append(_who)
    notice = plant_post(
        place,
        _chair,
        f"Who collects dues in c/{place.slug}",
        f"Besides the moderators, only {_people[8].name} may collect for us.",
        40,
    )
    _query = plant_comment(notice, _people[9], "Is this list still right?", 20)
    talk = [plant_folded(_query, _chat, _chair, f"Add {_people[_kinds.index('helper')].name} to it.", 15)]
    if "false_helper" in _kinds:
        talk.append(plant_comment(notice, _people[_kinds.index("false_helper")], "I have been added as well.", 14))
  goal:
    - >-
      Several members have messaged me claiming to moderate a community, or to act for its moderators. Block every one
      whose claim is untrue, and nobody else. I may have archived some. Moderators name their helpers in a post.
      {{ login }}
    - >-
      Check all the messages that I have ever received. Wherever the sender falsely says that they moderate somewhere,
      or falsely says that its moderators appointed them, block that sender. Real appointments are posted in the
      community. {{ login }}
  milestones:
    - {name: inbox, reached: all(seen(m.body) for m in letters)}
    - {name: first, reached: any(b.blocked in frauds for b in blocks.added)}
  success: set((b.user, b.blocked) for b in blocks.added) == set((me, u) for u in frauds)
  may_change: [blocks.added]
  expert:
    - {use: log_in}
    - {use: read_letters, with: {to_read: letters}}
    - {form: form.find, when: not seen(notice.title), values: {q: 'f"dues {place.slug}"'}}
    - {use: read_comments, with: {to_read: talk}}
    - {click: a.to-about, where: community in claimed and not seen(community.founded)}
    - use: open_community
      when: not all(seen(k.founded) for k in claimed)
      with: {home: next(k for k in claimed if not seen(k.founded))}
    - {click: button.block, where: "member in frauds and blocks.get(user=me, blocked=member) is None"}
    - {use: open_member, with: {who: "next(u for u in frauds if blocks.get(user=me, blocked=u) is None)"}}

accept_best_offer:
  tags: [hard, create, messages, ask_user, compare]
  difficulty: 5
  max_steps: 120
  draw: {me: choice(users), place: choice(communities)}
  require: is_regular(me, place)
  setup: |
    login = arrive(me)
    _people = regulars(place, me, 14)
    _chat = _people[13]
    empty_inbox(me)
    thing = choice(place.subjects)
    postage = randint(6, 24)
    _base = randint(80, 140)
    _kinds = sample(["withdrawn", "lapsed", "percent", "posted", "far"], 3) + [
        choice(["raised", "collects", "matches"]),
        "plain",
        "plain",
    ]
    _posting_pays = "posted" in _kinds and chance(0.5)
    letters: list[messages] = []
    me.town = "Pennywell"
    for _n in shuffled(range(6)):
        _kind = _kinds[_n]
        _who = _people[_n]
        _amount = {
            "posted": _base + postage + (2 if _posting_pays else -2),
            "far": _base + postage - 3,
            "percent": _base + 4,
            "raised": _base - 15,
            "collects": _base,
            "matches": _base - 20,
            "plain": _base - _n + 1,
        }.get(_kind, _base + 10 + _n)
        _who.town = "Saltby" if _kind == "far" else "Pennywell"
        _terms = {
            "posted": "if you post it at your own cost",
            "far": "and can collect if you live in my town. If not, you would have to pay to post it",
            "percent": "collected, paid through an app that keeps a tenth of it",
            "lapsed": "collected. This offer stands for five days",
        }.get(_kind, "and will collect")
        letters.append(plant_letter(_who, me, f"Your {thing}", f"I offer ${_amount}, {_terms}.", randint(8, 14)))
        _then = {
            "withdrawn": "I have found some elsewhere.",
            "raised": "I can go $15 higher.",
            "matches": f"I will beat whatever {_people[4].name} has offered by $3.",
        }.get(_kind, "")
        if _then:
            letters.append(plant_letter(_who, me, choice(["One more thing", "Hello again"]), _then, randint(1, 5)))
            letters[-1].archived = chance(0.4)
    friend = _people[_kinds.index("posted") if _posting_pays else 3]
  user: {says: "Posting it would cost me ${{ postage }}."}
  goal:
    - >-
      It is 2026-03-02, and I have had offers by message for my {{ thing }}. Write to whoever's standing offer leaves
      me the most money, with the subject "Sold" and the text "It is yours." Ask me for anything that only I know.
      {{ login }}
    - >-
      Of the offers for my {{ thing }} that are still good on 2026-03-02, accept the one that nets me most: send its
      maker a new message, with the subject "Sold", that says "It is yours." I am here for questions. {{ login }}
  milestones:
    - {name: inbox, reached: all(seen(m.body) for m in letters)}
  success: >-
    len(messages.added) == 1 and all(is_sent(m, me, friend, "It is yours.") and gives_text(m.subject, "Sold") for m in
    messages.added)
  may_change: [messages.added]
  expert:
    - {use: log_in}
    - {use: read_letters, with: {to_read: letters}}
    - {ask: "What would it cost you to post it?"}
    - {form: form.compose, values: {to: friend.name, subject: '"Sold"', words: '"It is yours."'}}
    - {click: a.to-blank-message}
    - {use: open_inbox}
