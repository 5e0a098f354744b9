spend_between:
  tags: [lookup, reports]
  difficulty: 2
  max_steps: 20
  draw:
    by_category: chance(0.5)
    team: choice(departments)
    goods: choice(categories)
    since: today - randint(50, 150)
    until: since + randint(25, 45)
  target: since
  setup: |
    subject = f"the {goods.name} category" if by_category else f"the {team.name} department"
    group = [b for b in bills if b.category == goods] if by_category else [b for b in bills if b.department == team]
    counted = [b for b in group if since <= b.dated <= until and b.status != "Rejected"]
    inflate(choice(b for b in counted if b.status != "Paid"), randint(1, 30))
  goal:
    - Run the spend report from {{ since }} to {{ until }}. What does it give as the spend of {{ subject }}?
    - >-
      How much spend does our report show for {{ subject }} from {{ f"{since:%B %-d, %Y}" }} through
      {{ f"{until:%B %-d, %Y}" }}?
    - >-
      What do the bills of {{ subject }} dated {{ since }} to {{ until }}, both included, add up to? Leave out
      rejected ones.
  evidence: >-
    seen("table.spend", start == since and end == until and (by == "Category") == by_category)
    or all(seen(b.total) for b in counted)
  answer: sum(b.total for b in counted)
  milestones:
    - {name: report, reached: at("reports/spend.html")}
  expert:
    - {form: form.run-spend, values: {by: "'Category' if by_category else 'Department'", start: since, end: until}}
    - {click: a.to-spend}
    - {use: open_reports}

overdue_of_departments:
  tags: [lookup, reports, sum]
  difficulty: 2
  max_steps: 15
  draw:
    teams: "sorted(sample([d for d in departments], 3), key=lambda d: d.id)"
    band: randint(0, 2)
  setup: |
    age = ["not yet overdue", "1 to 30 days overdue", "over 30 days overdue"][band]
    names = f"{teams[0].name}, {teams[1].name} and {teams[2].name}"
    counted = [
        b
        for b in bills
        if b.status == "Approved"
        and b.department in teams
        and (0 if b.due >= today else 1 if today - b.due <= 30 else 2) == band
    ]
    inflate(choice(counted), randint(1, 30))
  goal:
    - In the ageing report, how much is {{ age }} for {{ names }} together?
    - Add up what {{ names }} owe on approved bills that are {{ age }}.
    - For approved bills that are {{ age }}, what is the combined amount owed by the departments {{ names }}?
  evidence: seen("table.ageing") or all(seen(b.total) for b in counted)
  answer: sum(b.total for b in counted)
  milestones:
    - {name: reports, reached: at("reports/index.html")}
  expert:
    - {click: a.to-ageing}
    - {use: open_reports}

payroll_gap:
  tags: [lookup, reports, compare]
  difficulty: 2
  max_steps: 15
  draw:
    place: choice(sites)
    teams: "sorted(sample([d for d in departments], 2), key=lambda d: d.id)"
  setup: |
    ours = [e for e in employees if e.department == teams[0] and e.site == place]
    theirs = [e for e in employees if e.department == teams[1] and e.site == place]
    lucky = choice(ours)
    lucky.salary += randint(0, 40) * 200 + 50
  goal:
    - >-
      At {{ place.name }}, how far apart are the total yearly salaries of {{ teams[0].name }} and
      {{ teams[1].name }}? Give a positive amount.
    - >-
      Run the payroll report for {{ place.name }}. Of the yearly salaries of {{ teams[0].name }} and of
      {{ teams[1].name }}, what is the larger less the smaller?
    - >-
      Counting only staff based at {{ place.name }}, what is the absolute difference in yearly payroll between
      {{ teams[1].name }} and {{ teams[0].name }}?
  evidence: seen("table.payroll", site == place) or all(seen(e.salary) for e in ours + theirs)
  answer: abs(sum(e.salary for e in ours) - sum(e.salary for e in theirs))
  milestones:
    - {name: report, reached: at("reports/payroll.html")}
  expert:
    - {form: form.run-payroll, values: {site: place.name}}
    - {click: a.to-payroll}
    - {use: open_reports}

schedule_report:
  tags: [create, reports, form]
  difficulty: 2
  max_steps: 25
  draw:
    subject: choice(["Spend", "Ageing", "Payroll"])
    how_often: choice(["Daily", "Weekly", "Monthly", "Quarterly"])
    sent_as: choice(["PDF", "CSV", "Spreadsheet"])
    teams: set(sample([d for d in departments], randint(2, 3)))
  setup: |
    label = choice(["Board pack", "Budget check", "Cost watch", "Heads' digest", "Review figures", "Planning sheet"])
    names = " and ".join([team.name for team in teams])
  goal:
    - >-
      Schedule the {{ subject }} report to go {{ how_often.lower() }} to {{ names }}, attached as {{ sent_as }}.
      Name the schedule "{{ label }}".
    - >-
      Set up a scheduled report called "{{ label }}": {{ subject }}, {{ how_often.lower() }}, in {{ sent_as }}
      format, for {{ names }}.
    - >-
      {{ names }} want the {{ subject }} report {{ how_often.lower() }}, as {{ sent_as }}. Create one schedule for
      that, with the name "{{ label }}".
  milestones:
    - {name: form, reached: at("reports/schedules.html")}
  success: >-
    len(schedules.added) == 1 and all(
    gives_text(plan.name, label) and plan.report == subject and plan.frequency == how_often
    and plan.attachment == sent_as and plan.recipients == teams for plan in schedules.added)
  may_change: [schedules.added]
  expert:
    - {use: dismiss}
    - {click: .drop-schedule}
    - form: form.schedule
      values:
        name: label
        report: subject
        frequency: how_often
        attachment: sent_as
        recipients: "[team.id for team in teams]"
    - {click: a.to-schedules}
    - {goto: /reports/schedules}
