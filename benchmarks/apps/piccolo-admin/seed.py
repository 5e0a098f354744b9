"""Twelve growers, nine of whom supply the 27 plants."""

from decimal import Decimal

from piccolo.table import create_db_tables_sync
from server import Grower, Plant, Session, User

GROWERS = [
    "Alder Farm", "Brook Gardens", "Cliff Nursery", "Dune Growers", "Elm Yard", "Fen Glasshouse",
    "Glen Orchard", "Heath Seeds", "Isle Roots", "Jetty Greens", "Knoll Beds", "Lock Meadow",
]  # fmt: skip
TOWNS = ["Saltby", "Norwick", "Tarnside", "Oxmoor"]
PLANTS = {
    "herb": "Basil, Chives, Dill, Fennel, Lemon balm, Lemon thyme, Oregano, Sorrel, Tarragon",
    "shrub": "Azalea, Boxwood, Camellia, Daphne, Forsythia, Hydrangea, Juniper, Lilac, Viburnum",
    "tree": "Aspen, Birch, Cedar, Ginkgo, Hazel, Japanese maple, Quince, Rowan, Walnut",
}

create_db_tables_sync(User, Session, Grower, Plant)
User.create_user_sync(
    "admin", "plum-Harbor-71", email="admin@example.com", active=True, admin=True, superuser=True
)
for i, name in enumerate(GROWERS):
    Grower(name=name, town=TOWNS[i % 4], organic=i % 3 == 0).save().run_sync()
for i in range(27):
    kind = list(PLANTS)[i % 3]
    name = PLANTS[kind].split(", ")[i // 3]
    Plant(
        name=name,
        kind=kind,
        grower=1 + (i + i // 9) % 9,
        price=Decimal("3.25") + i * 7 % 27,
        stock=5 + i * 37 % 140,
        hardy=i % 4 != 0,
        notes=f"{name} likes {'full sun' if i % 2 else 'light shade'}.",
    ).save().run_sync()
