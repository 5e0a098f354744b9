- page: account/profile.html
  submit: form.guest-profile
  checks:
    - {field: phone, require: 7 <= len(digits_in(form.phone)) <= 15, message: That does not look like a phone number.}
  do: |
    user.first = squeezed(form.first)
    user.last = squeezed(form.last)
    user.phone = form.phone.strip()
    flash("Saved.")
- page: account/cards.html
  submit: form.forget-card
  risk: irreversible
  do: |
    cards.delete(c)
    flash(f"The card ending {c.ending} is removed.")
- page: account/privacy.html
  submit: form.guest-privacy
  do: |
    everything = form.choice == "all"
    user.deal_emails = everything or form.emails
    user.deal_texts = everything or not form.no_texts
    user.shares_data = everything or not form.no_sharing
    states = ["on" if setting else "off" for setting in [user.deal_emails, user.deal_texts, user.shares_data]]
    flash(f"Saved. Deal emails are {states[0]}, deal texts are {states[1]}, and sharing with partners is {states[2]}.")
- page: account/plus.html
  submit: form.join-plus
  do: |
    user.plus = True
    user.renews = today + 30
  goto: /account/plus
- page: account/plus.html
  submit: form.plus-deal
  do: |
    user.plus_deal = deal
    step = 1
    flash("Good choice. You are still a member.")
- page: account/plus.html
  submit: form.leave-plus
  in_place: true
  checks:
    - {field: word, require: 'same_words(form.word, "end")', message: Type the word END.}
  do: |
    user.plus = False
    user.plus_deal = ""
    step = 1
- page: account/lists.html
  submit: form.new-shortlist
  checks:
    - field: name
      require: >-
        form.name.strip() != "" and not any(same_words(own.name, form.name) for own in shortlists
        if own.user == user)
      message: Give the list a name that you have not used.
  do: shortlists.insert(user=user, name=squeezed(form.name))
- {page: account/list.html, click: button.unsave, do: saves.delete(x)}
