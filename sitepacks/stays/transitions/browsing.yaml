- {page: layout.html, click: button.guest-menu, do: menu_open = not menu_open}
- {page: nag.html, click: button.nag-no, do: nagging = False}
- page: nag.html
  click: button.nag-yes
  cases:
    - {when: user is None, do: nagging = False, goto: "/login?next=/account/privacy"}
    - do: |
        nagging = False
        user.deal_emails = True
- {page: results.html, click: button.more-places, do: shown += 10}
- {page: place/overview.html, click: button.price-details, do: priced = None if priced == r else r}
- {page: place/overview.html, click: button.save-place, do: saving = not saving}
- page: place/overview.html
  click: button.toggle-save
  do: |
    kept = saves.get(shortlist=own, property=p)
    if kept is None:
        saves.insert(shortlist=own, property=p)
    else:
        saves.delete(kept)
