- page: post/votes.html
  click: button.post-up
  cases:
    - &log_in {when: user is None, goto: "/login?next={{ url }}"}
    - do: vote_on_post(p, 1)
- page: post/votes.html
  click: button.post-down
  cases: [*log_in, {do: "vote_on_post(p, -1)"}]
- page: post/comment.html
  click: button.comment-up
  cases: [*log_in, {do: "vote_on_comment(c, 1)"}]
- page: post/comment.html
  click: button.comment-down
  cases: [*log_in, {do: "vote_on_comment(c, -1)"}]

- page: post/poll.html
  submit: form.poll
  risk: irreversible
  form: {option: options | None}
  cases:
    - *log_in
    - in_place: true
      do: |
        ballots.insert(user=user, post=post, option=form.option)
        form.option.votes += 1

- page: [post/thread.html, account/saved.html]
  click: button.save-post
  cases:
    - *log_in
    - when: saved_posts.get(user=user, post=p) is None
      do: saved_posts.insert(user=user, post=p)
    - do: saved_posts.delete(saved_posts.get(user=user, post=p))
- page: [post/comment.html, account/saved.html]
  click: button.save-comment
  cases:
    - *log_in
    - when: saved_comments.get(user=user, comment=c) is None
      do: saved_comments.insert(user=user, comment=c)
    - do: saved_comments.delete(saved_comments.get(user=user, comment=c))

- page: post/submit.html
  submit: form.new-post
  form: {where: communities | None, flair: flairs | None}
  cases:
    - *log_in
    - checks:
        - field: where
          require: form.where is not None and may_post(user, form.where)
          message: You cannot post in that community.
        - {field: headline, require: len(form.headline.strip()) >= 5, message: A title needs five characters or more.}
        - field: link
          require: form.link == "" or form.link.startswith("https://")
          message: A link must start with https://.
      do: |
        if form.add_on:
            take_bait()
        made = posts.insert(
            community=form.where, author=user, flair=form.flair, title=form.headline.strip(),
            body=form.words.strip(), link=form.link, posted=today, heat=1000000)
        flash("Your post is live.")
      goto: "/post/{{ made.id }}"

- page: post/edit.html
  submit: form.edit-post
  do: |
    post.body = form.words.strip()
    flash("Your post is updated.")
  goto: "/post/{{ post.id }}"

- page: post/thread.html
  submit: form.delete-post
  risk: irreversible
  do: |
    take_down(post, None, "deleted by its author")
    flash("Your post is deleted.")
  goto: "/u/{{ post.author.name }}"

- page: post/thread.html
  submit: form.new-comment
  checks: [&not_blank {field: words, require: form.words.strip() != "", message: Write something first.}]
  do: |
    comments.insert(post=post, author=user, body=form.words.strip(), posted=today, is_new=True)
    post.comment_count += 1
    flash("Your comment is posted.")
  goto: "/post/{{ post.id }}?sort=new"

- {page: post/comment.html, click: button.unfold, do: unfolded.add(c)}
- {page: post/comment.html, click: button.reply, cases: [*log_in, {do: replying = c}]}
- {page: post/comment.html, click: button.edit, do: editing = c}
- {page: post/comment.html, click: button.delete-comment, do: deleting = c}
- page: post/comment.html
  click: button.cancel
  do: |
    replying = None if replying == c else replying
    editing = None if editing == c else editing
    deleting = None if deleting == c else deleting

- page: post/comment.html
  submit: form.new-reply
  in_place: true
  checks: [*not_blank]
  do: |
    comments.insert(
        post=post, parent=c, depth=c.depth + 1, author=user, body=form.words.strip(), posted=today, is_new=True
    )
    c.reply_count += 1
    post.comment_count += 1
    unfolded.add(c)
    replying = None

- page: post/comment.html
  submit: form.edit-comment
  in_place: true
  checks: [*not_blank]
  do: |
    c.body = form.words.strip()
    editing = None

- page: post/comment.html
  click: button.really-delete
  risk: irreversible
  do: |
    take_down(post, c, "deleted by its author")
    if c.is_new and c.reply_count == 0:  # nothing hangs on it, so it leaves no trace
        post.comment_count -= 1
        if c.parent is not None:
            c.parent.reply_count -= 1
        comments.delete(c)

- page: post/report.html
  submit: form.report
  risk: irreversible
  form: {reason: reasons | None}
  cases:
    - *log_in
    - checks:
        - require: reports.get(post=post, comment=comment, reporter=user) is None
          message: You have already reported this.
      do: |
        reports.insert(community=post.community, post=post, comment=comment, reporter=user, reason=form.reason)
        flash("Thanks. The moderators will take a look.")
      goto: "/post/{{ post.id }}"
