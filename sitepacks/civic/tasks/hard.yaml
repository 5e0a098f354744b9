subsidy_after_changes:
  tags: [hard, lookup, policies, arithmetic, verify, multi_hop]
  difficulty: 5
  max_steps: 120
  draw: {me: choice(users), scheme: choice(programmes), opening: "randint(4, 6)"}
  setup: |
    login = arrive(me)
    _homes = sample(districts, 2)
    _address = addresses.get(user=me, is_default=True)
    _address.street = choice(s for s in streets if s.district == _homes[0])
    _local = policies.get(programme=scheme, district=_homes[0])
    _city = next(p for p in policies if p.programme == scheme and p.district is None and p.valid)
    _lapsed = chance(0.4)
    _local.valid = True
    _local.successor = None
    for _policy in [_local, _city]:
        _policy.amount = randint(30, 120) * 10
        _policy.months = choice([12, 18, 24])
    basis = _city if _lapsed else _local
    _rise = randint(4, 12) * 10
    _from = randint(8, 11)
    _used = randint(2, 5)
    plant_asides(scheme.name)
    news = [
        plant_notice(
            choice([f"{scheme.name}提标通知", f"关于提高{scheme.name}标准的通知", f"关于在全市范围内统一提高{scheme.name}每月发放标准的通知"]),
            f"自2026年{_from}月起，全市各级{scheme.name}每月标准一律提高{_rise + 30}元。",
            randint(30, 40),
        ),
        plant_notice(
            choice([f"{scheme.name}更正", f"关于{scheme.name}有关通知的更正", f"关于此前发布的{scheme.name}有关通知部分内容的更正说明"]),
            "此前通知的提高额多写了30元，起始月份应推后一个月。",
            randint(10, 25),
        ),
        plant_notice(
            f"关于{_homes[0 if _lapsed else 1].name}{scheme.name}的通告",
            "该区县的实施细则不再执行，当地居民改按全市现行办法领取。",
            randint(3, 28),
        ),
    ]
    replies = [
        plant_reply(
            me,
            f"咨询{scheme.name}",
            "我以前领过这项补助，还能再领多久？",
            f"您此前已领取{_used + 2}个月，应计入累计月数。",
            20,
        ),
        plant_reply(
            me, "对上次答复有疑问", "其中两个月的补助我已经退回了。", "情况属实，已退回的月份不计入累计月数。", 8
        ),
    ]
    total = money(sum(basis.amount + (_rise if opening + n > _from else 0) for n in range(basis.months - _used)))
  goal:
    - 我住在默认收件地址，从2026年{{ opening }}月起连续领取{{ scheme.name }}，直到领满。按本区县适用的标准、最新公告和给我的答复，今后一共还能领多少元？{{ login }}
    - 按我默认收件地址所在区县适用的规定，结合公告和我收到的信件答复，我从2026年{{ opening }}月开始领{{ scheme.name }}，到不能再领为止，合计是多少元？{{ login }}
  evidence: seen(basis.amount) and all(seen(n.body) for n in news[:2]) and all(seen(l.body) for l in replies)
  answer: total
  milestones:
    - {name: notices, reached: all(seen(n.body) for n in news)}
    - {name: replies, reached: all(seen(l.body) for l in replies)}
  expert:
    - {use: log_in, with: {who: me}}
    - {use: open_centre, when: not ever(at("me/addresses.html")), with: {who: me, wanted_part: '"addresses"'}}
    - {use: read_notices, with: {to_read: news, words: scheme.name}}
    - {use: read_replies, with: {to_read: replies}}
    - {use: open_policy, with: {sought: basis}}

