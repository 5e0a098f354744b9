"""Bytes to text, by the encoding that a browser would choose."""

import codecs
from collections.abc import Iterator
from typing import Any

import html5lib
import webencodings

from simdom.dom.marks import without_surrogates

# The web's names for these encodings mean wider tables than Python's do.
_CODECS = {"gbk": "gb18030", "shift_jis": "cp932", "euc-kr": "cp949", "big5": "big5hkscs"}
_HANDLERS = {"euc-jp": "simdom-euc-jp", **dict.fromkeys(_CODECS, "simdom-pairs")}
_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class _UntilCertain:
    """A tokenizer that ends as soon as the encoding is settled."""

    def __init__(self, tokenizer: Any) -> None:
        vars(self)["tokenizer"] = tokenizer

    def __getattr__(self, name: str) -> Any:
        return getattr(self.tokenizer, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self.tokenizer, name, value)

    def __iter__(self) -> Iterator[Any]:
        for token in self.tokenizer:
            if self.stream.charEncoding[1] == "certain":
                return
            yield token


class _Sniffer(html5lib.HTMLParser):
    tokenizer: Any

    def mainLoop(self) -> None:
        self.tokenizer = _UntilCertain(self.tokenizer)
        super().mainLoop()


def decode(html: bytes | str) -> str:
    """Follow a byte order mark, or else a `meta` element, or else read UTF-8. Never fails."""
    if isinstance(html, str):
        text = without_surrogates(html)
    else:
        name = _encoding_of(html)
        codec = webencodings.lookup(name).codec_info
        if name in _CODECS:
            codec = codecs.lookup(_CODECS[name])
        errors = (
            "simdom-controls" if name.startswith("windows-") else _HANDLERS.get(name, "replace")
        )
        text = without_surrogates(codec.decode(html, errors)[0])
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _encoding_of(html: bytes) -> str:
    if not html.startswith(_BOMS) and b"charset" not in html.lower():
        return "utf-8"
    sniffer = _Sniffer()
    try:
        sniffer.parse(html, default_encoding="utf-8", useChardet=False)
    except AssertionError:  # html5lib gives up on some misnested tables and selects
        pass
    return str(sniffer.documentEncoding)


def _keep_controls(error: UnicodeError) -> tuple[str, int]:
    """The web reads the gaps in Windows code pages as C1 controls."""
    assert isinstance(error, UnicodeDecodeError)
    byte = error.object[error.start]
    return chr(byte) if 0x80 <= byte < 0xA0 else "\ufffd", error.start + 1


def _skip_pair(error: UnicodeError) -> tuple[str, int]:
    """A pair that means nothing is one mistake, unless its second byte is ASCII."""
    assert isinstance(error, UnicodeDecodeError)
    pair = error.object[error.start : error.start + 2]
    if pair[0] == 0x80 and error.encoding == "gb18030":
        return "€", error.start + 1
    whole = len(pair) == 2 and 0x80 < pair[0] < 0xFF and pair[1] >= 0x80
    return "\ufffd", error.start + 1 + whole


def _vendor_kanji(error: UnicodeError) -> tuple[str, int]:
    """The web's EUC-JP has the NEC and IBM rows, which Python knows only as Shift JIS."""
    assert isinstance(error, UnicodeDecodeError)
    pair = error.object[error.start : error.start + 2]
    if len(pair) < 2 or not all(0xA1 <= byte <= 0xFE for byte in pair):
        return _skip_pair(error)
    lead, trail = divmod((pair[0] - 0xA1) * 94 + pair[1] - 0xA1, 188)
    shifted = [lead + (0x81 if lead < 0x1F else 0xC1), trail + (0x40 if trail < 0x3F else 0x41)]
    return bytes(shifted).decode("cp932", "replace")[0], error.start + 2


codecs.register_error("simdom-controls", _keep_controls)
codecs.register_error("simdom-pairs", _skip_pair)
codecs.register_error("simdom-euc-jp", _vendor_kanji)
