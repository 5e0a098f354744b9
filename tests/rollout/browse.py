"""Run by a Python that has Playwright: goes through a report's viewer, and says what it met."""

import json
import sys

from playwright.sync_api import sync_playwright

chromium, url = sys.argv[1:]
met = {"events": [], "steps": []}
with sync_playwright() as playwright:
    flags = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    # Without its content security policy too, the page must give hostile text no foothold.
    browser = playwright.chromium.launch(executable_path=chromium, args=flags)
    for is_bypassed in (False, True):
        page = browser.new_context(bypass_csp=is_bypassed).new_page()
        for event in ("dialog", "pageerror", "console", "request"):
            page.on(event, lambda what: met["events"].append(getattr(what, "url", str(what))))
        page.goto(url)
        for label in page.locator("#episode option").all_text_contents():
            page.select_option("#episode", label=label)
            for _ in range(int(page.get_attribute("#position", "max"))):
                page.click("#next")
                met["steps"].append(page.text_content("#viewer"))
    met["tags"] = page.evaluate("[...document.querySelectorAll('*')].map(e => e.localName)")
    met["text"], met["title"] = page.inner_text("body"), page.title()
    met["bars"] = page.evaluate(
        "[...document.querySelectorAll('.bar')].map(e => e.getBBox().width)"
    )
print(json.dumps(met))
