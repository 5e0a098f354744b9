"""The mail pack's data."""

from mail import mailbox_tables as box

PEOPLE = (box.add_lists, box.add_contacts, box.add_files)
STAGES = (*PEOPLE, box.add_conversations, box.add_bulk_mail, box.add_events)
