- page: [people/job.html, people/change.html]
  change: "#department"
  do: offered_team = departments.get(int(value)) if value else None

- page: people/personal.html
  submit: form.hire-personal
  form: {born: date | None}
  checks:
    - {field: name, require: len(form.name.split()) > 1, message: Give both first and last name.}
    - field: name
      require: employee_named(form.name) is None
      message: Someone with this name is on the staff already.
    - field: born
      require: form.born is not None and today - form.born > 16 * 365
      message: Date of birth must be YYYY-MM-DD, and 16 years ago or more.
    - {field: email, require: is_email(form.email), message: Email must be a full address.}
    - {field: phone, require: "has_digits(form.phone, 10)", message: Phone must have 10 digits.}
  do: |
    hire_name = squeezed(form.name)
    hire_born = form.born
    hire_email = form.email.strip().lower()
    hire_phone = form.phone.strip()
    hire_step = max(hire_step, 1)
  goto: "/people/new/job?doc={{ doc }}"

- page: people/job.html
  submit: form.hire-job
  form: {department: departments | None, manager: employees | None, site: sites | None}
  checks:
    - {field: job, require: form.job != "", message: Choose a job title.}
    - {field: department, require: form.department is not None, message: Choose a department.}
    - field: manager
      require: form.manager is not None and form.manager.department == form.department
      message: Choose one of the department's managers.
    - {field: site, require: form.site is not None, message: Choose a site.}
  do: |
    hire_title = form.job
    hire_department = form.department
    hire_manager = form.manager
    hire_site = form.site
    hire_step = max(hire_step, 2)
  goto: "/people/new/terms?doc={{ doc }}"

- page: people/terms.html
  submit: form.hire-terms
  form: {start: date | None}
  checks:
    - {field: contract, require: form.contract != "", message: Choose a contract.}
    - field: start
      require: form.start is not None and form.start >= today
      message: "Start date must be YYYY-MM-DD, and not in the past."
    - field: salary
      require: "at_least(form.salary, money(15000))"
      message: "Yearly salary must be an amount of $15,000 or more."
  do: |
    hire_contract = form.contract
    hire_start = form.start
    hire_salary = amount_in(form.salary)
    hire_step = 3
  goto: "/people/new/review?doc={{ doc }}"

- page: people/review.html
  submit: form.hire
  risk: irreversible
  cases:
    - {when: hire_step < 3, goto: /people/new/personal}
    - do: |
        saved = employees.insert(
            number=f"E{1001 + len(employees)}", name=hire_name, born=hire_born, email=hire_email,
            phone=hire_phone, department=hire_department, title=hire_title, manager=hire_manager,
            site=hire_site, contract=hire_contract, started=hire_start, salary=hire_salary, leave_left=20)
        hire_step = 0
        hire_name = ""
        hire_born = None
        hire_email = ""
        hire_phone = ""
        hire_title = ""
        hire_department = None
        hire_manager = None
        hire_site = None
        hire_contract = ""
        hire_start = None
        flash(f"{saved.name} is now employee {saved.number}.")
      goto: "/people/{{ len(employees) }}"

- page: people/change.html
  submit: form.change-job
  form: {department: departments | None, manager: employees | None, site: sites | None}
  checks:
    - field: manager
      require: person.title == "Manager" or (form.manager is not None and form.manager.department == form.department)
      message: Choose one of the department's managers.
    - field: department
      require: person.title != "Manager" or (form.manager is None and form.department == person.department)
      message: A manager reports to the board, and only the board can move one to another department.
    - field: salary
      require: "at_least(form.salary, money(15000))"
      message: "Yearly salary must be an amount of $15,000 or more."
  do: |
    person.department = form.department
    person.manager = form.manager
    person.site = form.site
    person.contract = form.contract
    person.salary = amount_in(form.salary)
    flash("The changes are saved.")
  goto: "/people/{{ person.id }}"

