repair_false_figures:
  tags: [hard, change, history, bulk, verify]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(editors()), towns: 'sample(every("city"), 6)'}
  setup: |
    login = arrive(me)
    _people = other_editors(me, 10)
    meddler = _people[0]
    alias = _people[1]
    meddler.blocked = True
    for _edit in [r for r in revisions if r.author in [meddler, alias]]:
        _edit.author = _people[9]
    _notice = topics.insert(member=meddler, heading="Blocked")
    plant_remark(_notice, users[1], f"You are blocked for inventing figures, here and as {alias.name}.", 1)
    _kinds = shuffled(["buried", "twice", "alias", "sourced"] + sample(["undone", "half_undone", "plain"], 2))
    damage: list[revisions] = []
    spots: list[sections] = []
    texts: list[text] = []
    for _town, _kind in zip(towns, _kinds):
        _label = choice(["Population", "Elevation"])
        _right = figure(_town, _label)
        _why = choice(wordings("summary"))
        damage.append(
            edit_figure(_town, _label, _right + randint(11, 60), alias if _kind == "alias" else meddler, _why, 12)
        )
        if _kind == "twice":
            damage.append(edit_figure(_town, _label, _right + randint(61, 99), alias, "Corrected", 9))
        if _kind in ["undone", "half_undone", "sourced"]:
            damage.append(
                edit_figure(
                    _town,
                    _label,
                    _right + {"undone": 0, "half_undone": 9, "sourced": -7}[_kind],
                    _people[2],
                    "From the new survey, which replaces all earlier figures"
                    if _kind == "sourced"
                    else "Put back the old figure, from memory",
                    6,
                )
            )
        if _kind == "buried":
            damage.append(edit_figure(_town, "Founded", figure(_town, "Founded") + 3, _people[3], "Per the charter", 5))
        if _kind not in ["undone", "sourced"]:
            spots.append(box(_town))
            texts.append(with_figure(_town, _label, _right))
  goal:
    - >-
      The person behind the account {{ meddler.name }} has been inventing infobox figures. Wherever a figure that they
      touched is still wrong, restore what it was before they came. Keep every properly sourced edit by others.
      {{ login }}
    - >-
      Clean up after whoever ran the account {{ meddler.name }}: each infobox figure that they falsified should read
      as it did beforehand, unless someone has since replaced it from a source. Change nothing else. {{ login }}
  milestones:
    - {name: diff, reached: any(seen(r.before) for r in damage)}
    - {name: first, reached: "any(reads_as(s, t) for s, t in zip(spots, texts))"}
  success: all(reads_as(s, t) for s, t in zip(spots, texts)) and all_edits_are(me, spots)
  may_change: [revisions.added, "[s.body for s in spots]"]
  expert:
    - {use: log_in}
    - {use: read_users, with: {to_read: "[meddler]"}}
    - use: open_contributions
      when: not seen("h1.contributions-heading", member == meddler)
      with: {writer: meddler}
    - {use: open_contributions, when: 'not seen("h1.contributions-heading", member == alias)', with: {writer: alias}}
    - {use: read_diffs, with: {to_read: damage}}
    - use: publish
      with:
        edited: next(s for s, t in zip(spots, texts) if s.body != t)
        new_text: next(t for s, t in zip(spots, texts) if s.body != t)
        because: '""'
        small: "False"

