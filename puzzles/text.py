"""From bytes as people save them to clean lines that keep their numbers."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

from ..base import limits
from ..base.errors import BadInput, TooLarge
from ..base.files import reason

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LOOK_ALIKES = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000, 0x0B, 0x0C], " "),
    **dict.fromkeys([0x2010, 0x2011, 0x2012, 0x2013, 0x2212], "-"),
    **dict.fromkeys([0x201C, 0x201D], '"'),
    **dict.fromkeys([*range(0x200B, 0x2010), 0x2060, 0xFEFF, 0x1A], ""),  # invisible
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    0xB7: ".",
    0x2026: "...",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_HASH = r"#(?!(?:[A-Z/0]+[!?]|N/A|#+(?=[,;\t\"])))"  # a spreadsheet's #DIV/0! is no comment
_COMMENT = re.compile(rf'^[\s"]*{_HASH}.*|\s{_HASH}.*|(?<=\S)#\s.*|^\s*```\w*\s*$')


class Line(NamedTuple):
    number: int
    text: str
    after_gap: bool = False


class _Replayed(io.RawIOBase):
    """A stream with its first bytes put back. Closing it leaves the stream open for its owner."""

    def __init__(self, head: bytes, stream: BinaryIO) -> None:
        self._head, self._read = head, getattr(stream, "read1", stream.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self._head = self._head or self._read(len(buffer)), b""
        buffer[: len(data)] = data
        return len(data)


def raw_lines(stream: BinaryIO, *, as_judge: bool = False) -> Iterator[Line]:
    """Each line as it stands, with its ending. A judge knows no encoding but ASCII."""
    number = 0
    try:
        head = stream.read(4)
        encoding = "latin-1" if as_judge else _encoding_of(head)
        text = io.TextIOWrapper(io.BufferedReader(_Replayed(head, stream)), encoding, "surrogateescape", "")
        while line := text.readline(limits.LINE_CHARACTERS + 1):
            number += 1
            if len(line) > limits.LINE_CHARACTERS:
                raise TooLarge(f"the line is past the limit of {limits.LINE_CHARACTERS:,} characters", number)
            yield Line(number, line)
    except UnicodeError:
        raise BadInput(f"the file starts as {encoding.upper()} text, but does not go on so") from None
    except OSError as error:
        raise BadInput(f"cannot read the input: {reason(error)}") from None


def _encoding_of(head: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    zeros = [byte == 0 for byte in head]
    if zeros in ([False, True] * 2, [True, False] * 2):
        return "utf-16-be" if zeros[0] else "utf-16-le"
    return "utf-8"


def clean_lines(raw: Iterator[Line]) -> Iterator[Line]:
    """The lines that hold something, less comments, fences and trailing spaces. Tabs stay: they may be cells."""
    after_gap = False
    for number, text, _ in raw:
        text = text.rstrip("\r\n")
        if not (text.isascii() and text.isprintable()):
            text = _as_unicode(text).translate(_LOOK_ALIKES)
            if _CONTROL.search(text):
                raise BadInput("this is not a text file: it holds control characters", number)
        if "#" in text or "```" in text:
            text = _COMMENT.sub("", text)
        if text := text.rstrip(" "):
            yield Line(number, text, after_gap)
        after_gap = not text


def _as_unicode(text: str) -> str:
    """A line that was not UTF-8 most likely comes from an older Windows program."""
    try:
        text.encode()
    except UnicodeError:
        return text.encode(errors="surrogateescape").decode("cp1252", "replace")
    return text


def decoded(content: bytes) -> str:
    """A whole file that a program wrote, perhaps through a shell that made it UTF-16."""
    return content.decode(_encoding_of(content[:4]), "replace").removeprefix("\ufeff")
