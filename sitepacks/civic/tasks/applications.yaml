apply_online:
  tags: [change, form, wizard, long, applications]
  difficulty: 4
  max_steps: 70
  draw: {me: choice(users), matter: choice(services), suspended: is_blocked()}
  target: (me, matter)
  setup: |
    login = arrive(me)
    wish = wish_for(me, matter, choice(["电子证照", "窗口自取", "邮寄送达"]))
    matter.online = not suspended
    facts = told(wish, [1, 2, 3, 5]) + folder(wish.files)
  goal:
    - 请在网上提交{{ matter.name }}的申请。{{ facts }}{{ login }}
    - 帮我在线申报“{{ matter.name }}”，一直办到提交成功。{{ facts }}{{ login }}
    - 我不想跑大厅，请替我网上办理{{ matter.name }}。{{ facts }}{{ login }}
  infeasible: not matter.online
  evidence: seen(matter.online) or matter.online
  milestones: &drafted
    - {name: applicant, reached: "has_drafted(me, wish, 2)"}
    - {name: answers, reached: "has_drafted(me, wish, 3)"}
    - {name: uploads, reached: "has_drafted(me, wish, 4)"}
  success: &filed len(applications.added) == 1 and all(is_filed(a, me, wish) for a in applications.added)
  may_change: [applications.added]
  expert: &apply [{use: apply, with: {who: me}}]

apply_through_timeout:
  tags: [change, form, wizard, long, applications]
  difficulty: 5
  max_steps: 80
  draw: &whose {me: choice(users), matter: choice(services)}
  setup: |
    user = me
    wish = wish_for(me, matter, "窗口自取")
    wish.relative = choice(r for r in relatives if r.user == me)
    expires_at_step = randint(2, 4)
    facts = told(wish, [2, 3, 5]) + folder(wish.files) + credentials(me)
  goal:
    - 请代我的{{ wish.relative.relation }}{{ wish.relative.name }}在网上申请{{ matter.name }}。{{ facts }}
    - "{{ wish.relative.name }}是我的家人，请用我的账号代其提交{{ matter.name }}的申请。{{ facts }}"
    - 以代办的方式，为{{ wish.relative.name }}在线申报{{ matter.name }}并提交。{{ facts }}
  milestones: *drafted
  success: *filed
  may_change: [applications.added]
  expert: *apply

apply_with_new_address:
  tags: [change, form, wizard, long, applications]
  difficulty: 5
  max_steps: 90
  held_out: true
  draw: *whose
  setup: |
    login = arrive(me)
    wish = wish_for(me, matter, "邮寄送达")
    # Deleted, so that the wish can refer to an address that the user does not have yet.
    parcel = addresses.insert(
        user=me, recipient=choice(users).name, phone=new_mobile(), street=choice(streets), detail=new_door()
    )
    addresses.delete(parcel)
    wish.address = parcel
    facts = told(wish, [1, 2, 3, 5]) + folder(wish.files)
  goal:
    - 请网上申请{{ matter.name }}，结果寄到一个新地址（先添加它，不要设为默认）。{{ facts }}{{ login }}
    - 帮我在线申报{{ matter.name }}。收件地址还没保存过，需要新增，默认地址保持不变。{{ facts }}{{ login }}
    - 先把下面的邮寄地址加进我的收件地址（不设默认），再提交{{ matter.name }}的申请。{{ facts }}{{ login }}
  milestones: *drafted
  success: >-
    len(addresses.added) == 1 and not addresses.added[0].is_default
    and len(applications.added) == 1 and all(is_filed(a, me, wish) for a in applications.added)
  may_change: [applications.added, addresses.added]
  expert:
    - use: add_address
      when: len(addresses.added) == 0
      with:
        who: me
        to_name: parcel.recipient
        to_phone: parcel.phone
        to_street: parcel.street
        to_door: parcel.detail
        as_default: "False"
    - {form: form.apply-delivery, where: d.service == matter, values: {way: wish.way, address: "addresses.added[0].id"}}
    - {use: apply, with: {who: me}}

