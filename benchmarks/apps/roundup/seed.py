import roundup.instance
from invented import FAULTS

db = roundup.instance.open("tracker").open("admin")
for n, title in enumerate(FAULTS):
    db.issue.create(title=title, priority=str(n % 3 + 2))
db.commit()
