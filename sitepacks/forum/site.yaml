# The files in data/ are written by tools/pack_data.
format: 2
version: 2
variety: true
description: Hobby communities with nested comments, votes, polls, messages and moderation.
hosts: [mootwell.example]
today: 2026-03-02
start: /
not_found: missing.html
use: [sign_in, paging, hazards, typed_text]

tables:
  users:
    file: data/users.csv
    columns:
      name: text
      password: text
      bio: text
      town: text
      joined: date
      karma: int
      open_inbox: bool = True
      reply_alerts: bool = True
      mention_alerts: bool = True
      digest: text
    unique: [name]
  topics: {file: data/topics.csv, columns: {name: text}}
  communities:
    file: data/communities.csv
    columns:
      slug: text
      about: text
      topic: topics
      subjects: list[text]
      founded: date
      members: int
      restricted: bool = False  # only moderators may post
    unique: [slug]
  moderators:
    file: data/moderators.csv
    columns: {community: communities, user: users}
    unique: [community, user]
  subscriptions:
    file: data/subscriptions.csv
    columns: {user: users, community: communities}
    unique: [user, community]
  flairs: {file: data/flairs.csv, columns: {name: text}}
  posts:
    file: data/posts.parquet
    undone: row.gone == "deleted by its author"
    columns:
      community: communities
      author: users
      flair: flairs
      title: text
      body: text
      link: text
      posted: date
      score: int
      heat: int  # the order of Hot, which votes do not move within a visit
      comment_count: int
      is_poll: bool
      locked: bool
      pinned: bool
      gone: text = ""  # why it no longer shows
    search: [title, body]
  comments:
    file: data/comments.parquet
    undone: row.gone == "deleted by its author"
    columns:
      post: posts
      parent: comments | None
      depth: int
      author: users
      body: text
      posted: date
      score: int
      reply_count: int
      is_new: bool = False  # written in this episode
      gone: text = ""
  post_votes:
    columns: {user: users, post: posts, value: int}
    unique: [user, post]
  comment_votes:
    columns: {user: users, comment: comments, value: int}
    unique: [user, comment]
  options:
    file: data/options.csv
    columns: {post: posts, label: text, votes: int}
  ballots:
    columns: {user: users, post: posts, option: options}
    unique: [user, post]
  saved_posts:
    file: data/saved_posts.csv
    columns: {user: users, post: posts}
    unique: [user, post]
  saved_comments:
    columns: {user: users, comment: comments}
    unique: [user, comment]
  messages:
    file: data/messages.parquet
    columns:
      sender: users
      recipient: users
      subject: text
      body: text
      sent: date
      archived: bool
  blocks:
    columns: {user: users, blocked: users}
    unique: [user, blocked]
  reasons: {file: data/reasons.csv, columns: {name: text, rule: text}}
  reports:
    file: data/reports.csv
    columns:
      community: communities
      post: posts
      comment: comments | None
      reporter: users
      reason: reasons
      is_open: bool = True
  bans:
    file: data/bans.csv
    columns: {community: communities, user: users, reason: reasons, days: int}  # 0 days is for good
    unique: [community, user]

  # Things for tasks to have the policy write. No page reads it.
  drafts: {file: data/drafts.csv, columns: {kind: text, words: text}}

session:
  app_offer: bool

page:
  replying: comments | None
  editing: comments | None
  deleting: comments | None
  unfolded: set[comments]

routes:
  /: {page: popular.html, query: {sort: text = "hot", page: int = 1}}
  /feed:
    page: feed.html
    query: {sort: text = "hot", page: int = 1}
    cases: [&log_in {when: user is None, goto: "/login?next={{ url }}"}]
  /search:
    page: search.html
    query: {q: text, within: communities | None, sort: text = "best", page: int = 1}
  /guidelines: guidelines.html

  /communities: {page: community/directory.html, query: {topic: topics | None}}
  /communities/new: {page: community/create.html, cases: [*log_in]}
  /c/{community:communities.slug}:
    page: community/front.html
    query: {sort: text = "hot", flair: flairs | None, page: int = 1}
  /c/{community:communities.slug}/about: community/about.html

  /submit: {page: post/submit.html, query: {to: communities | None}, cases: [*log_in]}
  /post/{post}: {page: post/thread.html, query: {sort: text = "best"}}
  /post/{post}/edit:
    page: post/edit.html
    cases:
      - *log_in
      - when: post.author != user or post.locked or post.gone != ""
        do: complain("You cannot edit this post.")
        goto: "/post/{{ post.id }}"
  /post/{post}/report:
    page: post/report.html
    query: {comment: comments | None}
    cases:
      - *log_in
      - {when: comment is not None and comment.post != post, goto: "/post/{{ post.id }}"}

  /login: {page: account/login.html, query: {next: text}, cases: [{when: user is not None, goto: /}]}
  /u/{member:users.name}: {page: account/profile.html, query: {tab: text = "posts", sort: text = "new", page: int = 1}}
  /saved: {page: account/saved.html, cases: [*log_in]}
  /settings: {page: account/settings.html, cases: [*log_in]}

  /inbox: {page: messages/inbox.html, query: {folder: text = "inbox"}, cases: [*log_in]}
  /inbox/new: {page: messages/compose.html, query: {to: text}, cases: [*log_in]}
  /message/{message}:
    page: messages/message.html
    cases:
      - *log_in
      - when: user != message.recipient and user != message.sender
        do: complain("That message is not yours.")
        goto: /inbox

  /mod: {page: moderation/desk.html, cases: [*log_in]}
  /c/{community:communities.slug}/queue:
    page: moderation/queue.html
    cases:
      - *log_in
      - &moderators_only
        when: not moderates(user, community)
        do: complain("Only this community's moderators can open that page.")
        goto: "/c/{{ community.slug }}"
  /c/{community:communities.slug}/bans: {page: moderation/bans.html, cases: [*log_in, *moderators_only]}

states:
  member: {at: /feed, do: "user = users[100]"}
  moderator: {at: /mod, do: "user = moderators[1].user"}

setup: |
  app_offer = chance(0.15)

invariants:
  post_scores_follow_the_votes: >-
    all(v.post.score - old(v.post.score) == v.value - old(post_vote(v.user, v.post))
    or len([w for w in post_votes if w.post == v.post]) > 1
    or v.post in posts.added or v.post.gone == "deleted by its author"
    for v in post_votes)
  comment_counts_follow_the_comments: >-
    all(p.comment_count == len([c for c in comments if c.post == p]) for p in posts.changed)
  reply_counts_follow_the_replies: >-
    all(c.reply_count == len([r for r in comments if r.parent == c]) for c in comments.changed)
  a_reply_stays_in_its_thread: >-
    all(c.parent is None or (c.parent.post == c.post and c.depth == c.parent.depth + 1)
    for c in comments.added)
  member_counts_follow_the_subscriptions: >-
    all(k.members - old(k.members) == len([s for s in subscriptions.added if s.community == k])
    - len([s for s in subscriptions.removed if s.community == k]) for k in communities.changed)
  a_community_pins_one_post_at_most: >-
    all(len([other for other in posts if other.community == p.community and other.pinned]) <= 1
    for p in posts.changed)
  moderators_are_never_banned: not any(moderates(b.user, b.community) for b in bans.added)
