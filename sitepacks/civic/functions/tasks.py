# Building a task's world


def credentials(who: users) -> text:
    return choice(
        [
            f"我的登录手机号是{who.phone}，密码是{who.password}。",
            f"账号：{who.phone}，密码：{who.password}。",
            f"请用身份证号{who.id_number}和密码{who.password}登录。",
        ]
    )


# Signs in, or gives the words that a goal needs to.
def arrive(who: users) -> text:
    if chance(0.7):
        user = who
        return ""
    return credentials(who)


# The versions of one programme match about equally well, so the seed orders the best matches.
def search_policies(words: text) -> list[policies]:
    hits = policies.search(words)
    return sorted(hits[:8], key=lambda p: noise(p.id)) + hits[8:]


def is_blocked() -> bool:
    return chance(0.25)


def new_mobile() -> text:
    return f"1401{randint(0, 9999999):07d}"


def new_door() -> text:
    return f"{choice(['汀兰苑', '云杉里', '望江府', '晴岚公寓', '芦花新村'])}{randint(31, 60)}栋{randint(1, 18)}0{randint(1, 4)}室"


def forget_cases(who: users, s: services):
    for a in [a for a in applications if a.user == who and a.service == s]:
        applications.delete(a)


# The user's only application for this service.
def give_case(who: users, s: services, status: text) -> applications:
    forget_cases(who, s)
    return file_case(
        who, s, today - (randint(30, 500) if status == "已办结" else randint(1, 4)), status
    )


def wish_for(who: users, s: services, way: text) -> drafts:
    forget_cases(who, s)
    d = new_draft(None, s)
    d.phone = new_mobile()
    d.street = choice(streets)
    d.detail = new_door()
    d.answers = [
        str(today - randint(20, 1500)) if q.kind == "date" else choice(q.choices)
        for q in asked_by(s)
    ]
    d.files = [m.file for m in needed_for(s)]
    d.way = way
    if way == "窗口自取":
        d.hall = choice(halls)
    if way == "邮寄送达":
        d.address = choice(a for a in addresses if a.user == who)
    return d


def told(d: drafts, steps: list[int]) -> text:
    return "；".join([line for step in steps for line in lines(d, step)]) + "。"


# These files, another, and copies that the site refuses.
def folder(names: list[text]) -> text:
    unfit = [
        "免冠照片_原图.png",
        "户口簿_原图.png",
        "租赁合同.docx",
        "劳动合同.docx",
        "申请表.docx",
    ]
    copies = [name for name in unfit if any(name.startswith(n[:-4]) for n in names)]
    return (
        "可上传的文件有："
        + "、".join(shuffled(set(names + copies + [choice(materials).file])))
        + "。"
    )


def give_appointment(who: users, s: services) -> appointments:
    h = choice(halls)
    return appointments.insert(
        user=who,
        service=s,
        hall=h,
        day=choice(open_days(h, randint(1, 2))),
        slot=randint(0, 5),
        visitor=who.name,
        status="已预约",
    )


def fresh_bills(who: users, kind: text) -> list[bills]:
    unpaid = [b for b in bills if b.owner == who and b.kind == kind and b.state == "未缴"]
    for b in unpaid:
        b.amount = (
            money(randint(1, 4) * 50) if kind == "交通罚款" else money(randint(1800, 26000)) / 100
        )
    return unpaid


# Checks


def is_filed(a: applications, who: users, wish: drafts) -> bool:
    return (
        a.user == who
        and a.service == wish.service
        and a.status == "待受理"
        and not a.urged
        and same_lines(a.details, all_lines(wish))
    )


def has_drafted(who: users, wish: drafts, step: int) -> bool:
    d = drafts.get(user=who, service=wish.service)
    return d is not None and d.reached > step and same_lines(lines(d, step), lines(wish, step))


def is_booked(
    a: appointments, who: users, s: services, h: halls, d: date, slot: int, visitor: text
) -> bool:
    return (a.user, a.service, a.hall, a.day, a.slot, a.visitor, a.status) == (
        who,
        s,
        h,
        d,
        slot,
        visitor,
        "已预约",
    )


def is_paid_by(p: payments, who: users, method: text) -> bool:
    return p.user == who and p.method == method and p.payer == ""
