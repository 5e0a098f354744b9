"""Write the mail pack's data: python tools/mail_data [--out DIR] [--seed N]."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
import mailbox_tables as box
from draft_tables import generate

if __name__ == "__main__":
    people = (box.add_lists, box.add_contacts, box.add_files)
    history = (box.add_conversations, box.add_bulk_mail, box.add_events)
    generate("mail", people + history, parquet={"messages"})