- page: people/leave.html
  submit: form.book-leave
  cases:
    - when: form.first is None or form.last is None
      checks:
        - {field: kind, require: form.kind != "", message: Choose a kind of leave.}
        - {field: first, require: form.first is not None, message: First day off is needed.}
        - {field: last, require: form.last is not None, message: Last day off is needed.}
    - checks:
        - {field: kind, require: form.kind != "", message: Choose a kind of leave.}
        - {field: first, require: form.first >= today, message: First day off cannot be in the past.}
        - field: last
          require: 0 <= form.last - form.first <= 90
          message: Last day off must be within 90 days after the first.
        - field: last
          require: form.kind != "Annual leave" or working_days(form.first, form.last) <= person.leave_left
          message: "That is more than the {{ person.leave_left }} days of annual leave left."
        - field: first
          require: not any(a.first <= form.last and form.first <= a.last for a in absences if a.employee == person)
          message: Leave is already booked on some of these days.
      do: |
        days = working_days(form.first, form.last)
        absences.insert(employee=person, kind=form.kind, first=form.first, last=form.last, days=days)
        if form.kind == "Annual leave":
            person.leave_left -= days
        flash("The leave is booked.")
      goto: "/people/{{ person.id }}"

- page: people/time.html
  submit: form.time
  form: {week: date | None}
  checks:
    - {field: week, require: form.week is not None, message: Choose a week.}
    - field: mon
      require: all(whole(raw, 0, 8) for raw in [form.mon, form.tue, form.wed, form.thu, form.fri])
      message: Regular hours must be whole numbers from 0 to 8.
    - field: mon_extra
      require: >-
        all(whole(raw, 0, 6)
        for raw in [form.mon_extra, form.tue_extra, form.wed_extra, form.thu_extra, form.fri_extra])
      message: Overtime hours must be whole numbers from 0 to 6.
  do: |
    entered = [
        form.mon, form.tue, form.wed, form.thu, form.fri,
        form.mon_extra, form.tue_extra, form.wed_extra, form.thu_extra, form.fri_extra]
    timesheets.upsert(employee=person, week=form.week, hours=[int(raw) or 0 for raw in entered])
    flash("The timesheet is saved.")
  goto: "/people/{{ person.id }}"

- page: claims/new.html
  submit: form.claim-form
  form: {spent: date | None, expense: expenses | None}
  checks:
    - field: claimant
      require: employee_named(form.claimant) is not None
      message: Nobody has that name or staff number.
    - field: spent
      require: form.spent is not None and form.spent <= today
      message: "Date spent must be YYYY-MM-DD, and not in the future."
    - {field: expense, require: form.expense is not None, message: Choose a type.}
    - {field: merchant, require: squeezed(form.merchant) != "", message: Merchant is needed.}
    - {field: amount, require: "at_least(form.amount, money(0.01))", message: Amount must be above zero.}
  do: |
    who = employee_named(form.claimant)
    saved = claims.insert(
        number=f"X{5001 + len(claims)}", employee=who, claimant=who.name, department=who.department,
        spent=form.spent, expense=form.expense, merchant=squeezed(form.merchant), amount=amount_in(form.amount))
    flash(f"Claim {saved.number} is submitted.")
  goto: /claims

- page: claims/list.html
  change: select.recode
  do: |
    c.expense = expenses[int(value)]
    flash(f"{c.number} is now under {c.expense.name}.")

- page: claims/list.html
  click: .approve-claim
  risk: irreversible
  do: |
    c.status = "Approved"
    flash(f"{c.number} is approved.")

- page: claims/list.html
  click: .refuse-claim
  do: |
    refusing = c
    action = "reject"

- page: claims/list.html
  submit: form.reject-claim
  risk: irreversible
  when: refusing.status == "Submitted"
  do: |
    refusing.status = "Rejected"
    refusing.reason = form.reason
    flash(f"{refusing.number} is rejected.")
