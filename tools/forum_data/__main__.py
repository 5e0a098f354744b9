"""Write the forum pack's data: python tools/forum_data [--out DIR] [--seed N]."""

import argparse
import sys
from pathlib import Path

import pyarrow as pa
from board import Board
from members import add_bans, add_communities, add_drafts, add_habits, add_users
from threads import add_reports, add_threads

sys.path.append(str(Path(__file__).resolve().parents[1]))
from datafiles import SITEPACKS, write_tables

STAGES = (add_users, add_communities, add_threads, add_reports, add_bans, add_habits, add_drafts)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python tools/forum_data", description=__doc__)
    parser.add_argument("--out", type=Path, default=SITEPACKS / "forum" / "data")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    board = Board(options.seed)
    for stage in STAGES:
        stage(board)
    tables = {name: pa.Table.from_pylist(rows) for name, rows in board.tables.items()}
    write_tables(tables, options.out, parquet={"posts", "comments", "messages"})