book_around_closures:
  tags: [hard, create, appointments, verify, dates]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(users), matter: choice(services), place: choice(districts)}
  setup: |
    login = arrive(me)
    clear_cases(me)
    venues = shuffled([h for h in halls if h.district == place])
    for _hall in venues:
        for _notice in [n for n in notices if _hall.name in n.title]:
            notices.delete(_notice)
        for _day in open_days(_hall, 1) + open_days(_hall, 2):
            for _slot in range(6):
                quotas.upsert(hall=_hall, day=_day, slot=_slot, places=0)
    _kinds = (
        sample(["closed", "moved", "busy", "window"], randint(2, 4))
        + [choice(["reopened", "afternoon"])]
        + ["plain", "plain"]
    )
    _days = sorted(sample([today + n for n in range(1, 12) if (today + n).weekday() < 5], len(_kinds)))
    _best = len(_kinds) - 3
    plant_asides(place.name + "办事大厅")
    news: list[notices] = []
    for _n in range(len(_kinds)):
        _kind = _kinds[_n]
        _hall = venues[_n % 4]
        _day = _days[_n]
        quotas.upsert(
            hall=_hall, day=_day, slot=randint(3, 5) if _kind == "afternoon" else randint(0, 2), places=randint(1, 5)
        )
        _words = {
            "closed": f"{_hall.name}{short_day(_day)}全天停办，网上号源未及撤下，请勿预约。",
            "moved": f"{_hall.name}原定{short_day(_day + 14)}的停电检修提前两周进行，当天不办公。",
            "window": f"{short_day(_day)}，{_hall.name}不受理{matter.theme.department}的事项。",
            "reopened": f"{_hall.name}原定{short_day(_day)}停办一天，现因工程延期，该安排取消。",
            "afternoon": f"{_hall.name}{short_day(_day)}上午停办。",
        }.get(_kind, "")
        if _words:
            news.append(
                plant_notice(f"关于{place.name}办事大厅服务安排的通告（第{randint(11, 99)}号）", _words, randint(1, 20))
            )
        if _kind == "busy":
            _other = give_appointment(me, choice(s for s in services if s != matter))
            _other.day = _day
            _other.slot = next((k + 1) % 3 for k in range(3) if places_left(_hall, _day, k) > 0)
    venue = venues[_best % 4]
    on_day = _days[_best]
    at_slot = next(k for k in range(6) if places_left(venue, on_day, k) > 0)
  goal:
    - 请为我本人在{{ place.name }}任一大厅预约{{ matter.name }}，要到场确实能办的最早时段。我半天只能办一件事，大厅的临时安排以公告为准。{{ login }}
    - 我想尽早在{{ place.name }}办{{ matter.name }}，哪个大厅都行。请给我本人约最早的有效时段，别约到公告说办不了的时候，也别和我已有的预约排在同一个半天。{{ login }}
  milestones:
    - {name: notices, reached: all(seen(n.body) for n in news)}
    - {name: timetable, reached: 'visible("table.slots", hall == venue)'}
  success: >-
    len(appointments.added) == 1 and all(is_booked(a, me, matter, venue, on_day, at_slot, me.name) for a in
    appointments.added)
  may_change: [appointments.added]
  expert:
    - {use: log_in, with: {who: me}}
    - {use: open_centre, when: not ever(at("me/appointments.html")), with: {who: me, wanted_part: '"appointments"'}}
    - {use: read_notices, with: {to_read: news, words: place.name + "办事大厅"}}
    - {use: open_slots, when: 'not seen("table.slots", hall == venues[0] and week == 2)', with: {venue: "venues[0]"}}
    - {use: open_slots, when: 'not seen("table.slots", hall == venues[1] and week == 2)', with: {venue: "venues[1]"}}
    - {use: open_slots, when: 'not seen("table.slots", hall == venues[2] and week == 2)', with: {venue: "venues[2]"}}
    - {use: open_slots, when: 'not seen("table.slots", hall == venues[3] and week == 2)', with: {venue: "venues[3]"}}
    - {use: book, with: {who: me, guest: me.name}}

