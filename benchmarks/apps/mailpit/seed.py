import json
import os
import socket
import time
from urllib.request import urlopen

from invented import AUTHORS, FAULTS, HABITATS

PORT = int(os.environ["PORT"])
for _ in range(100):
    with socket.socket() as probe:
        if not probe.connect_ex(("127.0.0.1", PORT)):
            break
    time.sleep(0.2)
for n, subject in enumerate(FAULTS[:14]):
    name = AUTHORS[n % 8][0]
    message = {
        "From": {"Name": name, "Email": name.split()[0].lower() + "@example.org"},
        "To": [{"Email": "desk@example.org"}],
        "Subject": subject,
        "Text": f"Seen {n + 2} times since the last release.",
        "Tags": [HABITATS[n % 3]],
    }
    urlopen(f"http://127.0.0.1:{PORT}/api/v1/send", json.dumps(message).encode())
