format: 2
version: 2
variety: true
description: The public-services portal of an invented city, in Simplified Chinese.
hosts: [zwfw.yunting.example]
today: 2026-03-02
not_found: missing.html
use: [sign_in, hazards, typed_text]  # its pages are replaced by Chinese ones

tables:
  districts: {file: data/districts.csv, columns: {name: text}}
  streets: {file: data/streets.csv, columns: {name: text, district: districts}}
  halls:
    file: data/halls.csv
    columns: {name: text, district: districts, address: text, phone: text, saturday: bool, windows: int, waiting: int}
  themes: {file: data/themes.csv, columns: {name: text, department: text, phone: text}}
  programmes: {file: data/programmes.csv, columns: {name: text, theme: themes, purpose: text, audience: text}}
  policies:
    file: data/policies.csv
    columns: {title: text, number: text, summary: text, programme: programmes, district: districts | None, issued: date,
      valid: bool, successor: policies | None, amount: int, months: int, deadline: date}
    search: [title, number, summary]
  services:
    file: data/services.csv
    columns: {name: text, theme: themes, code: text, audience: text, for_business: bool, legal_days: int,
      promised_days: int, fee: money, related: policies, online: bool = True}
    search: [name, audience]
  questions:
    file: data/questions.csv
    columns:
      service: services
      position: int
      label: text
      kind: text
      choices: "list[text]"
      pattern: text
      hint: text
  materials: {file: data/materials.csv, columns: {service: services, name: text, file: text, need: text}}
  notices: {file: data/notices.csv, columns: {title: text, body: text, issued: date, starts: date}, search: [title]}
  faqs: {file: data/faqs.csv, columns: {question: text, answer: text}}
  topics: {file: data/topics.csv, columns: {subject: text, kind: text, theme: themes, body: text, reply: text}}
  users:
    file: data/users.csv
    columns: {name: text, id_number: text, phone: text, password: text, employer: text, plate: text, balance: money}
  addresses:
    file: data/addresses.csv
    columns: {user: users, recipient: text, phone: text, street: streets, detail: text, is_default: bool}
  relatives: {file: data/relatives.csv, columns: {user: users, name: text, relation: text, id_number: text}}
  licences:
    file: data/licences.csv
    columns: {user: users, kind: text, number: text, expires: date, lost: bool = False}
  applications:
    file: data/applications.csv
    undone: row.status == "已撤回"
    columns: {user: users, service: services, number: text, filed: date, due: date, status: text, officer: text,
      details: "list[text] = []", lacking: materials | None, supplement: 'text = ""', reason: 'text = ""',
      urged: bool = False, rating: 'text = ""', comment: 'text = ""'}
  # A draft with no user is what a task wants filed.
  drafts:
    columns: {user: users | None, service: services, reached: int = 1, relative: relatives | None, phone: text,
      street: streets | None, detail: text, answers: "list[text]", files: "list[text]", way: text,
      hall: halls | None, address: addresses | None}
  appointments:
    file: data/appointments.csv
    undone: row.status == "已取消"
    columns: {user: users, service: services, hall: halls, day: date, slot: int, visitor: text, status: text}
  quotas: {columns: {hall: halls, day: date, slot: int, places: int}, unique: [hall, day, slot]}
  bills:
    file: data/bills.csv
    columns: {owner: users, kind: text, account: text, title: text, amount: money, due: date, state: text}
  payments:
    file: data/payments.csv
    columns:
      user: users
      bill: bills
      method: text
      day: date
      payer: 'text = ""'
      tax_number: 'text = ""'
      email: 'text = ""'
  letters:
    file: data/letters.csv
    columns: {user: users, subject: text, kind: text, theme: themes, body: text, reply: text, is_public: bool,
      sent: date, answered: date | None}
  certificates: {columns: {user: users, first: int, last: int, purpose: text}}
  favourites: {columns: {user: users, service: services}, unique: [user, service]}
scratch: [drafts]

files: [身份证.jpg, 户口簿.pdf, 免冠照片.jpg, 租赁合同.pdf, 劳动合同.pdf, 毕业证书.jpg, 收入证明.pdf, 银行卡.jpg, 诊断证明.pdf,
  发票.pdf, 出生证明.jpg, 不动产权证.pdf, 营业执照.jpg, 平面图.png, 健康证明.jpg, 行驶证.jpg, 技能证书.jpg, 承包合同.pdf, 申请表.pdf,
  免冠照片_原图.png, 户口簿_原图.png, 租赁合同.docx, 劳动合同.docx, 申请表.docx]

