"""Piccolo Admin over a plant nursery's SQLite file in the working folder."""

from enum import Enum

from piccolo.apps.user.tables import BaseUser
from piccolo.columns import Boolean, ForeignKey, Integer, Numeric, OnDelete, Text, Varchar
from piccolo.columns.readable import Readable
from piccolo.engine.sqlite import SQLiteEngine
from piccolo.table import Table
from piccolo_admin.endpoints import TableConfig, create_admin
from piccolo_api.rate_limiting.middleware import InMemoryLimitProvider
from piccolo_api.session_auth.tables import SessionsBase

DB = SQLiteEngine("nursery.db")


class User(BaseUser, db=DB, tablename="piccolo_user"):
    pass


class Session(SessionsBase, db=DB):
    pass


class Grower(Table, db=DB):
    name = Varchar(required=True, unique=True)
    town = Varchar()
    organic = Boolean()

    @classmethod
    def get_readable(cls):
        return Readable(template="%s", columns=[cls.name])


class Plant(Table, db=DB):
    class Kind(str, Enum):
        herb = "herb"
        shrub = "shrub"
        tree = "tree"

    name = Varchar(length=40, required=True)
    kind = Varchar(choices=Kind, default=Kind.herb)
    grower = ForeignKey(Grower, on_delete=OnDelete.restrict)
    price = Numeric(digits=(5, 2))
    stock = Integer()
    hardy = Boolean()
    notes = Text()


app = create_admin(
    [
        TableConfig(Plant, link_column=Plant.name, exclude_visible_columns=[Plant.id, Plant.notes]),
        TableConfig(Grower, link_column=Grower.name, exclude_visible_columns=[Grower.id]),
    ],
    auth_table=User,
    session_table=Session,
    # Every scenario signs in afresh.
    rate_limit_provider=InMemoryLimitProvider(limit=10_000, timespan=300),
)
