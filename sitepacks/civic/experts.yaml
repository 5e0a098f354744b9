# Pages that need an account lead to the form by themselves.
log_in:
  takes: {who: users}
  rules:
    - {fill: "form.sign-in [name=captcha]", value: sum(captcha_terms())}
    - {check: "form.sign-in [name=agree]"}
    - {use: sign_in}

# `wanted_part` is the last piece of the page's path.
open_centre:
  takes: {wanted_part: text, who: users}
  rules:
    - {use: log_in}
    - {click: a.centre-page, where: part == wanted_part}
    - {click: a.to-centre}
    - {goto: /}

open_service:
  takes: {sought: services}
  rules:
    - {click: a.service-link, where: s == sought}
    - {form: form.service-search, values: {q: sought.name, theme: "''", business: "False"}}
    - {click: a.to-services}
    - {goto: /}

open_policy:
  takes: {sought: policies | None}
  rules:
    - {click: a.policy-link, where: p == sought}
    - form: form.policy-search
      values: {q: sought.programme.name, theme: "''", district: "''", year: "0", status: "''"}
    - {click: a.to-policies}
    - {goto: /}

open_halls:
  takes: {place: districts}
  rules:
    - {click: a.hall-district, where: o == place}
    - {click: a.to-halls}
    - {goto: /}

open_case:
  takes: {sought: applications}
  rules:
    - {click: a.case-link, where: a == sought}
    - {click: a.turn, when: 'visible("table.cases", status == "")'}
    - {use: open_centre, with: {who: sought.user, wanted_part: "'applications'"}}

# `wish` comes from wish_for.
apply:
  takes: {who: users, wish: drafts}
  rules:
    - {use: log_in}
    - {click: a.revise, where: "d.service == wish.service and not same_lines(lines(d, k), lines(wish, k))"}
    - {form: form.apply-submit, where: d.service == wish.service, values: {agree: "True"}}
    - form: form.apply-delivery
      where: d.service == wish.service
      values:
        way: wish.way
        hall: "'' if wish.hall is None else wish.hall.name"
        address: "'' if wish.address is None else str(wish.address.id)"
    - form: form.apply-upload
      where: "d.service == wish.service and d.files[i] != wish.files[i]"
      values: {file: "wish.files[i]"}
    - {click: form.apply-uploaded button, where: d.service == wish.service}
    - {use: answer_questions, when: 'visible("form.apply-answers", d.service == wish.service)'}
    - form: form.apply-applicant
      where: d.service == wish.service
      values: {phone: wish.phone, district: wish.street.district.name, street: wish.street.name, detail: wish.detail}
    - form: form.apply-terms
      where: d.service == wish.service
      values: {relative: "0 if wish.relative is None else wish.relative.id", agree: "True"}
    - {click: a.resume, where: d.service == wish.service}
    - {click: a.apply-online, where: service == wish.service}
    - {use: open_service, with: {sought: wish.service}}

answer_questions:
  takes: {wish: drafts}
  rules:
    - {select: select.answer, value: "wish.answers[q.position]"}
    - {fill: input.answer, value: "wish.answers[q.position]"}
    - {click: form.apply-answers button}

# `guest` is a name.
book:
  takes: {who: users, matter: services, venue: halls, on_day: date, at_slot: int, guest: text}
  rules:
    - {use: log_in}
    - form: form.booking-form
      where: (service, hall, day, slot) == (matter, venue, on_day, at_slot)
      values: {visitor: guest, agree: "True"}
    - {click: a.slot, where: "(service, hall, d, n) == (matter, venue, on_day, at_slot)"}
    - {use: open_slots}

open_slots:
  takes: {matter: services, venue: halls}
  rules:
    - {click: a.other-week, where: service == matter and hall == venue}
    - {click: a.to-slots, where: service == matter and h == venue}
    - {form: form.booking-query, values: {service: matter.name, district: venue.district.name}}
    - {click: a.to-booking}
    - {goto: /}

# `owed` are bills of one account, in the order of the table.
pay:
  takes: {who: users, owed: "list[bills]", means: text}
  rules:
    - {use: log_in}
    - {form: form.cashier, when: basket == owed, values: {method: means}}
    - {form: form.bill-list, where: "owed[0] in found", values: {bill: owed}}
    - {use: open_bills}

open_bills:
  takes: {owed: "list[bills]"}
  rules:
    - {form: form.bill-query, values: {kind: "owed[0].kind", account: "owed[0].account"}}
    - {click: a.to-pay}
    - {goto: /}

add_address:
  takes: {who: users, as_default: bool, to_name: text, to_phone: text, to_street: streets, to_door: text}
  rules:
    - form: form.new-address
      values:
        recipient: to_name
        phone: to_phone
        district: to_street.district.name
        street: to_street.name
        detail: to_door
        is_default: as_default
    - {use: open_centre, with: {wanted_part: "'addresses'"}}