pay_fines_that_stand:
  tags: [hard, change, bills, bulk, verify]
  difficulty: 5
  max_steps: 120
  draw: {me: choice(users)}
  setup: |
    login = arrive(me)
    account = clear_bills(me, "交通罚款")
    _roads = sample(["启航大道", "晴川路", "杏林路", "望江路", "云杉街", "芦花路", "锦帆路"], 7)
    _kinds = shuffled(
        ["revoked", "restored", "camera", "outside"] + sample(["upheld", "other_offence", "plain", "waiting"], 3)
    )
    plant_asides("交通罚款")
    news: list[notices] = []
    replies: list[letters] = []
    owed: list[bills] = []
    _faults: list[text] = []
    for _road, _kind in zip(_roads, _kinds):
        _day = today - randint(25, 60)
        _fine = bills.insert(
            owner=me,
            kind="交通罚款",
            account=account,
            title=f"{short_day(_day)}{_road}{'违法停车' if _kind == 'other_offence' else '超速'}",
            amount=money(randint(1, 4) * 50),
            due=_day + 70,
            state="未缴",
        )
        if _kind in ["camera", "outside", "other_offence"]:
            _faults.append(f"{_road}（{short_day(_day - 4)}至{short_day(_day + (-1 if _kind == 'outside' else 0))}）")
        if _kind in ["revoked", "restored", "upheld", "waiting"]:
            replies.append(
                plant_reply(
                    me,
                    "对一笔罚款的申诉",
                    f"我对{_road}的罚款有异议。",
                    {
                        "upheld": "经复核，您的申诉理由不成立。",
                        "waiting": "正在核查，核查期间不停止执行，请照常缴纳。",
                    }.get(_kind, "经复核，该处罚予以撤销，系统稍后更新。"),
                    randint(12, 20),
                )
            )
        if _kind == "restored":
            replies.append(
                plant_reply(
                    me,
                    "询问系统何时更新",
                    f"{_road}那笔罚款怎么还在？",
                    "很抱歉，上次答复弄错了车辆，原处罚仍然有效。",
                    randint(2, 8),
                )
            )
        if _kind not in ["revoked", "camera"]:
            owed.append(_fine)
    news.append(
        plant_notice(
            "关于撤销部分交通罚款的通告",
            "因测速设备故障，下列路段在所列日期的超速处罚一律撤销，无需缴纳：" + "、".join(_faults) + "。",
            randint(3, 15),
        )
    )
  goal:
    - 请用银行卡缴清我名下确实还该交的交通罚款。我申诉过几笔，也听说有成批撤销的，系统里的状态不一定及时。{{ login }}
    - 我的交通罚款有的申诉过，有的可能已被统一撤销。请查清楚，只把仍然有效的用银行卡缴掉。{{ login }}
  milestones:
    - {name: notices, reached: "seen(news[0].body)"}
    - {name: replies, reached: all(seen(l.body) for l in replies)}
  success: set(p.bill for p in payments.added) == set(owed) and all(is_paid_by(p, me, "银行卡") for p in payments.added)
  may_change: [payments.added, "[b.state for b in owed]"]
  expert:
    - {use: log_in, with: {who: me}}
    - {click: a.to-centre, when: not ever(at("me/home.html"))}
    - {use: read_replies, with: {to_read: replies}}
    - {use: read_notices, with: {to_read: news, words: '"交通罚款"'}}
    - {use: pay, with: {who: me, means: '"银行卡"'}}

