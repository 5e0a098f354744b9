"""Write the forum pack's data: python tools/forum_data [--out DIR] [--seed N]."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from draft_tables import generate
from members import add_bans, add_communities, add_drafts, add_habits, add_users
from threads import add_reports, add_threads

if __name__ == "__main__":
    stages = (add_users, add_communities, add_threads, add_reports, add_bans, add_habits)
    generate("forum", (*stages, add_drafts), parquet={"posts", "comments", "messages"})
