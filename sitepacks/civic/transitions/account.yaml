- click: button.cancel-booking
  risk: irreversible
  do: |
    a.status = "已取消"
    flash("预约已取消。")

- submit: form.invoice
  risk: irreversible
  checks:
    - {field: payer, require: form.payer.strip() != "", message: 请填写票据抬头。}
    - field: tax_number
      require: matches("[0-9A-Za-z]{18}", form.tax_number.strip()) or form.tax_number == "" and "公司" not in form.payer
      message: 请填写18位纳税人识别号。
    - {field: email, require: 'matches("[^@ ]+@[^@ ]+[.][^@ ]+", form.email.strip())', message: 邮箱格式不正确。}
  do: |
    payment.payer = form.payer.strip()
    payment.tax_number = form.tax_number.strip().upper()
    payment.email = form.email.strip().lower()
    flash("电子票据已开具。")

- submit: form.certificate
  form: {first: int | None, last: int | None}
  checks:
    - {field: last, require: form.first <= form.last, message: 截止月份不能早于起始月份。}
  do: |
    certificates.insert(user=user, first=form.first, last=form.last, purpose=form.purpose)
    flash("证明已生成。")

- click: button.report-loss
  risk: irreversible
  do: |
    l.lost = True
    flash(f"{l.kind}已挂失。")

- {click: button.make-default, do: make_default(a)}
- {click: button.drop-address, do: addresses.delete(a)}

- submit: form.new-address
  form: {street: streets | None}
  checks:
    - {field: recipient, require: form.recipient.strip() != "", message: 请填写收件人。}
    - &mobile {field: phone, require: is_mobile(form.phone), message: 请填写11位手机号。}
    - {field: street, require: form.street is not None, message: 请选择所在区县和街道（镇）。}
    - {field: detail, require: form.detail.strip() != "", message: 请填写详细地址。}
    - {field: detail, require: form.street is None or form.street.name not in form.detail, message: 详细地址中请勿重复区县和街道。}
  do: |
    made = addresses.insert(
        user=user,
        recipient=form.recipient.strip(),
        phone=form.phone.strip(),
        street=form.street,
        detail=form.detail.strip(),
    )
    if form.is_default:
        make_default(made)
    area = None
    flash("地址已保存。")

- submit: form.new-relative
  checks:
    - {field: name, require: form.name.strip() != "", message: 请填写姓名。}
    - {field: relation, require: form.relation != "", message: 请选择与本人的关系。}
    - {field: id_number, require: 'matches("[0-9]{17}[0-9Xx]", form.id_number.strip())', message: 身份证号须为18位。}
    - field: id_number
      require: "relatives.get(user=user, id_number=form.id_number.strip().upper()) is None"
      message: 该成员已添加。
  do: |
    relatives.insert(
        user=user, name=form.name.strip(), relation=form.relation, id_number=form.id_number.strip().upper()
    )
    flash("家庭成员已添加。")

- click: button.send-code
  cases:
    - when: is_mobile(fields.phone)
      do: |
        code_sent_to = fields.phone.strip()
        flash(f"验证码已发送至{masked(code_sent_to)}，请向机主索取。")
    - do: complain("请先填写11位手机号。")

- submit: form.new-phone
  checks:
    - *mobile
    - {field: phone, require: users.get(phone=form.phone.strip()) is None, message: 该手机号已被绑定。}
    - field: code
      require: form.phone.strip() == code_sent_to and form.code.strip() == sms_code()
      message: 短信验证码错误或尚未获取。
  do: |
    user.phone = code_sent_to
    code_sent_to = ""
    flash("手机号已更换。")

- submit: form.new-password
  checks:
    - {field: current, require: form.current == user.password, message: 原密码错误。}
    - field: password
      require: 'matches("(?=.*[0-9])(?=.*[A-Za-z]).{8,}", form.password)'
      message: 新密码至少8位，且须同时包含字母和数字。
    - {field: again, require: form.again == form.password, message: 两次输入的新密码不一致。}
  do: |
    user.password = form.password
    flash("密码已修改。")
