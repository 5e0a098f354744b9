"""Host names, spelt as a browser spells them."""

from typing import Annotated

import ada_url
from pydantic import BeforeValidator

from simdom.pack.yaml.reading import refuse


def normal_host(host: object) -> object:
    if not isinstance(host, str):
        return host
    try:
        url = ada_url.URL(str(host) if "://" in host else f"https://{host}")
        if url.host and url.pathname == "/" and not (url.search or url.hash or url.username):
            return url.host
    except ValueError:
        pass
    raise refuse(host, f"{str(host)!r} is not a host", "write a name such as shop.example")


Host = Annotated[str, BeforeValidator(normal_host)]