session:
  captcha_round: int
  code_sent_to: text
  area: districts | None   # the district whose streets an address form offers
  basket: list[bills]
  expires_at_step: int     # the step of an application at which the session runs out, once
  float_closed: bool
  large_print: bool
  records_from: int = 24288  # the first month that a certificate can cover, here 2024 * 12

routes:
  /: home.html
  /search: {page: search.html, query: {q: text}}
  /services: {page: services.html, query: {q: text, theme: themes | None, business: bool, page: int = 1}}
  /services/{service}: service.html
  /policies:
    page: policies.html
    query: {q: text, theme: themes | None, district: districts | None, year: int, status: text, page: int = 1}
  /policies/{policy:policies}: policy.html
  /notices: {page: notices.html, query: {page: int = 1}}
  /notices/{notice}: notice.html
  /halls: {page: halls.html, query: {district: districts | None, page: int = 1}}
  /halls/{hall}: hall.html
  /progress: {page: progress.html, query: {number: text, tail: text}}
  /pay: {page: pay.html, query: {kind: text, account: text}}
  /letters: {page: letters.html, query: {q: text, page: int = 1}}
  /letters/{letter}:
    page: letter.html
    cases: [{when: not letter.is_public and letter.user != user, goto: /letters}]
  /help: help.html
  /about: about.html
  /login: {page: login.html, query: {next: text = "/me"}}
  /booking: {page: booking.html, query: {service: services | None, district: districts | None}}
  /booking/{service}/{hall}: {page: slots.html, query: {week: int = 1}}
  /booking/{service}/{hall}/confirm:
    page: booking_confirm.html
    query: {day: date, slot: int}
    cases:
      - &guest {when: user is None, goto: "/login?next={{ url }}"}
      - when: "slot not in range(6) or day not in open_days(hall, 1) + open_days(hall, 2)"
        goto: "/booking/{{ service.id }}/{{ hall.id }}"
  /apply/{service}:
    cases:
      - *guest
      - {when: not service.online, goto: "/services/{{ service.id }}"}
      - do: |
          if drafts.get(user=user, service=service) is None:
              new_draft(user, service)
        goto: /draft/{{ drafts.get(user=user, service=service).id }}/1
  /draft/{number:int}/{step:int}:
    page: apply/wizard.html
    cases:
      - *guest
      - {when: drafts.get(number) is None or drafts.get(number).user != user, goto: /me/drafts}
      - {when: "step < 1 or step > drafts[number].reached", goto: "/draft/{{ number }}/{{ drafts[number].reached }}"}
  /cashier: {page: cashier.html, cases: [*guest, {when: not basket, goto: /pay}]}
  /letters/new: {page: letter_form.html, cases: [*guest]}
  /me: {page: me/home.html, cases: [*guest]}
  /me/applications: {page: me/applications.html, query: {status: text, page: int = 1}, cases: [*guest]}
  /me/applications/{application}:
    page: me/application.html
    cases: [*guest, {when: application.user != user, goto: /me/applications}]
  /me/drafts: {page: me/drafts.html, cases: [*guest]}
  /me/appointments: {page: me/appointments.html, cases: [*guest]}
  /me/payments: {page: me/payments.html, cases: [*guest]}
  /me/payments/{payment}: {page: me/payment.html, cases: [*guest, {when: payment.user != user, goto: /me/payments}]}
  /me/insurance: {page: me/insurance.html, query: {year: int = 2026}, cases: [*guest]}
  /me/certificates: {page: me/certificates.html, cases: [*guest]}
  /me/licences: {page: me/licences.html, cases: [*guest]}
  /me/letters: {page: me/letters.html, cases: [*guest]}
  /me/addresses: {page: me/addresses.html, cases: [*guest]}
  /me/family: {page: me/family.html, cases: [*guest]}
  /me/security: {page: me/security.html, cases: [*guest]}

states:
  signed_in: {at: /me, do: "user = users[1]"}

invariants:
  no_wallet_is_overdrawn: all(u.balance >= 0 for u in users.changed)
  a_bill_is_paid_once: all(payments.get(bill=p.bill) == p for p in payments.added)
