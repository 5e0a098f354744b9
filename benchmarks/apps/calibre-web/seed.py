"""Makes a library of 24 invented books, three shelves and four users."""

import os
import sqlite3
import sys
import uuid
from datetime import datetime, timedelta
from importlib.util import find_spec

from sqlalchemy import Float, create_engine
from sqlalchemy.orm import Session
from werkzeug.security import generate_password_hash

sys.path.insert(0, find_spec("calibreweb").submodule_search_locations[0])
from cps import config_sql, db, ub

TITLES = """Amber Tide, Brass Compass, Cedar Winter, Distant Bells, Ember Road, Fogbound, Glass Orchard, Heron Island,
Iron Meadow, Juniper Hill, Kelp Forest, Lantern Street, Marsh Light, Night Ferry, Otter Cove, Paper Moons, Quiet Harbor,
River of Salt, Slate Roofs, Tin Kingdom, Under the Ice, Velvet Storm, Willow Gate, Yellow Sails""".replace(
    "\n", " "
).split(", ")
AUTHORS = [
    "Astrid Holm",
    "Bruno Keller",
    "Carmen Ruiz",
    "Dmitri Orlov",
    "Elif Demir",
    "Farid Nasser",
]
SHELVES = {"Book Club": [2, 7, 14], "Holiday": [5, 11, 20, 23], "Lent Out": [9]}

os.mkdir("library")
engine = create_engine(
    "sqlite:///library/metadata.db", execution_options={"schema_translate_map": {"calibre": None}}
)
db.Books.__table__.c.series_index.type = Float()  # as Calibre itself stores it
db.Base.metadata.create_all(engine)
with Session(engine) as library:
    library.add(db.Library_Id(uuid=str(uuid.UUID(int=99))))
    authors = [db.Authors(name, ", ".join(reversed(name.split()))) for name in AUTHORS]
    tags = [db.Tags(name) for name in ("Mystery", "Travel", "History", "Poetry", "Science")]
    publishers = [
        db.Publishers(name, name) for name in ("Gull Press", "Northlight", "Quayside Books")
    ]
    series = [db.Series(name, name) for name in ("Coast Chronicles", "Inland Tales")]
    languages = [db.Languages(code) for code in ("eng", "deu")]
    ratings = [db.Ratings(n) for n in (4, 6, 8, 10)]
    for n, title in enumerate(TITLES):
        author, added = authors[n % 6], datetime(2024, 1, 5) + timedelta(days=n * 7 % 24)
        path = f"{author.name}/{title} ({n + 1})"
        book = db.Books(
            title,
            title,
            author.sort,
            added,
            datetime(1995 + n, 4, 12),
            n // 4 + 1.0,
            added,
            path,
            None,
            [],
            [],
        )
        book.id, book.uuid = n + 1, str(uuid.UUID(int=n + 1))
        book.authors, book.tags, book.publishers = [author], [tags[n % 5]], [publishers[n % 3]]
        book.languages, book.ratings = [languages[n % 8 == 7]], [ratings[n % 4]]
        book.series = [series[n % 4]] if n % 4 < 2 else []
        text = f"{title} follows a {('pilot', 'baker', 'surveyor')[n % 3]} through one long year."
        os.makedirs(f"library/{path}")
        with open(f"library/{path}/book.txt", "w") as file:
            file.write(text)
        library.add_all(
            [
                book,
                db.Comments(f"<p>{text}</p>", book.id),
                db.Data(book.id, "TXT", len(text), "book"),
            ]
        )
    library.commit()

ub.init_db(os.path.abspath("app.db"))
config_sql.load_configuration(ub.session, config_sql.get_encryption_key(os.getcwd())[0])
admin = ub.session.query(ub.User).filter_by(name="admin").one()
admin.password = generate_password_hash("plum-Harbor-71")
for name in ("greta", "hugo", "ines"):
    ub.session.add(
        ub.User(
            name=name,
            email=f"{name}@example.org",
            password=admin.password,
            role=2,
            sidebar_view=admin.sidebar_view,
        )
    )
for name, books in SHELVES.items():
    shelf = ub.Shelf(name=name, user_id=admin.id, is_public=0)
    ub.session.add(shelf)
    for order, book in enumerate(books, 1):
        ub.session.add(ub.BookShelf(ub_shelf=shelf, book_id=book, order=order))
ub.session.commit()
with sqlite3.connect("app.db") as settings:
    settings.execute("UPDATE settings SET config_random_books = 0, config_ratelimiter = 0")
    # Hide the two views that show random books.
    settings.execute("UPDATE user SET sidebar_view = sidebar_view & ~(1 | 32)")
