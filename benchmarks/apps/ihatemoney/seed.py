"""One shared house: six people and 22 bills."""

from datetime import date, timedelta

from ihatemoney.models import Bill, Person, Project, db
from server import app
from werkzeug.security import generate_password_hash

PEOPLE = ["Amara", "Bruno", "Chiyo", "Dmitri", "Elif"]
BILLS = {
    "Ferry tickets": 85, "Firewood": 42.5, "Market vegetables": 23.8, "Internet in March": 39,
    "Kettle": 31.2, "Window cleaner": 55, "Pizza night": 47.6, "Light bulbs": 12.4,
    "Garden hose": 27.9, "Electricity": 164, "Board games": 58.3, "Olive oil": 18.75,
    "Chimney sweep": 90, "Laundry powder": 14.1, "Spare keys": 21, "Birthday cake": 36,
    "Water rates": 112, "Doormat": 16.5, "Coffee beans": 29.4, "Bicycle pump": 24,
    "Paint for the hall": 73.25, "Picnic hamper": 44,
}  # fmt: skip

with app.app_context():
    project = Project(
        id="harbor-house",
        name="Harbor House",
        password=generate_password_hash("plum-Harbor-71"),
        contact_email="house@example.com",
        default_currency="XXX",
    )
    people = [Person(name=name, project=project, weight=1) for name in PEOPLE]
    db.session.add_all([project, *people, Person(name="Farid", project=project, weight=1)])
    db.session.commit()
    for i, (what, amount) in enumerate(BILLS.items()):
        bill = Bill(
            what=what,
            amount=amount,
            date=date(2024, 3, 1) + timedelta(days=3 * i),
            payer_id=people[i % 5].id,
            owers=people if i % 3 else people[i % 2 : 3 + i % 2],
            original_currency="XXX",
            project_default_currency="XXX",
        )
        db.session.add(bill)
        db.session.commit()
