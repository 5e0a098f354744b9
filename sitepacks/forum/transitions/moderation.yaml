- {page: moderation/tools.html, click: button.lock, do: post.locked = not post.locked}

- page: moderation/tools.html
  click: button.pin
  cases:
    - when: not post.pinned and posts.get(community=community, pinned=True) is not None
      do: flash("A community can pin only one post. Unpin the current one first.")
    - do: post.pinned = not post.pinned

- page: moderation/tools.html
  submit: form.reflair
  in_place: true
  form: {flair: flairs | None}
  do: post.flair = form.flair

- page: moderation/tools.html
  click: button.remove-post
  risk: irreversible
  do: take_down(post, None, "removed by a moderator")

- page: post/comment.html
  click: button.remove-comment
  risk: irreversible
  do: take_down(post, c, "removed by a moderator")

- page: moderation/queue.html
  click: button.uphold
  risk: irreversible
  do: take_down(r.post, r.comment, "removed by a moderator")

- {page: moderation/queue.html, click: button.dismiss, risk: irreversible, do: r.is_open = False}

- {page: moderation/bans.html, click: button.lift, do: bans.delete(b)}

- page: moderation/bans.html
  submit: form.ban
  form: {reason: reasons | None}
  checks:
    - {field: who, require: user_named(form.who) is not None, message: Nobody has that username.}
    - {field: who, require: "not moderates(user_named(form.who), community)", message: Moderators cannot be banned.}
    - {field: who, require: "not is_banned(user_named(form.who), community)", message: That member is already banned.}
  do: |
    bans.insert(
        community=community, user=user_named(form.who), reason=form.reason,
        days=0 if form.days is None else form.days)
    flash(f"{user_named(form.who).name} is banned.")
