"""The tracker pack's data."""

from draft import add_phrases

from tracker.planning import add_issues, add_people, add_projects
from tracker.repositories import add_repositories, add_requests

STAGES = (add_people, add_projects, add_issues, add_repositories, add_requests, add_phrases)
