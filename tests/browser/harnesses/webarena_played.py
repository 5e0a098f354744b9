"""Run by check_webarena.py in WebArena's Python: what its parser takes, and what its keys type."""

import json
import re
import sys
from contextlib import suppress

from playwright.sync_api import sync_playwright
from webarena.browser_env.actions import ActionParsingError, create_id_based_action, execute_action
from webarena.browser_env.processors import TextObervationProcessor

SIZE = {"width": 1280, "height": 720}


def is_read(reply):
    with suppress(ActionParsingError, KeyError):
        return bool(create_id_based_action(reply))
    return False


def typed(page, kind, keys):
    page.set_content(f"<input type={kind}>")
    processor = TextObervationProcessor("accessibility_tree", True, SIZE)
    tree = processor.process(page, page.context.new_cdp_session(page))
    first = re.search(r"\[(\d+)\] spinbutton", tree)[1]
    action = create_id_based_action(f"type [{first}] [{keys}] [0]")
    execute_action(action, page, page.context, processor)
    return page.input_value("input")


job = json.load(sys.stdin)
with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=job["chromium"]).new_page(viewport=SIZE)
    values = [typed(page, *each) for each in job["typed"]]
json.dump({"read": [*map(is_read, job["replies"])], "values": values}, sys.stdout)
