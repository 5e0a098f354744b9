format: 1
description: Threads of nested comments, with votes and a reply box that opens in place.
hosts: [talk.example]
not_found: missing.html

tables:
  users:
    columns: {name: text}
    rows: [{name: wren}, {name: oakley}, {name: 小林}, {name: marguerite}, {name: dov}]
  posts:
    file: data/posts.csv
    columns:
      slug: text
      title: text
      tags: list[text]
    unique: [[slug], [title]]
    search: [title]
  comments:
    file: data/comments.jsonl
    columns: {post: posts, parent: comments | None, author: users, body: text, points: int = 1}
  votes:
    columns: {user: users, comment: comments, direction: int}
    unique: [user, comment]

session: {user: users | None}
page: {replying_to: comments | None}

functions: |
  def replies(comment: comments) -> list[comments]:
      return [r for r in comments if r.parent == comment]

  def descendants(comment: comments) -> int:
      return sum(1 + descendants(r) for r in replies(comment))

  def ancestry(comment: comments) -> list[comments]:
      if comment.parent is None:
          return [comment]
      return ancestry(comment.parent) + [comment]

  def own_vote(comment: comments) -> int:
      if user is None:
          return 0
      vote = votes.get(user=user, comment=comment)
      return 0 if vote is None else vote.direction

  def score(comment: comments) -> int:
      return comment.points + sum(v.direction for v in votes if v.comment == comment)

  def first_words(body: text, limit: int) -> text:
      kept = ""
      for word in body.split():
          if word.startswith("@"):
              continue
          if kept.count(" ") == limit:
              break
          kept += word + " "
      return kept.rstrip()

routes:
  /: {page: posts.html, query: {q: text}}
  /tag/{tag:text}: tag.html
  /post/{post:posts.slug}: post.html
  /as/{who:users}: {do: user = who, goto: /}
  /logout: {do: user = None, goto: /}

states:
  signed_in: {at: /, do: "user = users[1]"}

invariants:
  replies_stay_in_their_thread: all(c.parent is None or c.parent.post == c.post for c in comments.added)