close_poll_on_talk:
  tags: [hard, change, talk, edit, rules, count]
  difficulty: 5
  max_steps: 140
  draw: {me: choice(editors()), wanted: choice(every("peak"))}
  setup: |
    login = arrive(me)
    _people = other_editors(me, 10)
    _heights = sample([h for h in range(2100, 3900, 13) if h != figure(wanted, "Height")], 3)
    _months = date(2025, randint(3, 9), 1)
    policy = plant_guide(
        "Closing a poll",
        [
            "The figure with the most voices wins. Each editor has one voice, and their last word counts.",
            f"Leave out blocked accounts, and those made on or after {on(_months)}. An administrator's voice "
            "counts twice.",
            "A poll is open for 14 days after the day on which it was started.",
        ],
    )
    _poll = plant_topic(wanted, "Poll on the height")
    talk = [
        plant_remark(
            _poll,
            _people[9],
            f"The Annals give {_heights[0]:,} m, the Gazetteer {_heights[1]:,} m and the Survey {_heights[2]:,} "
            "m. I take no side.",
            25,
        )
    ]
    _order = shuffled(range(3))
    _books = ["the Annals", "the Gazetteer", "the Survey"]
    _flaws = sample(["blocked", "new", "late", "switch"], 3)
    voters = _people[:9]
    voters[0].admin = True
    _votes: list[tuple[int, int, text]] = []
    for _n in range(9):
        _flaw = _flaws[_n - 6] if _n > 5 else ""
        _pick = _order[[0, 0, 1, 1, 2, 2, 1, 1, 2][_n]]
        voters[_n].joined = _months + (randint(0, 20) if _flaw == "new" else -randint(1, 600))
        voters[_n].blocked = _flaw == "blocked"
        _votes.append(
            (
                randint(5, 10) if _flaw == "late" else randint(15, 24),
                _n,
                choice([f"I am for {_books[_pick]}.", f"{_heights[_pick]:,} m, surely."]),
            )
        )
        if _flaw == "switch":
            _votes.append((randint(11, 13), _n, f"I take mine back, and side with {voters[1].name}."))
    for _vote in reversed(sorted(_votes)):
        talk.append(plant_remark(_poll, voters[_vote[1]], _vote[2], _vote[0]))
    spot = box(wanted)
    expected = with_figure(wanted, "Height", _heights[_order[0]])
  goal:
    - >-
      Close the poll on the height of {{ wanted.title }} as the help pages direct, by putting the winning figure in
      its infobox. Write nothing on the talk page. {{ login }}
    - >-
      Set the height in the infobox of {{ wanted.title }} to whichever figure won the poll on its talk page under
      Cartulary's rules. Make no other change. {{ login }}
  milestones:
    - {name: policy, reached: seen(policy.paragraphs)}
    - {name: talk, reached: "seen(talk[0].body)"}
  success: is_edited(spot, expected, me)
  may_change: [revisions.added, spot.body]
  expert:
    - {use: log_in}
    - {use: read_guide}
    - {use: read_talk, with: {to_read: talk}}
    - {use: read_users, with: {to_read: voters}}
    - {use: publish, with: {edited: spot, new_text: expected, because: '""', small: "False"}}

sourced_population:
  tags: [hard, lookup, history, sum, verify]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(editors()), realm: choice(every("realm"))}
  setup: |
    login = arrive(me)
    _people = other_editors(me, 10)
    towns = sample([a for a in filed_under(shelf_of("Cities", realm))], 4)
    policy = plant_guide(
        "Sources",
        [
            "An edit to a figure is sourced if its summary names the Gazetteer, the Annals or the Chancery "
            "Rolls, and nobody has shown on the talk page that the source says otherwise.",
            "The sourced figure is that of the latest sourced edit to it, whatever the article shows now.",
        ],
    )
    _kinds = shuffled(
        ["guess", "refuted", choice(["other_field", "doubted"]), choice(["hearsay", "doubted", "other_field"])]
    )
    changes: list[revisions] = []
    talk: list[remarks] = []
    total = 0
    for _town, _kind in zip(towns, _kinds):
        _counts = [figure(_town, "Population") + n for n in sample(range(100, 4000), 3)]
        edit_figure(_town, "Population", _counts[0], _people[0], "From the Chancery Rolls", 40)
        _good = edit_figure(_town, "Population", _counts[1], _people[1], "Checked against the Annals", 30)
        _last = edit_figure(
            _town,
            "Population",
            _counts[2],
            _people[2],
            {"refuted": "Per the Gazetteer", "doubted": "Per the Gazetteer", "hearsay": "My uncle counted them"}.get(
                _kind, "Updated"
            ),
            20,
        )
        if _kind == "other_field":
            edit_figure(_town, "Elevation", figure(_town, "Elevation") + 4, _people[3], "Per the Gazetteer", 10)
        if _kind in ["refuted", "doubted"]:
            _debate = plant_topic(_town, "The latest population")
            plant_remark(_debate, _people[4], f"Is the figure from {_people[2].name} really in the Gazetteer?", 15)
            talk.append(
                plant_remark(
                    _debate,
                    _people[5],
                    "I have it open, and "
                    + (
                        "that is the figure for the next town down the page."
                        if _kind == "refuted"
                        else "it is just as they say."
                    ),
                    14,
                )
            )
        changes.append(_last if _kind == "doubted" else _good)
        total += _counts[2 if _kind == "doubted" else 1]
    listing = spoken_list([a.title for a in towns])
  goal:
    - >-
      What do the sourced populations of {{ listing }} add up to, as Cartulary's help page on sources defines them?
      {{ login }}
    - >-
      Using only figures that count as sourced under Cartulary's help pages, give the combined population of
      {{ listing }}. {{ login }}
  evidence: seen(policy.paragraphs) and all(seen(r.summary) for r in changes)
  answer: total
  milestones:
    - {name: policy, reached: seen(policy.paragraphs)}
    - {name: history, reached: any(seen(r.summary) for r in changes)}
  expert:
    - {use: log_in}
    - {use: read_talk, with: {to_read: talk}}
    - {use: read_diffs, with: {to_read: changes}}
    - {use: read_guide}

