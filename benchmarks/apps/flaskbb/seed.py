"""Makes a sailing club's forum: 14 members, 4 forums and 22 topics."""

from datetime import UTC, datetime, timedelta

from flaskbb.extensions import db, whooshee
from flaskbb.forum.models import Category, Forum, Post, Report, Topic
from flaskbb.utils import populate
from server import app

MEMBERS = (
    "admin astrid bruno carmen dmitri elif farid greta hugo ines jonas kaito lucia marek".split()
)
BOARD = {
    "Workshop": {
        "Boat Repair": [
            "Leaking stern gland",
            "Varnish or oil for teak",
            "Cracked tiller head",
            "Rewiring the mast light",
            "Osmosis blisters",
            "Seized seacock",
            "Outboard will not idle",
            "Replacing keel bolts",
            "Soft spot in the foredeck",
            "Bilge pump keeps cycling",
            "Antifouling in cold weather",
            "Sticky winch pawls",
            "Fogged compass dome",
            "Rudder bearing play",
        ],
        "Sails and Rigging": [
            "Patching a spinnaker",
            "Splicing braided line",
            "Tuning the shrouds",
        ],
    },
    "Clubhouse": {
        "Trips": ["Weekend at Heron Island", "Night passage to Skarvik", "Anchoring in Otter Cove"],
        "Marketplace": ["Dinghy trailer for sale", "Wanted: storm jib"],
    },
}
REPLIES = [
    "The chandlery on Quay Street helped me.",
    "I can lend a hand on Saturday.",
    "Bring photos to club night.",
]

with app.test_request_context():
    populate.create_latest_db()
    populate.create_default_groups()
    populate.create_default_settings()
    populate.run_plugin_migrations()
    users = [
        populate.create_user(
            name, "plum-Harbor-71", f"{name}@example.org", "admin" if name == "admin" else "member"
        )
        for name in MEMBERS
    ]
    count = 0
    for place, (heading, forums) in enumerate(BOARD.items(), 1):
        category = Category(title=heading, position=place).save()
        for position, (name, titles) in enumerate(forums.items(), 1):
            forum = Forum(
                title=name,
                description=f"Talk about {name.lower()}",
                category_id=category.id,
                position=position,
            )
            forum.save()
            for title in titles:
                topic = Topic(title=title)
                topic.save(
                    user=users[count % 9],
                    forum=forum,
                    post=Post(content=f"{title}: any advice is welcome."),
                )
                for n in range(count % 4):
                    Post(content=REPLIES[n]).save(user=users[(count + n + 1) % 11], topic=topic)
                count += 1

    # Fixed dates keep the pages the same from one seeding to the next.
    start = datetime(2024, 3, 1, 9, tzinfo=UTC)
    for user in users:
        user.date_joined = user.lastseen = start - timedelta(days=60 - user.id)
    for post in db.session.scalars(db.select(Post).order_by(Post.id)).all():
        post.date_created = post.topic.last_updated = post.topic.forum.last_post_created = (
            start + timedelta(days=post.id)
        )
        if post.id == post.topic.first_post_id:
            post.topic.date_created = post.date_created
    db.session.commit()
    Report(reason="This belongs in the marketplace").save(
        post=db.session.get(Post, 3), user=users[4]
    )
    whooshee.reindex()
