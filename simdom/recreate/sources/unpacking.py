"""Reading and decompressing, within limits."""

import zlib
from collections import Counter
from typing import IO

import pyarrow as pa

from simdom.recreate.sources.recording import NotARecording

MIB = 2**20
LARGEST_SOURCE = 2048 * MIB
LARGEST_BODY = 32 * MIB
FREE_GROWTH, MOST_GROWTH = 64 * MIB, 200  # any source may reach the first; past it, the ratio holds
MOST_FILES = 200_000
GZIP = b"\x1f\x8b"
_ARROW_CODECS = {"br": "brotli", "zstd": "zstd"}


class Reading:
    """One source: what it may still unpack to, and what was wrong with it."""

    def __init__(self, name: str, size: int) -> None:
        self.name, self.faults = name, Counter[str]()
        self.limit = self.left = min(LARGEST_SOURCE, max(FREE_GROWTH, MOST_GROWTH * size))

    def refusal(self, cause: str) -> NotARecording:
        return NotARecording(f"{self.name}: {cause}")

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise self.refusal(
                f"it comes to over {self.limit // MIB} MiB, the limit for a source of its size; "
                "unpack or split it yourself if you trust it"
            )

    def note(self, fault: str) -> None:
        self.faults[fault] += 1

    def notes(self) -> list[str]:
        return [
            f"{self.name}: {fault}" + f" ({times} times)" * (times > 1)
            for fault, times in self.faults.items()
        ]

    def read(self, stream: IO[bytes], most: int = LARGEST_SOURCE) -> bytes:
        """It stops soon after `most` bytes."""
        whole = bytearray()
        while len(whole) <= most and (piece := stream.read(MIB)):
            self.spend(len(piece))
            whole += piece
        return bytes(whole)

    def fitting(self, body: bytes) -> bytes | None:
        if len(body) <= LARGEST_BODY:
            return body
        self.note(f"a body of over {LARGEST_BODY // MIB} MiB was left out")
        return None

    def gunzip(self, data: bytes) -> bytes:
        """Every member, as far as they are sound."""
        whole, view, at = bytearray(), memoryview(data), 0
        while data.startswith(GZIP, at):
            member = zlib.decompressobj(31)
            while not member.eof:
                block = view[at : at + 4096]
                try:
                    piece = member.decompress(block)
                except zlib.error:
                    block = view[:0]
                if not block:
                    self.note("the gzip stream is cut off or damaged")
                    return bytes(whole)
                self.spend(len(piece))
                whole += piece
                at += len(block) - len(member.unused_data)
        return bytes(whole)

    def decoded(self, body: bytes, content_encoding: str) -> bytes | None:
        """Some archivers store a body decoded and keep its header, so that is only a hint."""
        for coding in reversed(content_encoding.lower().replace(",", " ").split()[:4]):
            if coding.endswith("gzip") and not body.startswith(GZIP):
                continue
            plain = _decompressed(body, coding)
            if plain is not None:
                self.spend(len(plain))
                body = plain
            elif coding.endswith("gzip") or (coding != "identity" and not _is_text(body)):
                self.note("a compressed body is damaged, and was left out")
                return None
            if len(body) > LARGEST_BODY:
                break
        return self.fitting(body)


def _is_text(body: bytes) -> bool:
    head = body[:512].decode(errors="replace").rstrip("\ufffd")
    return "\ufffd" not in head and "".join(head.split()).isprintable()


def _decompressed(body: bytes, coding: str) -> bytes | None:
    if coding in _ARROW_CODECS:
        stream = pa.CompressedInputStream(pa.BufferReader(body), _ARROW_CODECS[coding])
        try:
            return bytes(stream.read(LARGEST_BODY + 1))
        except (OSError, pa.ArrowException):
            return None
    for window in {"gzip": (31,), "x-gzip": (31,), "deflate": (15, -15)}.get(coding, ()):
        inflater = zlib.decompressobj(window)
        try:
            plain = inflater.decompress(body, LARGEST_BODY + 1)
        except zlib.error:
            continue
        if inflater.eof or len(plain) > LARGEST_BODY:
            return plain
    return None