review_good_articles:
  tags: [hard, change, categories, bulk, rules, verify]
  difficulty: 5
  max_steps: 200
  draw: {me: choice(editors()), entries: 'sample(every("work"), 6)'}
  setup: |
    login = arrive(me)
    _people = other_editors(me, 10)
    shelf = category_named("Good articles")
    for _entry in filed_under(shelf):
        _entry.cats.remove(shelf)
    _days = choice([20, 30])
    policy = plant_guide(
        "Good articles",
        [
            "A good article cites at least three different works in its references.",
            "Its talk page has no dispute that the editor who raised it still holds to.",
            f"No edit to it has been taken back in the last {_days} days, unless by the editor who made it.",
        ],
    )
    _kinds = shuffled(
        [choice(["same_work", "disputed"]), "reverted", "self", "conceded"]
        + sample(["old_revert", "disputed", "same_work", "reopened"], 2)
    )
    talk: list[remarks] = []
    changes: list[revisions] = []
    batch: list[articles] = []
    for _entry, _kind in zip(entries, _kinds):
        _entry.cats.add(shelf)
        for _debate in [t for t in topics if t.article == _entry]:
            topics.delete(_debate)
        for _edit in [r for r in revisions if r.article == _entry and r.day > today - 50]:
            _edit.day = today - 50
        _books = shuffled(
            ["The Annals of the Eight Realms", "A Dictionary of Ethranian Names", "Travels with a Measuring Chain"]
        )
        _cited = part(_entry, "References")
        rewrite(
            _cited,
            _cited.body,
            "\n".join(
                [
                    f"* {_books[n]}, p. {randint(10, 300)}."
                    for n in ([0, 1, 0, 1] if _kind == "same_work" else [0, 1, 0, 2])
                ]
            ),
        )
        _debate = plant_topic(_entry, "The date is disputed")
        plant_remark(_debate, _people[0], "I dispute the year of completion.", 19)
        plant_remark(_debate, _people[1], "The colophon settles it. Resolved.", 17)
        if _kind != "disputed":
            plant_remark(_debate, _people[0], "Very well, I am content.", 16)
        talk.append(
            plant_remark(
                _debate,
                _people[0 if _kind == "reopened" else 2],
                "The colophon proves to be a forgery, so I dispute it again."
                if _kind == "reopened"
                else "I have my doubts about it too."
                if _kind == "conceded"
                else "Good to have that settled.",
                8,
            )
        )
        _piece = part(_entry, "Reception")
        _age = _days + 3 if _kind == "old_revert" else _days - randint(2, 9)
        _added = edit_on(
            today - _age - 1, _piece, _piece.body + " " + choice(wordings("sentence")), _people[3], "Expanded"
        )
        changes.append(_added)
        if _kind in ["reverted", "self", "old_revert"]:
            edit_on(
                today - _age, _piece, _added.before, _people[3 if _kind == "self" else 4], choice(["Tidied", "Trimmed"])
            )
        if _kind in ["same_work", "disputed", "reverted", "reopened"]:
            batch.append(_entry)
  goal:
    - >-
      Today is 2 March 2026. Take out of the category "Good articles" every article that no longer meets the criteria
      in the help pages. {{ login }}
    - >-
      Review the category "Good articles" against Cartulary's written criteria as of 2 March 2026, and remove the
      category from each article that fails. {{ login }}
  milestones:
    - {name: policy, reached: seen(policy.paragraphs)}
    - {name: first, reached: any(shelf not in a.cats for a in batch)}
  success: not any(shelf in a.cats for a in batch) and all(a.cats | set([shelf]) == old(a.cats) for a in batch)
  may_change: [revisions.added, "[a.cats for a in batch]"]
  expert:
    - {use: log_in}
    - {use: read_guide}
    - {use: open_category, when: 'not seen("h1.category-heading", category == shelf)', with: {group: shelf}}
    - {use: read_talk, with: {to_read: talk}}
    - {use: read_histories, with: {to_read: changes}}
    - {click: button.drop-category, where: article in batch and c == shelf}
    - {use: open_tool, with: {subject: next(a for a in batch if shelf in a.cats), which: '"categorise"'}}

