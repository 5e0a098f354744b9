- submit: form.apply-terms
  risk: read
  checks:
    - {field: agree, require: form.agree, message: 请先阅读并同意申报须知。}
  do: |
    d.relative = relatives.get(int(form.relative) or 0)
    area = None
    advance(d, 1)
  goto: &onward /draft/{{ d.id }}/{{ step + 1 }}

- submit: form.apply-applicant
  risk: read
  form: {street: streets | None}
  checks:
    - {field: phone, require: is_mobile(form.phone), message: 联系电话须为11位手机号。}
    - {field: street, require: form.street is not None, message: 请选择所在区县和街道（镇）。}
    - {field: detail, require: form.detail.strip() != "", message: 请填写详细地址。}
    - {field: detail, require: form.street is None or form.street.name not in form.detail, message: 详细地址中请勿重复区县和街道。}
  do: |
    d.phone = form.phone.strip()
    d.street = form.street
    d.detail = form.detail.strip()
    area = None
    advance(d, 2)
  goto: *onward

# The answers are kept either way, and a wrong one closes the later steps again.
- submit: form.apply-answers
  risk: read
  form: {answer: "list[text]"}
  cases:
    - when: all(answer_problem(q, form.answer[q.position].strip()) == "" for q in asked_by(d.service))
      do: |
        d.answers = [typed.strip() for typed in form.answer]
        advance(d, 3)
      goto: *onward
    - do: |
        d.answers = [typed.strip() for typed in form.answer]
        d.reached = 3
        complain("".join([answer_problem(q, d.answers[q.position]) for q in asked_by(d.service)]))

- submit: form.apply-upload
  risk: read
  cases:
    - {when: file_problem(form.file), do: complain(file_problem(form.file))}
    - do: d.files[i] = form.file

- submit: form.apply-uploaded
  risk: read
  checks:
    - {require: '"" not in d.files', message: 还有必要材料未上传。}
  do: advance(d, 4)
  goto: *onward

- submit: form.apply-delivery
  risk: read
  form: {hall: halls | None, address: addresses | None}
  checks:
    - {field: way, require: form.way != "", message: 请选择领取方式。}
    - {field: hall, require: form.way != "窗口自取" or form.hall is not None, message: 请选择自取大厅。}
    - {field: address, require: form.way != "邮寄送达" or form.address is not None, message: 请选择收件地址。}
  do: |
    d.way = form.way
    d.hall = form.hall
    d.address = form.address
    advance(d, 5)
  goto: *onward

- submit: form.apply-submit
  risk: irreversible
  checks:
    - {field: agree, require: form.agree, message: 请勾选真实性承诺。}
  do: |
    made = file_case(d.user, d.service, today, "待受理")
    made.details = all_lines(d)
    drafts.delete(d)
    flash(f"申报成功，办件编号为{made.number}。")
  goto: /me/applications

- {click: button.drop-draft, do: drafts.delete(d)}

- submit: form.supplement
  cases:
    - {when: file_problem(form.file), do: complain(file_problem(form.file))}
    - do: |
        application.supplement = form.file
        application.status = "审核中"
        flash("补正材料已提交。")

- click: button.urge
  do: |
    application.urged = True
    flash("已通知办理部门尽快处理。")

- submit: form.withdraw
  risk: irreversible
  do: |
    application.status = "已撤回"
    application.reason = form.reason
    flash("申请已撤回。")

- submit: form.rating
  checks:
    - {field: rating, require: form.rating != "", message: 请选择总体评价。}
  do: |
    application.rating = form.rating
    application.comment = form.comment.strip()
    flash("感谢您的评价。")
