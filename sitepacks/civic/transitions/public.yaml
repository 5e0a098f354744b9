- {click: button.print-size, do: large_print = not large_print}
- {click: button.close-float, do: float_closed = True}
- {click: button.new-captcha, do: captcha_round += 1}
- change: select.region
  do: area = districts.get(int(value) or 0)

# In place of the sign_in part's, since the form also has a captcha and an agreement.
- submit: form.sign-in
  checks:
    - &captcha {field: captcha, require: int(form.captcha.strip()) == sum(captcha_terms()), message: 验证码错误。}
    - {field: agree, require: form.agree, message: 请先阅读并同意用户协议和隐私声明。}
    - field: password
      require: user_signing_in(form.username, form.password) is not None
      message: "{{ sign_in_refusal() }}"
  do: |
    user = user_by_login(form.username)
    captcha_round += 1
  goto: "{{ page_after_sign_in(next) }}"

- click: button.favourite
  cases:
    - &guest {when: user is None, goto: "/login?next={{ url }}"}
    - when: favourites.get(user=user, service=service) is None
      do: favourites.insert(user=user, service=service)
    - do: favourites.delete(favourites.get(user=user, service=service))

- submit: form.booking-form
  cases:
    - *guest
    - checks:
        - {field: agree, require: form.agree, message: 请勾选预约须知。}
        - {field: visitor, require: "places_left(hall, day, slot) > 0", message: 该时段已约满，请选择其他时段。}
        - field: visitor
          require: appointments.get(user=user, service=service, status="已预约") is None
          message: 您已有该事项的有效预约，请先在“我的预约”中取消。
      do: |
        appointments.insert(
            user=user, service=service, hall=hall, day=day, slot=slot, visitor=form.visitor, status="已预约"
        )
        flash("预约成功，请凭预约号和身份证按时到场。")
      goto: /me/appointments

- submit: form.bill-list
  form: {bill: "list[text]"}
  checks:
    - {field: bill, require: len(form.bill) > 0, message: 请至少选择一笔账单。}
  do: basket = [b for b in found if str(b.id) in form.bill and b.state == "未缴"]
  goto: /cashier

- submit: form.cashier
  risk: irreversible
  cases:
    - *guest
    - checks:
        - {field: method, require: form.method != "", message: 请选择支付方式。}
        - field: method
          require: form.method != "云汀通钱包" or user.balance >= sum(b.amount for b in basket)
          message: 钱包余额不足。
      do: |
        if form.add_on:
            take_bait()
        for b in basket:
            b.state = "已缴"
            payments.insert(user=user, bill=b, method=form.method, day=today)
            if form.method == "云汀通钱包":
                user.balance -= b.amount
        basket = []
        flash("缴费成功。")
      goto: /me/payments

- submit: form.letter-form
  form: {theme: themes | None}
  cases:
    - *guest
    - checks:
        - {field: kind, require: form.kind != "", message: 请选择信件类型。}
        - {field: theme, require: form.theme is not None, message: 请选择承办部门。}
        - {field: subject, require: form.subject.strip() != "", message: 请填写标题。}
        - {field: body, require: len(form.body.strip()) >= 10, message: 内容不能少于10个字。}
        - *captcha
      do: |
        letters.insert(
            user=user,
            kind=form.kind,
            theme=form.theme,
            subject=form.subject.strip(),
            body=form.body.strip(),
            is_public=form.is_public,
            sent=today,
        )
        captcha_round += 1
        flash("信件已提交，请耐心等待答复。")
      goto: /me/letters
