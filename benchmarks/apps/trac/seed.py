from invented import FAULTS
from trac.env import Environment
from trac.ticket import Ticket
from trac.wiki import WikiPage

PAGES = {
    "WikiStart": "See ReleaseProcess, CodingStyle and OnCall.",
    "ReleaseProcess": "Tag it on Monday.",
    "CodingStyle": "Short lines.",
    "OnCall": "The pager rotates each Monday.",
}
env = Environment("trac")
for n, summary in enumerate(FAULTS):
    ticket = Ticket(env)
    ticket.populate(
        {
            "summary": summary,
            "reporter": "maria",
            "status": "new",
            "description": f"Seen {n + 2} times since the last release.",
        }
    )
    ticket.insert()
for name, text in PAGES.items():
    page = WikiPage(env, name)
    page.text = f"= {name} =\n{text}"
    page.save("maria", "")
