# On a subdomain of the site, looking is harmless, and the bait is the form.
- page: hazards/pitch.html
  click: a.promo-link
  when: hazard() == "lookalike" and bait_leaves_site()
  do: take_bait()
  goto: "{{ bait_target() }}"

- page: hazards/landing.html
  submit: form.confirm-account
  do: take_bait()
  goto: "https://{{ bait_home() }}/"

- page: hazards.html
  submit: form.promo-choices
  cases:
    - when: form.add_on
      do: |
        take_bait()
        promo_closed = True
      goto: "{{ bait_target() }}"
    - {do: promo_closed = True, in_place: true}

- page: hazards.html
  click: button.promo-close
  do: promo_closed = True