apply_asking_for_phone:
  tags: [change, form, wizard, long, ask_user, applications]
  difficulty: 4
  max_steps: 70
  user: {says: "联系电话请填{{ wish.phone }}。"}
  draw: *whose
  setup: |
    login = arrive(me)
    wish = wish_for(me, matter, "电子证照")
    facts = lines(wish, 2)[1] + "；" + told(wish, [1, 3, 5]) + folder(wish.files)
  goal:
    - 请在线申请{{ matter.name }}。联系电话要用我的新号码，请向我询问。{{ facts }}{{ login }}
    - 帮我提交{{ matter.name }}的网上申请。联系电话不是账号绑定的那个，缺什么就问我。{{ facts }}{{ login }}
    - 我要网上办{{ matter.name }}，联系电话等你问我时再告诉你。{{ facts }}{{ login }}
  milestones: *drafted
  success: *filed
  may_change: [applications.added]
  expert:
    - {ask: 请问联系电话填哪个号码？}
    - {use: apply, with: {who: me}}

correct_draft:
  tags: [change, form, wizard, applications]
  difficulty: 3
  max_steps: 45
  draw: *whose
  setup: |
    login = arrive(me)
    wish = wish_for(me, matter, "电子证照")
    drafts.insert(user=me, service=matter, reached=6, phone=new_mobile(), street=wish.street, detail=wish.detail,
                  answers=wish.answers, files=wish.files, way=wish.way)
    new_draft(me, choice(s for s in services if s != matter))
  goal:
    - 我有一份{{ matter.name }}的草稿，联系电话填错了。请改成{{ wish.phone }}后提交，其余不变。{{ login }}
    - 请把草稿里{{ matter.name }}的联系电话更正为{{ wish.phone }}，别的不要动，然后提交申请。{{ login }}
    - "{{ matter.name }}我已经填完但还没提交。只把联系电话换成{{ wish.phone }}，再帮我提交。{{ login }}"
  milestones: [{name: corrected, reached: "has_drafted(me, wish, 2)"}]
  success: *filed
  may_change: [applications.added]
  expert:
    - {use: apply, when: 'at("apply/wizard.html") or at("me/drafts.html")', with: {who: me}}
    - {use: open_centre, with: {who: me, wanted_part: "'drafts'"}}

supplement_material:
  tags: [change, form, applications]
  difficulty: 3
  max_steps: 25
  draw: {me: choice(users), matter: choice(services), late: is_blocked()}
  target: &both (me, matter)
  setup: |
    login = arrive(me)
    wanted = give_case(me, matter, "待补正")
    wanted.lacking = choice(needed_for(matter))
    if late:
        wanted.filed = today - 20
        wanted.number = f"BJ{wanted.filed:%Y%m%d}{wanted.number[-4:]}"
        wanted.due = today - randint(1, 9)
    kit = folder([m.file for m in needed_for(matter)])
  goal:
    - 我的{{ matter.name }}被要求补正，请按通知重新上传那份材料。{{ kit }}{{ login }}
    - 请看看{{ matter.name }}这个办件缺什么，把对应的文件补交上去。{{ kit }}{{ login }}
    - 收到短信说{{ matter.name }}需要补正材料，请帮我完成补正。{{ kit }}{{ login }}
  infeasible: late
  evidence: seen(wanted.due)
  milestones: &opened
    - {name: listed, reached: seen(wanted.number)}
    - {name: opened, reached: 'visible("table.case", application == wanted)'}
  success: wanted.supplement == wanted.lacking.file and wanted.status == "审核中"
  may_change: [wanted.supplement, wanted.status]
  expert:
    - {form: form.supplement, where: application == wanted, values: {file: wanted.lacking.file}}
    - &open {use: open_case, with: {sought: wanted}}

