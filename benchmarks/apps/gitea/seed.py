"""Three repositories, one with 28 issues, made through Gitea's API."""

import base64
import json
import os
import time
from urllib.request import ProxyHandler, Request, build_opener

ISSUES = [
    "Tide chart is blank at midnight", "Add moon phases", "Explain the station codes",
    "Crash on an empty harbor list", "Export tables as CSV", "Describe the install steps",
    "Heights are rounded twice", "Support feet and metres", "Write a glossary",
    "Leap day is skipped", "Send storm surge alerts", "Translate the manual",
    "Chart legend overlaps the axis", "Remember favourite beaches", "Document the cache folder",
    "Slow start on old phones", "Print a weekly sheet", "Update the screenshots",
    "Wrong sunrise in winter", "Show wind direction", "List the data sources",
    "Search ignores accents", "Dark theme for the chart", "Add a contributor guide",
    "Buoy names are cut off", "Compare two harbors", "Fix typos in the FAQ", "Zoom resets after refresh",
]  # fmt: skip
REPO = "repos/admin/tide-tables"
opener = build_opener(ProxyHandler({}))


def encode(text):
    return base64.b64encode(text.encode()).decode()


def api(path, method="POST", **fields):
    request = Request(
        f"http://127.0.0.1:{os.environ['PORT']}/api/v1/{path}",
        json.dumps(fields).encode() if fields else None,
        {
            "Authorization": "Basic " + encode("admin:plum-Harbor-71"),
            "Content-Type": "application/json",
        },
        method=method,
    )
    with opener.open(request, timeout=60) as response:
        return response.read()


for _ in range(120):
    try:
        api("version", "GET")
        break
    except OSError:
        time.sleep(0.5)

for name, about in [
    ("buoy-firmware", "Code for the floating sensors"),
    ("harbor-site", "The public web pages"),
    ("tide-tables", "Tide predictions for small harbors"),
]:
    api("user/repos", name=name, description=about, auto_init=True, readme="Default")
for name in ["mira", "tomas"]:
    api(
        "admin/users",
        username=name,
        email=f"{name}@example.com",
        password="plum-Harbor-71",
        must_change_password=False,
    )
    api(f"{REPO}/collaborators/{name}", "PUT", permission="write")
for path, text, message in [
    (
        "docs/stations.md",
        "# Stations\n\nSaltby pier reports every six minutes.\n",
        "Describe the stations",
    ),
    ("tides.py", "def height(hour):\n    return 2.4\n", "Add a first height model"),
]:
    api(f"{REPO}/contents/{path}", content=encode(text), message=message)
for name, color in [
    ("bug", "ee0701"),
    ("feature", "84b6eb"),
    ("docs", "128a0c"),
    ("urgent", "fbca04"),
]:
    api(f"{REPO}/labels", name=name, color="#" + color)
for title in ["Spring release", "Autumn release"]:
    api(f"{REPO}/milestones", title=title, description=f"Work planned for the {title.lower()}")
for i, title in enumerate(ISSUES):
    api(
        f"{REPO}/issues",
        title=title,
        body=f"Raised by the crew of boat {101 + i}.",
        labels=[1 + i % 3],
        milestone=[1, 0, 2, 0][i % 4],
        assignees=[["mira"], [], ["tomas"], [], []][i % 5],
        closed=i in (3, 8, 13, 18),
    )
    time.sleep(1)  # lists are ordered by creation time, in whole seconds
for body in ["Seen at Norwick too.", "The patch needs a test."]:
    api(f"{REPO}/issues/25/comments", body=body)