years_across_calendars:
  tags: [hard, lookup, multi_hop, arithmetic, dates, verify]
  difficulty: 5
  max_steps: 100
  held_out: true
  draw: {book: choice(every("work")), battle: choice(every("battle")), realms: 'sample(every("realm"), 3)'}
  setup: |
    _writer = linked(book, "Author")
    _shifts = sample(range(12, 70), 3)
    _signs = [choice([1, -1]) for n in range(3)]
    _born = figure(_writer, "Born")
    _fought = figure(battle, "Year")
    trail = [
        box(book),
        append_to(
            part(_writer, "Early life"), f"The years in this article follow the calendar of [[{realms[0].title}]]."
        ),
        append_to(
            part(battle, "Background"), f"The year of the battle is given by the calendar of [[{realms[1].title}]]."
        ),
    ]
    trail.append(
        append_to(
            part(realms[0], "Culture"),
            f"Its calendar began {_shifts[0]} years {'before' if _signs[0] > 0 else 'after'} the common one.",
        )
    )
    trail.append(
        append_to(
            part(realms[1], "Culture"),
            f"Its calendar calls {600 + _signs[1] * _shifts[1]} the year that [[{realms[2].title}]] calls 600.",
        )
    )
    trail.append(
        append_to(
            part(realms[2], "Culture"),
            f"The year 1 of its calendar was the common year {_shifts[2] + 1}."
            if _signs[2] < 0
            else f"The common year 1 was the year {_shifts[2] + 1} of its calendar.",
        )
    )
    gap = abs(_fought - _signs[1] * _shifts[1] - _signs[2] * _shifts[2] - _born + _signs[0] * _shifts[0])
  goal:
    - How many years really lie between the birth of the author of "{{ book.title }}" and the {{ battle.title }}?
    - >-
      By Cartulary's account, how many years apart were the {{ battle.title }} and the birth of whoever wrote
      "{{ book.title }}"?
  evidence: all(seen(s.body) for s in trail[1:])
  answer: gap
  unit: years
  milestones:
    - {name: author, reached: "seen(trail[1].body)"}
    - {name: battle, reached: "seen(trail[2].body)"}
  expert:
    - {use: read_in_turn, with: {route: trail}}

