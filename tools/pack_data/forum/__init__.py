"""The forum pack's data."""

from forum.members import add_bans, add_communities, add_drafts, add_habits, add_users
from forum.threads import add_reports, add_threads

STAGES = (add_users, add_communities, add_threads, add_reports, add_bans, add_habits, add_drafts)
