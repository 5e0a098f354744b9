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