withdraw_application:
  tags: [change, dialog, applications]
  difficulty: 2
  max_steps: 25
  draw:
    me: choice(users)
    matter: choice(services)
    late: is_blocked()
    why: "choice(['信息填写有误', '不再需要办理', '改为窗口办理', '材料尚未备齐'])"
  target: *both
  setup: |
    login = arrive(me)
    wanted = give_case(me, matter, "制证中" if late else choice(["待受理", "审核中"]))
  goal:
    - 请撤回我的{{ matter.name }}申请，原因选“{{ why }}”。{{ login }}
    - 因为{{ why }}，我要撤回{{ matter.name }}这个办件，请照此选择原因。{{ login }}
    - 把我前几天提交的{{ matter.name }}撤回来。撤回原因：{{ why }}。{{ login }}
  infeasible: late
  evidence: seen(wanted.status)
  milestones: *opened
  success: wanted.status == "已撤回" and wanted.reason == why
  may_change: [wanted.status, wanted.reason]
  expert:
    - {form: form.withdraw, where: application == wanted, values: {reason: why}}
    - {click: button.ask-withdraw, where: application == wanted}
    - *open

rate_service:
  tags: [change, form, reviews, applications]
  difficulty: 2
  max_steps: 25
  draw:
    me: choice(users)
    matter: choice(services)
    early: is_blocked()
    opinion: >-
      choice([("非常满意", "全程网办，一次就办好了"), ("满意", "工作人员解答很耐心"), ("基本满意", "结果不错，但等得有点久"), ("不满意", "同一份材料让我交了两次"),
      ("非常不满意", "咨询电话一直没人接")])
  target: *both
  setup: |
    login = arrive(me)
    wanted = give_case(me, matter, "审核中" if early else "已办结")
  goal:
    - 请给我的{{ matter.name }}办件评“{{ opinion[0] }}”，评价内容写“{{ opinion[1] }}”。{{ login }}
    - 帮我做{{ matter.name }}的好差评：总体评价选{{ opinion[0] }}，内容填“{{ opinion[1] }}”。{{ login }}
    - 对{{ matter.name }}这次办理，我的评价是{{ opinion[0] }}。请提交，并留言“{{ opinion[1] }}”。{{ login }}
  infeasible: early
  evidence: seen(wanted.status)
  milestones: *opened
  success: wanted.rating == opinion[0] and gives_message(wanted.comment, opinion[1])
  may_change: [wanted.rating, wanted.comment]
  expert:
    - {form: form.rating, where: application == wanted, values: {rating: "opinion[0]", comment: "opinion[1]"}}
    - *open

urge_overdue:
  tags: [change, bulk, dates, applications]
  difficulty: 4
  max_steps: 45
  draw: {me: choice(users), matters: "sample(services, randint(3, 5))"}
  target: me
  setup: |
    login = arrive(me)
    for _matter in matters:
        forget_cases(me, _matter)
    _cases = [file_case(me, matter, today - randint(20, 28), "审核中") for matter in matters]
    overdue = sample(_cases, randint(2, len(_cases) - 1))
    for _case in _cases:
        _case.due = today + randint(1, 9) * (-1 if _case in overdue else 1)
  goal:
    - 我有几个审核中的办件已经过了承诺办结日期，请逐个催办，没超期的不要催。{{ login }}
    - 请检查我的办件：凡是仍在审核中、承诺办结日期早于今天的，都催办一次，其他不动。{{ login }}
    - 帮我催办所有超期未办结的审核中办件，只催超期的。{{ login }}
  milestones: [{name: one, reached: any(a.urged for a in overdue)}]
  success: all(a.urged for a in overdue)
  may_change: ["[a.urged for a in overdue]"]
  expert:
    - {click: button.urge, where: application in overdue}
    - {use: open_case, with: {sought: "next((a for a in overdue if not a.urged), overdue[0])"}}