peaks_in_one_measure:
  tags: [hard, lookup, categories, arithmetic, verify]
  difficulty: 5
  max_steps: 120
  draw: {realms: 'sample(every("realm"), 2)'}
  setup: |
    realm = realms[0]
    shelf = shelf_of("Peaks", realm)
    _own = filed_under(shelf)
    _guests = sample([a for a in every("peak") if shelf not in a.cats], 3)
    _spans = sample([2, 3, 4, 5], 2)
    trail = [
        append_to(part(realms[n], "Geography"), f"Its surveyors measure in rods of {_spans[n]} m.") for n in range(2)
    ]
    _kinds = shuffled(["rods", "foreign", "above", "fallen", choice(["plain", "rods"])])
    _peaks = _own + _guests[:2]
    _base = choice(every("city"))
    total = 0
    for _peak, _kind in zip(_peaks, _kinds):
        _peak.cats.add(shelf)
        _height = randint(400, 900) if _kind in ["rods", "foreign"] else randint(1300, 3000)
        _written = {
            "rods": "rods",
            "foreign": f"rods of [[{realms[1].title}]]",
            "above": f"m above the market of [[{_base.title}]]",
        }.get(_kind, "m")
        rewrite(box(_peak), fact_line(_peak, "Height"), f"| Height = {_height:,} {_written}")
        if _kind == "rods" and _peak not in _own:
            rewrite(box(_peak), f"{_height:,} rods", f"{_height:,} rods of [[{realm.title}]]")
        _loss = randint(20, 90)
        if _kind == "fallen":
            append_to(
                part(_peak, "Geology"), f"Since the height was measured, a rockfall has taken {_loss} m off the summit."
            )
        trail.append(box(_peak))
        total += {
            "rods": _height * _spans[0],
            "foreign": _height * _spans[1],
            "above": _height + figure(_base, "Elevation"),
            "fallen": _height - _loss,
        }.get(_kind, _height)
    for _peak in _guests[:2]:
        append_to(part(_peak, "Climbing"), f"The summit itself has lain in [[{realm.title}]] since the last treaty.")
    _guests[2].cats.add(shelf)
    append_to(
        part(_guests[2], "Climbing"),
        f"One route starts in [[{realm.title}]], though the summit lies well beyond its border.",
    )
    trail.append(box(_base))
  goal:
    - >-
      Of the mountains in the category "{{ shelf.name }}", take those whose summits are in {{ realm.title }}. What do
      their present heights above the sea add up to, in metres?
    - >-
      Add up, in metres above sea level, the height today of each peak in the category "{{ shelf.name }}" that has its
      summit inside that realm.
  evidence: all(seen(s.body) for s in trail)
  answer: total
  unit: metres
  milestones:
    - {name: category, reached: 'seen("h1.category-heading", category == shelf)'}
    - {name: peak, reached: "seen(trail[2].body)"}
  expert:
    - {use: open_category, when: 'not seen("h1.category-heading", category == shelf)', with: {group: shelf}}
    - {use: read_in_turn, with: {route: "trail[2:] + trail[:2]"}}