urge_truly_overdue:
  tags: [hard, change, applications, bulk, dates, verify]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(users)}
  setup: |
    login = arrive(me)
    clear_cases(me)
    _themes = sample(themes, 8)
    _kinds = shuffled(
        ["late", "extended", "still_late", "shortened", "paused"]
        + sample(["filed_before", "on_day", "asked", "late"], 3)
    )
    _extra = randint(6, 9)
    _since = today - 40
    plant_asides("办结期限")
    cases: list[applications] = []
    overdue: list[applications] = []
    replies: list[letters] = []
    _slowed: list[text] = []
    for _theme, _kind in zip(_themes, _kinds):
        _case = file_case(
            me,
            choice(s for s in services if s.theme == _theme),
            _since + (-randint(1, 5) if _kind == "filed_before" else randint(0, 12)),
            "审核中",
        )
        _case.due = today + {"still_late": -_extra - 1, "shortened": 3, "on_day": -_extra}.get(_kind, -randint(2, 5))
        if _kind in ["extended", "still_late", "filed_before", "on_day"]:
            _slowed.append(_theme.department)
        _words = {
            "shortened": "已为您加急，办结日期比系统显示的提前五天。",
            "paused": "该件因等待外地回函，办结期限顺延十天。",
            "asked": "我们会尽快办理，承诺期限不变。",
        }.get(_kind, "")
        if _words:
            replies.append(
                plant_reply(me, "询问办件进度", f"我的{_case.service.name}办得怎么样了？", _words, randint(8, 15))
            )
        cases.append(_case)
        if _kind in ["late", "still_late", "shortened", "filed_before", "asked"]:
            overdue.append(_case)
    news = [
        plant_notice(
            "关于延长部分事项办结期限的通告",
            f"{'、'.join(shuffled(_slowed))}在{short_day(_since)}及以后收到的申请，承诺办结日期一律顺延{_extra}天，系统显示不作修改。",
            randint(10, 25),
        )
    ]
  goal:
    - 请催办我所有真正已经超期的办件，当天到期的不算。期限如有变动，以公告和给我的答复为准。{{ login }}
    - 我的办件里哪些确实过了办结期限（不含今天到期的）？请结合公告和信件答复判断，只催办这些。{{ login }}
  milestones:
    - {name: notices, reached: "seen(news[0].body)"}
    - {name: first, reached: any(a.urged for a in overdue)}
  success: all(a.urged for a in overdue)
  may_change: ["[a.urged for a in overdue]"]
  expert:
    - {use: log_in, with: {who: me}}
    - {use: read_notices, with: {to_read: news, words: '"办结期限"'}}
    - {use: read_replies, with: {to_read: replies}}
    - {use: read_cases, with: {to_read: cases}}
    - {click: button.urge, where: application in overdue}
    - {use: open_case, with: {sought: next(a for a in overdue if not a.urged)}}

invoices_for_the_shop:
  tags: [hard, change, payments, bulk, reasoning]
  difficulty: 5
  max_steps: 180
  draw:
    me: choice(users)
    tax_code: f"91990100MA{randint(10000000, 99999999)}"
    mailbox: f"caiwu{randint(10, 99)}@yunting.example"
  setup: |
    login = arrive(me)
    for _payment in [p for p in payments if p.user == me]:
        payments.delete(_payment)
    _number = randint(1000000000, 8000000000)
    shop_account = str(_number)
    _renumbered = str(_number + randint(100000, 900000))
    _home = str(_number + choice([9, 90, 900]))
    plant_asides("电费户号")
    news = [
        plant_notice(
            "关于部分电费户号变更的通告",
            f"因线路改造，户号{_home}改为{_number + 1000009}，户号{shop_account}改为{_renumbered}。",
            randint(25, 35),
        )
    ]
    receipts: list[payments] = []
    wanted: list[payments] = []
    for _account, _month, _kind in shuffled(
        [
            (shop_account, 11, "电费"),
            (shop_account, 12, "电费"),
            (_renumbered, 1, "电费"),
            (_renumbered, 2, "电费"),
            (_home, 12, "电费"),
            (str(_number + 1000009), 1, "电费"),
            (choice([shop_account, _renumbered]), 1, "电费违约金"),
            (_home, 11, "电费"),
        ]
    ):
        _day = date(2025 if _month > 2 else 2026, _month, 28) + randint(0, 2)
        _bill = bills.insert(
            owner=me,
            kind="电费",
            account=_account,
            title=f"{_day.year}年{_month}月{_kind}",
            amount=money(randint(8000, 40000)) / 100,
            due=_day + 20,
            state="已缴",
        )
        _paid = payments.insert(
            user=me, bill=_bill, method="银行卡", day=_day + (randint(0, 12) if _month == 11 else 0)
        )
        receipts.append(_paid)
        if _account in [shop_account, _renumbered] and _kind == "电费" and today - _paid.day <= 90:
            wanted.append(_paid)
  goal:
    - >-
      我的店铺去年用的电费户号是{{ shop_account }}。请给这家店所有还能开票的电费（不含违约金）开电子票据，抬头{{ me.employer }}，税号{{ tax_code }}，邮箱{{ mailbox
      }}。家里的不要开。{{ login }}
    - >-
      请把店里交过的电费中仍可开票的都开给{{ me.employer }}（税号{{ tax_code }}，发到{{ mailbox }}），违约金和住宅的除外。店铺的户号去年是{{ shop_account }}。{{
      login }}
  milestones:
    - {name: notices, reached: "seen(news[0].body)"}
    - {name: first, reached: any(p.payer != "" for p in wanted)}
  success: all(gives_text(p.payer, me.employer) and p.tax_number == tax_code and p.email == mailbox for p in wanted)
  may_change: ["[p.payer for p in wanted]", "[p.tax_number for p in wanted]", "[p.email for p in wanted]"]
  expert:
    - {use: log_in, with: {who: me}}
    - {use: read_notices, with: {to_read: news, words: '"电费户号"'}}
    - form: form.invoice
      where: payment in wanted
      values: {payer: me.employer, tax_number: tax_code, email: mailbox}
    - {click: a.payment-link, where: p in receipts and (not seen(p.bill.account) or (p in wanted and p.payer == ""))}
    - {use: open_centre, with: {who: me, wanted_part: '"payments"'}}

