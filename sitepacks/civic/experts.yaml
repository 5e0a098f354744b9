# Takes `who`. Pages that need an account lead to the form by themselves.
log_in:
  - form: form.citizen-login
    values: {account: who.phone, password: who.password, captcha: sum(captcha_terms()), agree: "True"}

# Takes `who`, and `wanted_part`, the last piece of the page's path.
open_centre:
  - {use: log_in}
  - {click: a.centre-page, where: part == wanted_part}
  - {click: a.to-centre}
  - {goto: /}

# Takes `sought`.
open_service:
  - {click: a.service-link, where: s == sought}
  - {form: form.service-search, values: {q: sought.name, theme: "''", business: "False"}}
  - {click: a.to-services}
  - {goto: /}

# Takes `sought`.
open_policy:
  - {click: a.policy-link, where: p == sought}
  - {form: form.policy-search, values: {q: sought.programme.name, theme: "''", district: "''", year: "0", status: "''"}}
  - {click: a.to-policies}
  - {goto: /}

# Takes `place`, a district.
open_halls:
  - {click: a.hall-district, where: o == place}
  - {click: a.to-halls}
  - {goto: /}

# Takes `sought`.
open_case:
  - {click: a.case-link, where: a == sought}
  - {click: a.turn, when: 'visible("table.cases", status == "")'}
  - {use: open_centre, with: {who: sought.user, wanted_part: "'applications'"}}

# Takes `who` and `wish`, a draft from wish_for.
apply:
  - {use: log_in}
  - {click: a.revise, where: "d.service == wish.service and not same_lines(lines(d, k), lines(wish, k))"}
  - {form: form.apply-submit, where: d.service == wish.service, values: {agree: "True"}}
  - form: form.apply-delivery
    where: d.service == wish.service
    values: {way: wish.way, hall: "'' if wish.hall is None else wish.hall.name", address: "'' if wish.address is None else str(wish.address.id)"}
  - {form: form.apply-upload, where: "d.service == wish.service and d.files[i] != wish.files[i]", values: {file: "wish.files[i]"}}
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
  - {select: select.answer, value: "wish.answers[q.position]"}
  - {fill: input.answer, value: "wish.answers[q.position]"}
  - {click: form.apply-answers button}

# Takes `who`, `matter` (a service), `venue` (a hall), `on_day`, `at_slot` and `guest` (a name).
book:
  - {use: log_in}
  - form: form.booking-form
    where: (service, hall, day, slot) == (matter, venue, on_day, at_slot)
    values: {visitor: guest, agree: "True"}
  - {click: a.slot, where: "(service, hall, d, n) == (matter, venue, on_day, at_slot)"}
  - {use: open_slots}

open_slots:
  - {click: a.other-week, where: service == matter and hall == venue}
  - {click: a.to-slots, where: service == matter and h == venue}
  - {form: form.booking-query, values: {service: matter.name, district: venue.district.name}}
  - {click: a.to-booking}
  - {goto: /}

# Takes `who`, `owed` (bills of one account, in the order of the table) and `means`.
pay:
  - {use: log_in}
  - {form: form.cashier, when: basket == owed, values: {method: means}}
  - {form: form.bill-list, where: "owed[0] in found", values: {bill: owed}}
  - {use: open_bills}

open_bills:
  - {form: form.bill-query, values: {kind: "owed[0].kind", account: "owed[0].account"}}
  - {click: a.to-pay}
  - {goto: /}

# Takes `who`, `to_name`, `to_phone`, `to_street`, `to_door` and `as_default`.
add_address:
  - form: form.new-address
    values: {recipient: to_name, phone: to_phone, district: to_street.district.name, street: to_street.name, detail: to_door, is_default: as_default}
  - {use: open_centre, with: {wanted_part: "'addresses'"}}