thank_first_writer:
  tags: [hard, create, history, multi_hop, reasoning]
  difficulty: 5
  max_steps: 120
  draw: {me: choice(editors()), towns: 'sample(every("city"), 2)', count: "randint(14, 60)"}
  setup: |
    login = arrive(me)
    _people = other_editors(me, 10)
    wanted = towns[0]
    _wording = f"The eel fair draws {count} boats."
    sentence = f"Some {count} boats come to the eel fair."
    _piece = part(wanted, "Economy")
    _plain = _piece.body
    _origin = part(towns[1], "Culture")
    _copied = chance(0.6)
    _source = _origin if _copied else _piece
    _before = _source.body
    changes = [
        edit_on(today - 50, _source, _before + "\nAn eel fair is held each autumn.", _people[0], "Added the eel fair")
    ]
    changes.append(
        edit_on(
            today - 47, _source, _before + f"\nThe eel fair draws {count + 10} boats.", _people[1], "Number of boats"
        )
    )
    changes.append(
        edit_on(today - 44, _source, _before + "\n" + _wording, _people[2], choice(["Typo", "Copy edit", ""]))
    )
    first = changes[-1]
    if _copied:
        changes.append(edit_on(today - 40, _origin, _before, _people[3], "Wrong town"))
        changes.append(
            edit_on(today - 40, _piece, _plain + "\n" + _wording, _people[3], f"Brought over from {towns[1].title}")
        )
    _age = 35
    for _step in sample(["blanked", "changed", "other"], randint(2, 3)):
        _now = _piece.body
        changes.append(
            edit_on(
                today - _age,
                _piece,
                {
                    "blanked": _plain,
                    "changed": _now.replace(f"draws {count}", "draws 900"),
                    "other": _now + "\n" + choice(wordings("sentence")),
                }[_step],
                _people[4],
                "Improved",
            )
        )
        changes.append(
            edit_on(
                today - _age + 1,
                _piece,
                _now,
                choice(_people[5:8]),
                "Added the right number of boats" if _step != "other" else "Trimmed",
            )
        )
        _age -= 6
    changes.append(edit_on(today - 9, _piece, _plain + "\n" + sentence, _people[8], "Wrote up the eel fair"))
    for _n in range(randint(0, 6)):
        _aside = part(_source.article, "Climate")
        edit_on(today - 8 + _n, _aside, _aside.body + " " + choice(wordings("sentence")), _people[9], "Expanded")
  goal:
    - >-
      The article {{ wanted.title }} says "{{ sentence }}" Send thanks for the one edit that first brought this exact
      number into Cartulary, in whatever words and on whatever page. {{ login }}
    - >-
      Who first told Cartulary that the eel fair now described in {{ wanted.title }} has {{ count }} boats? Thank them
      for that very edit, wherever they made it, and for no other. {{ login }}
  milestones:
    - {name: history, reached: "seen(changes[-1].summary)"}
    - {name: diff, reached: seen(first.before)}
  success: "[(t.user, t.revision) for t in thanks.added] == [(me, first)]"
  may_change: [thanks.added]
  expert:
    - {use: log_in}
    - {use: read_diffs, with: {to_read: "list(reversed(changes[2:]))"}}
    - {click: button.send-thanks, where: revision == first}
    - {click: button.toggle-thanks, where: revision == first and not thanking}
    - {use: open_diff, with: {change: first}}

protect_edit_wars:
  tags: [hard, change, history, bulk, rules, count]
  difficulty: 5
  max_steps: 200
  draw: {me: choice(editors()), entries: 'sample(every("battle"), 5)'}
  setup: |
    login = arrive(me)
    _people = other_editors(me, 10)
    me.admin = True
    _days = choice([7, 10])
    policy = plant_guide(
        "Edit wars",
        [
            f"Protect an article for Edit warring when it has had three reverts or more in the last {_days} "
            "days. A revert is any edit that puts a section back as it was, whatever its summary.",
            "It is no revert to take back your own edit, or one by an account that is now blocked.",
        ],
    )
    for _watch in [w for w in watches if w.user == me]:
        watches.delete(_watch)
    vandal = _people[9]
    vandal.blocked = True
    _kinds = shuffled(["hidden", "vandal", "labelled"] + sample(["war", "stale", "own", "hidden"], 2))
    changes: list[revisions] = []
    batch: list[articles] = []
    for _entry, _kind in zip(entries, _kinds):
        watches.insert(user=me, article=_entry)
        _entry.protection = ""
        for _edit in [r for r in revisions if r.article == _entry and r.day > today - 30]:
            _edit.day = today - 30
        _low = figure(_entry, "Soldiers")
        _pair = sample(_people[:8], 2)
        _amounts = [_low + 300, _low, _low + 300, _low + (200 if _kind == "labelled" else 0)]
        _authors = {
            "vandal": [vandal, _pair[1], _pair[0], _pair[1]],
            "own": [_pair[0], _pair[1], _pair[1], _pair[0]],
        }.get(_kind, [_pair[0], _pair[1], _pair[0], _pair[1]])
        _ages = [_days + 4, _days + 2 if _kind == "stale" else _days - 2, 3, 1]
        for _n in range(4):
            changes.append(
                edit_figure(
                    _entry,
                    "Soldiers",
                    _amounts[_n],
                    _authors[_n],
                    choice(["Typo", "Per the Annals", "Copy edit"]) if _n == 0 or _kind == "hidden" else "Reverted",
                    _ages[_n],
                )
            )
        if _kind in ["hidden", "war"]:
            batch.append(_entry)
  goal:
    - >-
      It is 2 March 2026. Apply the help page on edit wars to the articles on my watchlist, and protect exactly those
      that it says to. {{ login }}
    - >-
      As an administrator, protect each article on my watchlist that is in an edit war on 2 March 2026, as the help
      pages define one. Leave the others open. {{ login }}
  milestones:
    - {name: policy, reached: seen(policy.paragraphs)}
    - {name: first, reached: any(a.protection != "" for a in batch)}
  success: all(a.protection == "Edit warring" for a in batch)
  may_change: [revisions.added, "[a.protection for a in batch]"]
  expert:
    - {use: log_in}
    - {use: read_guide}
    - {click: "#pt-watchlist", when: not ever(at("account/watchlist.html"))}
    - {use: read_diffs, with: {to_read: changes}}
    - {use: read_users, with: {to_read: "[vandal]"}}
    - form: "#protectform"
      where: article in batch and article.protection != "Edit warring"
      values: {level: '"admins"', reason: '"Edit warring"'}
    - {use: open_tool, with: {subject: next(a for a in batch if a.protection != "Edit warring"), which: '"protect"'}}

