"""Write the tracker pack's data: python tools/tracker_data [--out DIR] [--seed N]."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from draft_tables import add_phrases, generate
from planning import add_issues, add_people, add_projects
from repositories import add_repositories, add_requests

STAGES = (add_people, add_projects, add_issues, add_repositories, add_requests, add_phrases)

if __name__ == "__main__":
    generate(
        "tracker", STAGES, {"issues", "notes", "requests", "edits", "jobs", "commits", "files"}
    )
