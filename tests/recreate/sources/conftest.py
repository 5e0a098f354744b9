import json

import pytest

from simdom.recreate.sources import read_sources


@pytest.fixture(scope="session")
def entry():
    """`entry("/a", "<p>A", asked={...})` makes an entry of a HAR."""

    def make(path="/", text=None, status=200, asked=(), answered=(), post=None, **content):
        def listed(headers):
            return [{"name": name, "value": value} for name, value in dict(headers).items()]

        url = f"https://site.example{path}" if path.startswith("/") else path
        request = {"method": "POST" if post else "GET", "url": url, "headers": listed(asked)}
        content = {"mimeType": "text/html", "text": text, **content}
        response = {"status": status, "headers": listed(answered), "content": content}
        return {"request": {**request, "postData": post}, "response": response}

    return make


@pytest.fixture(scope="session")
def har():
    return lambda *entries: json.dumps({"log": {"entries": entries}}).encode()


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """`read(data)` reads bytes as a file whose name says nothing of its format."""
    path = tmp_path_factory.mktemp("source") / "source.bin"

    def read(data):
        path.write_bytes(data)
        return read_sources([path])

    return read