span_of_standing_bridges:
  tags: [hard, lookup, table, sum, verify]
  difficulty: 5
  max_steps: 100
  draw: {wanted: choice(every("river")), year: "randint(90, 100) * 10"}
  setup: |
    _people = sample(editors(), 3)
    piece = part(wanted, "Crossings")
    _names = shuffled(["Toll", "Swan", "Millers", "Pilgrim", "Crooked", "Abbey", "Fishers", "Tanners", "Salt", "Queen"])
    _kinds = ["fallen", "twin", "rebuilt", "typo", "doubted", "widened", "plain", "timber", "early", "mended"]
    _spans = [randint(40, 220) for k in _kinds]
    _rows = [
        row_line(
            [
                f"{_names[n]} Bridge",
                str(year - randint(1, 60) if _kinds[n] == "early" else year + randint(1, 90)),
                str(_spans[n]),
                "Timber" if _kinds[n] in ["rebuilt", "timber"] else "Stone",
            ]
        )
        for n in range(10)
    ]
    _rows.append(_rows[1].replace(_names[1], "Lovers"))
    rewrite(piece, piece.body, "\n".join(["! Bridge !! Built !! Span (m) !! Material"] + shuffled(_rows)))
    _extra = randint(8, 30)
    _facts = [
        f"The {_names[0]} Bridge was swept away in the last great flood.",
        f"Boatmen know the {_names[1]} Bridge as the Lovers Bridge.",
        f"The {_names[2]} Bridge has since been remade in stone, to the same span.",
        f"The {_names[5]} Bridge has since been made {_extra} m {'longer' if _extra % 2 == 0 else 'wider'}.",
        f"The {_names[9]} Bridge fell in a frost, and was put up again exactly as before.",
    ]
    for _heading, _words in zip(shuffled(["Course", "Navigation", "Folklore", "Wildlife", "Course"]), _facts):
        append_to(part(wanted, _heading), _words)
    append_to(
        part(wanted, "Navigation"),
        "The table of crossings is old, and some of its spans have been questioned in discussion.",
    )
    _debate = plant_topic(wanted, "Spans in the table")
    plant_remark(
        _debate,
        _people[0],
        f"I think that the {_names[3]} Bridge is 20 m longer than we say, and the {_names[4]} Bridge 15 m shorter.",
        30,
    )
    _agreed = choice([3, 4])
    talk = [
        plant_remark(
            _debate,
            _people[1],
            f"I have measured both. You are right about the {'first' if _agreed == 3 else 'second'}, and the "
            "table is right about the other.",
            20,
        )
    ]
    plant_remark(_debate, _people[0], "Agreed, and thank you.", 19)
    total = (
        sum(_spans[n] for n in [1, 2, 3, 4, 5, 6, 9])
        + (20 if _agreed == 3 else -15)
        + (_extra if _extra % 2 == 0 else 0)
    )
  goal:
    - >-
      What is the true total span, in metres, of the stone bridges that stand on the {{ wanted.title }} today and were
      first built after {{ year }}?
    - >-
      Take the bridges over the {{ wanted.title }} that date from after {{ year }}, are of stone now, and still stand.
      By the best that Cartulary knows, how many metres do their spans come to?
  evidence: seen(piece.body) and seen(talk[0].body)
  answer: total
  unit: metres
  milestones:
    - {name: article, reached: seen(piece.body)}
  expert:
    - {use: read_in_turn, with: {route: "[piece]"}}
    - {use: read_talk, with: {to_read: talk}}