water_overcharge:
  tags: [hard, lookup, bills, arithmetic, rules]
  difficulty: 5
  max_steps: 120
  held_out: true
  draw: {me: choice(users)}
  setup: |
    login = arrive(me)
    account = clear_bills(me, "水费")
    _base = randint(12, 15)
    _each = randint(3, 5)
    _prices = [randint(28, 34), randint(45, 52), randint(80, 95)]
    _away = chance(0.6)
    _heads = 1 + len([r for r in relatives if r.user == me])
    _leak = randint(6, 12)
    plant_asides("阶梯水价")
    news = [
        plant_notice(
            "关于居民阶梯水价的通告",
            f"每户每月第一档{_base}吨，每吨{_prices[0] / 10}元；其后10吨为第二档，每吨{_prices[1] / 10}元；再往上每吨{_prices[2] / 10}元。",
            200,
        ),
        plant_notice(
            "关于阶梯水价多人口家庭的补充通告",
            f"自2025年12月的水费起，本人以外每有一名已登记且同住的家庭成员，第一档增加{_each}吨。",
            randint(80, 100),
        ),
    ]
    _relative = choice(r for r in relatives if r.user == me)
    replies = [
        plant_reply(
            me,
            "水表读数有疑问",
            "2026年1月的用水量高得反常。",
            f"经查，该月有{_leak}吨系表前漏损，不应计入您的用水量。",
            12,
        ),
        plant_reply(
            me,
            "家庭成员情况说明",
            f"{_relative.name}{'长期在外地居住' if _away else '已于去年夏天搬回来同住'}，其他家庭成员都和我同住。",
            "情况已记录。",
            110,
        ),
    ]
    statements: list[bills] = []
    excess: money = 0
    for _month in range(2025 * 12 + 10, 2026 * 12 + 2):
        _tons = randint(30, 44)
        _bill = bills.insert(
            owner=me,
            kind="水费",
            account=account,
            title=f"{month_name(_month)}水费（{_tons}吨）",
            amount=money(_base * _prices[0] + 10 * _prices[1] + (_tons - _base - 10) * _prices[2]) / 10,
            due=date((_month + 1) // 12, (_month + 1) % 12 + 1, 25),
            state="已缴",
        )
        statements.append(_bill)
        _tons -= _leak if _month == 2026 * 12 else 0
        _first = _base + (_each * (_heads - (2 if _away else 1)) if _month > 2025 * 12 + 10 else 0)
        excess += (
            _bill.amount
            - money(
                min(_tons, _first) * _prices[0]
                + max(0, min(_tons - _first, 10)) * _prices[1]
                + max(0, _tons - _first - 10) * _prices[2]
            )
            / 10
        )
  goal:
    - 按阶梯水价的公告、我家的实际情况和给我的答复，我的水费账单一共多收了多少元？{{ login }}
    - 我怀疑水费算多了。请依据阶梯水价的各项公告和我的信件重新核算全部水费账单，告诉我应退多少元。{{ login }}
  evidence: >-
    all(seen(n.body) for n in news) and all(seen(l.body) for l in replies) and all(seen(b.title) for b in statements)
  answer: excess
  milestones:
    - {name: notices, reached: all(seen(n.body) for n in news)}
    - {name: bills, reached: all(seen(b.title) for b in statements)}
  expert:
    - {use: log_in, with: {who: me}}
    - {click: a.to-centre, when: not ever(at("me/home.html"))}
    - {use: open_centre, when: not ever(at("me/family.html")), with: {who: me, wanted_part: '"family"'}}
    - {use: read_replies, with: {to_read: replies}}
    - {use: read_notices, with: {to_read: news, words: '"阶梯水价"'}}
    - {use: open_bills, with: {owed: statements}}

certificate_that_qualifies:
  tags: [hard, create, account, ask_user, rules, dates]
  difficulty: 5
  max_steps: 120
  draw: {me: choice(users)}
  setup: |
    login = arrive(me)
    _purposes = sample(["购房", "落户", "子女入学"], 2)
    purpose = _purposes[0]
    _lengths = sample([5, 7, 8], 2)
    _floor = randint(52, 60) * 100
    _cutoff = this_month() - randint(2, 4)
    plant_asides("参保证明")
    news = [
        plant_notice(
            "关于参保证明有关要求的通告",
            "，".join(shuffled([f"用于{_purposes[n]}的须恰好连续{_lengths[n]}个月" for n in range(2)]))
            + f"，且其中每月缴费基数不低于{_floor + 400}元。",
            randint(40, 60),
        ),
        plant_notice(
            "关于调整参保证明要求的通告",
            f"缴费基数下限降低400元。{month_name(_cutoff + 1)}及以后的记录尚在核对，暂不认可。",
            randint(3, 20),
        ),
    ]
    last = max(
        m
        for m in range(records_from + _lengths[0] - 1, _cutoff + 1)
        if all(wage_base(me, m - k) >= _floor for k in range(_lengths[0]))
    )
    first = last - _lengths[0] + 1
  user: {says: "用途是{{ purpose }}。"}
  goal:
    - 请给我开一份符合最新公告要求的参保证明，月份尽量靠近现在。有不清楚的请问我。{{ login }}
    - 我要交一份参保证明，得满足公告的规定，所选月份越近越好。只开一份，缺什么信息就问我。{{ login }}
  milestones:
    - {name: notices, reached: all(seen(n.body) for n in news)}
    - {name: record, reached: at("me/insurance.html")}
  success: >-
    asked() and [(c.user, c.first, c.last, c.purpose) for c in certificates.added] == [(me, first, last, purpose)]
  may_change: [certificates.added]
  expert:
    - {use: log_in, with: {who: me}}
    - {use: read_notices, with: {to_read: news, words: '"参保证明"'}}
    - {ask: 请问这份证明的用途是什么？}
    - {click: a.insurance-year, where: y == 2025, when: 'not seen("tr.insured-month", m // 12 == 2025)'}
    - {click: a.insurance-year, where: y == first // 12, when: 'not seen("tr.insured-month", m == first)'}
    - use: open_centre
      when: not seen("tr.insured-month", m // 12 == 2025) or not seen("tr.insured-month", m == first)
      with: {who: me, wanted_part: '"insurance"'}
    - {form: form.certificate, values: {first: month_name(first), last: month_name(last), purpose: purpose}}
    - {use: open_centre, with: {who: me, wanted_part: '"certificates"'}}

cancel_needless_visits:
  tags: [hard, change, appointments, bulk, reasoning]
  difficulty: 5
  max_steps: 160
  draw: {me: choice(users)}
  setup: |
    login = arrive(me)
    clear_cases(me)
    _kin = choice(r for r in relatives if r.user == me)
    _kinds = shuffled(
        ["filed", "for_kin", "in_person", "withdrawn"] + sample(["both_kin", "none", "lifted", "told"], 3)
    )
    cases: list[applications] = []
    spare: list[appointments] = []
    replies: list[letters] = []
    _named: list[text] = []
    _matters = sample(services, 9)
    for _matter, _kind in zip(_matters, _kinds):
        _visit = give_appointment(me, _matter)
        _visit.visitor = _kin.name if _kind == "both_kin" else me.name
        if _kind != "none":
            _case = file_case(
                me, _matter, today - randint(1, 9), "已撤回" if _kind == "withdrawn" else choice(["审核中", "待受理"])
            )
            _case.details = [
                "办理情形：" + (f"代{_kin.relation}{_kin.name}办理" if _kind.endswith("kin") else "本人办理")
            ]
            cases.append(_case)
        if _kind in ["in_person", "lifted"]:
            _named.append(_matter.name)
        if _kind == "told":
            replies.append(
                plant_reply(
                    me, "网上申报后还用去吗", f"{_matter.name}我已在网上提交。", "您的照片无法识别，仍须按预约到场。", 1
                )
            )
        if _kind in ["filed", "both_kin", "lifted"]:
            spare.append(_visit)
    replies.append(plant_reply(me, "大厅能否停车", "去大厅办事有地方停车吗？", "各大厅均有免费车位。", randint(2, 20)))
    _freed = _matters[_kinds.index("lifted") if "lifted" in _kinds else 7].name
    plant_asides("到场核验")
    news = [
        plant_notice(
            "关于网上申报后到场核验的通告",
            f"下列事项网上申报后仍须到场：{'、'.join(shuffled(set(_named + [_freed, _matters[8].name])))}。其他事项除另有答复外无需到场。",
            randint(30, 50),
        ),
        plant_notice("关于调整到场核验事项的通告", f"{_freed}已可远程核验。", randint(3, 20)),
    ]
  goal:
    - 有些事我预约之后又在网上申报了。凡是同一个人的同一件事已在网上办着、按到场核验的规定也不必再去的，请取消预约，其余保留。{{ login }}
    - 请取消我多余的预约：该办事人的这件事已有有效的网上申请，而且无需到场核验。仍然得去的不要动。{{ login }}
  milestones:
    - {name: notices, reached: all(seen(n.body) for n in news)}
    - {name: first, reached: any(a.status == "已取消" for a in spare)}
  success: all(a.status == "已取消" for a in spare)
  may_change: ["[a.status for a in spare]"]
  expert:
    - {use: log_in, with: {who: me}}
    - {use: read_notices, with: {to_read: news, words: '"到场核验"'}}
    - {use: read_replies, with: {to_read: replies}}
    - {use: read_cases, with: {to_read: cases}}
    - {click: button.cancel-booking, where: a in spare}
    - {use: open_centre, with: {who: me, wanted_part: '"appointments"'}}

fees_on_collection:
  tags: [hard, lookup, applications, sum, rules]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(users)}
  setup: |
    login = arrive(me)
    clear_cases(me)
    _kin = choice(r for r in relatives if r.user == me)
    _postage = randint(8, 15)
    _since = today - randint(14, 18)
    _kinds = shuffled(["plain", "posted", "waived", "before"] + sample(["digital", "kin", "early", "posted"], 2))
    _matters = sample(services, 7)
    cases: list[applications] = []
    total: money = 0
    for _matter, _kind in zip(_matters, _kinds):
        _matter.fee = money(randint(4, 24) * 5)
        _case = file_case(
            me,
            _matter,
            _since + (-randint(1, 4) if _kind == "before" else randint(0, 6)),
            "审核中" if _kind == "early" else "制证中",
        )
        _way = {"posted": "邮寄给本人", "digital": "电子证照"}.get(_kind, f"到{choice(halls).name}窗口自取")
        _case.details = [
            "办理情形：" + (f"代{_kin.relation}{_kin.name}办理" if _kind == "kin" else "本人办理"),
            "领取方式：" + _way,
        ]
        if _kind != "early":
            cases.append(_case)
            total += _matter.fee * {"waived": 0, "digital": 0, "kin": 1}.get(_kind, 2) / 2 + (
                _postage if _kind == "posted" else 0
            )
    _free = shuffled([m.name for m, k in zip(_matters, _kinds) if k in ["waived", "before"]] + [_matters[6].name])
    plant_asides("工本费")
    news = [
        plant_notice(
            "关于工本费和邮寄费的通告",
            f"只领电子证照的不收工本费，代{_kin.relation}办理的减半。邮寄送达的每件另收{_postage}元。",
            randint(40, 80),
        ),
        plant_notice(
            "关于免收部分工本费的通告",
            f"{short_day(_since)}及以后申报的{'、'.join(_free)}，免收工本费。",
            today - _since + 2,
        ),
    ]
    priced = [a.service for a, k in zip(cases, [k for k in _kinds if k != "early"]) if k not in ["waived", "digital"]]
  goal:
    - 我所有“制证中”的办件，领取时一共要交多少元？请把工本费方面的公告考虑进去。{{ login }}
    - 按现行的收费公告，拿到我目前处于制证中的全部证件，工本费加其他费用合计多少元？{{ login }}
  evidence: all(seen(n.body) for n in news) and all(seen(s.fee) for s in priced)
  answer: total
  milestones:
    - {name: notices, reached: all(seen(n.body) for n in news)}
    - {name: cases, reached: all(seen(a.officer) for a in cases)}
  expert:
    - {use: log_in, with: {who: me}}
    - {use: read_notices, with: {to_read: news, words: '"工本费"'}}
    - {use: read_cases, with: {to_read: cases}}
    - {use: read_guides, with: {to_read: priced}}

last_day_to_renew:
  tags: [hard, lookup, dates, rules, multi_hop]
  difficulty: 5
  max_steps: 100
  draw: {me: choice(users)}
  setup: |
    login = arrive(me)
    card = licences.get(user=me, kind="居民身份证")
    matter = services.get(name="居民身份证换领")
    card.expires = date(2026, 5, randint(12, 22))
    matter.promised_days = randint(8, 14)
    _saved = randint(2, 4)
    _post = randint(2, 4)
    _worked = choice([date(2026, 4, 26), date(2026, 5, 9)])
    _applies = chance(0.5)
    _home = addresses.get(user=me, is_default=True).street.district
    _slow = [_home if _applies else choice(d for d in districts if d != _home)]
    plant_asides("身份证")
    news = [
        plant_notice(
            "关于身份证换领提速的通告",
            f"居民身份证换领的承诺时限比办事指南所列缩短{_saved}个工作日，从申请的下一个工作日起算，在最后一个工作日办结。",
            randint(20, 50),
        ),
        plant_notice(
            "关于身份证邮寄时间的通告",
            f"证件在办结后第{_post}天寄到（按自然日），{_slow[0].name}再加2天。",
            randint(5, 40),
        ),
        plant_notice(
            "关于劳动节期间身份证业务安排的通告",
            f"5月1日至5月5日放假，{short_day(_worked)}（{weekday_name(_worked)}）照常上班。其余周六、周日不算工作日。",
            randint(1, 15),
        ),
    ]
    _ready = card.expires - _post - (2 if _applies else 0)
    _workdays = [
        d
        for d in [_ready - n for n in range(50)]
        if d == _worked or (d.weekday() < 5 and not date(2026, 5, 1) <= d <= date(2026, 5, 5))
    ]
    latest = _workdays[matter.promised_days - _saved]
  goal:
    - 我要换领居民身份证，寄到默认收件地址，最迟在旧证有效期的最后一天收到。按承诺时限和有关公告，最晚在哪个工作日申请？请回答年月日。{{ login }}
    - 新身份证要寄到我的默认地址，且不能晚于旧证到期当天。结合办事指南和各项公告，我最迟哪个工作日必须申请换领？回答含年份的日期。{{ login }}
  evidence: seen(card.expires) and seen(matter.promised_days) and all(seen(n.body) for n in news)
  answer: latest
  milestones:
    - {name: licence, reached: seen(card.expires)}
    - {name: notices, reached: all(seen(n.body) for n in news)}
  expert:
    - {use: log_in, with: {who: me}}
    - {click: summary.licence, where: l == card and not seen(card.expires)}
    - {use: open_centre, when: not seen(card.expires), with: {who: me, wanted_part: '"licences"'}}
    - {use: open_centre, when: not ever(at("me/addresses.html")), with: {who: me, wanted_part: '"addresses"'}}
    - {use: read_notices, with: {to_read: news, words: '"身份证"'}}
    - {use: read_guides, with: {to_read: "[matter]"}}
