- page: comment.html
  click: button.up
  cases:
    - {when: user is None, do: complain("Sign in to vote.")}
    - do: votes.upsert(user=user, comment=c, direction=0 if own_vote(c) == 1 else 1)
- page: comment.html
  click: button.down
  cases:
    - {when: user is None, do: complain("Sign in to vote.")}
    - do: votes.upsert(user=user, comment=c, direction=0 if own_vote(c) == -1 else -1)
- page: comment.html
  click: button.reply
  do: replying_to = None if replying_to == c else c
- page: comment.html
  submit: form.reply-box
  cases:
    - {when: form.choice == "cancel", do: replying_to = None, in_place: true}
    - {when: user is None, do: complain("Sign in to reply."), in_place: true}
    - do: |
        comments.insert(post=c.post, parent=c, author=user, body=form.body.strip())
        replying_to = None
      in_place: true