watch_books_of_pupils:
  tags: [hard, change, ask_user, multi_hop, bulk]
  difficulty: 5
  max_steps: 200
  draw: {me: choice(editors()), index: choice(every("disambiguation"))}
  require: len([a for a in every("scholar") if a.title.startswith(index.title + " (")]) == 2
  setup: |
    login = arrive(me)
    _people = other_editors(me, 10)
    _pair = shuffled([a for a in every("scholar") if a.title.startswith(index.title + " (")])
    master = _pair[0]
    _others = sample(
        [
            a
            for a in every("scholar")
            if a not in _pair and figure(master, "Born") + 5 <= figure(a, "Born") <= figure(master, "Died") - 15
        ],
        7,
    )
    for _scholar in [a for a in every("scholar") if master.title in fact(a, "Teacher")]:
        set_link(_scholar, "Teacher", _pair[1] if _scholar != _pair[1] else _others[6])
    pupils = _others[:3]
    for _scholar in pupils[:2]:
        set_link(_scholar, "Teacher", master)
    set_link(pupils[2], "Teacher", _others[6])
    append_to(part(pupils[2], "Career"), f"A second apprenticeship followed, as a pupil of [[{master.title}]].")
    set_link(_others[3], "Teacher", _pair[1])
    append_to(part(_others[4], "Career"), f"A plea to be taken as a pupil by [[{master.title}]] was refused.")
    _writers = [_others[n] for n in [0, 1, 2, 0, 3, 4]]
    _books: list[articles] = []
    for _writer in _writers:
        _books.append(
            choice(
                a
                for a in every("work")
                if a not in _books and figure(_writer, "Born") + 18 <= figure(a, "Completed") <= figure(_writer, "Died")
            )
        )
    for _book in [a for a in every("work") if linked(a, "Author") in pupils]:
        set_link(_book, "Author", _others[5])
    for _book, _writer in zip(_books, _writers):
        set_link(_book, "Author", _writer)
    append_to(
        part(_books[3], "Reception"),
        f"The name on the title page is now known to be false, and the book is by [[{_others[4].title}]].",
    )
    batch = _books[:3]
    for _watch in [w for w in watches if w.user == me]:
        watches.delete(_watch)
    trail = [box(a) for a in pupils + _books[:4]]
  user: {says: "I mean {{ master.title }}."}
  goal:
    - >-
      Add to my watchlist every book that was really written by a pupil of {{ index.title }}. Take a book's author
      from its infobox unless its article disowns that. Ask me if anything is unclear. {{ login }}
    - >-
      Watch all the books by those who studied under {{ index.title }}, and nothing else. A book's infobox gives its
      author, except where its text says that this is false. Check with me rather than guess. {{ login }}
  milestones:
    - {name: pupils, reached: "all(seen(s.body) for s in trail[:3])"}
    - {name: first, reached: any(w.article in batch for w in watches.added)}
  success: asked() and set((w.user, w.article) for w in watches.added) == set((me, a) for a in batch)
  may_change: [watches.added]
  expert:
    - {use: log_in}
    - {ask: "Two scholars have that name. Which do you mean?"}
    - use: open_tool
      when: not seen("h1.links-heading", article == master)
      with: {subject: master, which: '"links"'}
    - {use: read_in_turn, with: {route: "trail[:3]"}}
    - use: open_tool
      when: not all(seen(s.article.title) for s in trail)
      with:
        subject: linked(next(s for s in trail if not seen(s.article.title)).article, "Author")
        which: '"links"'
    - {use: read_in_turn, with: {route: trail}}
    - {click: button.toggle-watch, where: "article in batch and watches.get(user=me, article=article) is None"}
    - {use: open_article, with: {sought: "next(a for a in batch if watches.get(user=me, article=a) is None)"}}
