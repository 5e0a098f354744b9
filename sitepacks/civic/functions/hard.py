# What the tasks tagged `hard` plant and test.


def plant_notice(title: text, body: text, age: int) -> notices:
    return notices.insert(title=title, body=body, issued=today - age, starts=today - age)


# Up to four notices of no consequence that a search for `subject` also finds.
def plant_asides(subject: text) -> None:
    for title, body in sample(
        [
            ("咨询电话升级", "咨询电话已完成升级，号码不变。"),
            ("满意度调查", "欢迎参加本季度的满意度调查。"),
            ("防骗", "本局不会通过短信索要密码。"),
            ("相关业务咨询窗口统一更换指示标牌", "新标牌已启用，窗口位置不变。"),
            ("宣传材料在各级政务服务大厅免费发放", "市民可在各大厅自行取阅。"),
        ],
        randint(1, 4),
    ):
        plant_notice(f"关于{subject}{title}的通知", body, randint(1, 60))


def plant_reply(who: users, subject: text, body: text, reply: text, age: int) -> letters:
    return letters.insert(
        user=who,
        subject=subject,
        kind="咨询",
        theme=choice(themes),
        body=body,
        reply=reply,
        sent=today - age - 3,
        answered=today - age,
    )


def clear_cases(who: users) -> None:
    for a in [a for a in applications if a.user == who]:
        applications.delete(a)
    for booked in [b for b in appointments if b.user == who]:
        appointments.delete(booked)


def clear_bills(who: users, kind: text) -> text:
    account = bills.get(owner=who, kind=kind).account
    for b in [b for b in bills if b.owner == who and b.kind == kind]:
        bills.delete(b)
    for p in [p for p in payments if p.user == who and p.bill.kind == kind]:
        payments.delete(p)
    return account


def short_day(d: date) -> text:
    return f"{d.month}月{d.day}日"
