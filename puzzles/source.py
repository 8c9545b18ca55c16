"""One input with its reading options: where its puzzles start and end, and which format they are in."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import BinaryIO, TypeVar

from ..base import limits
from ..base.errors import BadInput, TooLarge, quote
from . import tables
from .text import Line, clean_lines, raw_lines

P = TypeVar("P")
Parser = Callable[[Sequence[Line]], P]

_WORD = re.compile(r"[^\W\d_]{3,}")
_CELL = re.compile(r'[^\s,;"]+')
_NOT_FOR_A_JUDGE = re.compile(r"[^0-9+\- \t\r\n\v\f]")


class Source:
    """What a puzzle's reader is given. Most plug-ins need only `numbers`."""

    def __init__(
        self, stream: BinaryIO, *, input_format: str | None = None, strict: bool = False, limits: bool = True
    ) -> None:
        self.format = "judge" if strict else input_format
        self.strict = strict
        self.limits = limits
        self.warnings: list[str] = []
        self._raw = raw_lines(stream, as_judge=strict)
        self._lines = _numbers_only(self._raw) if strict else clean_lines(self._raw)
        self._peeked: list[Line] = []

    def numbers(self) -> list[list[int]]:
        """The whole input as rows of integers, after the usual clean-up and less any title."""
        lines = self.lines()
        return [row.numbers() for row in tables.full_rows(lines[bool(lines) and is_title(lines[0]) :])]

    def lines(self) -> list[Line]:
        return list(_within_limit(self.stream()))

    def raw(self) -> list[Line]:
        """Every line untouched, for a judge's exact format."""
        return list(_within_limit(self._raw))

    def stream(self) -> Iterator[Line]:
        """The lines one at a time, with no limit on how many."""
        peeked, self._peeked = self._peeked, []
        return chain(peeked, self._lines)

    def starts_with(self, fits: Callable[[str], object], within: int) -> bool:
        """Whether one of the first lines fits. It waits for no more of them than it must."""
        for index in range(within):
            if index == len(self._peeked):
                if (line := next(self._lines, None)) is None:
                    break
                self._peeked.append(line)
            if fits(self._peeked[index].text):
                return True
        return False

    def one_a_line(self, fits: Callable[[str], object], parse: Callable[[Line], P]) -> Iterator[P | BadInput]:
        """The puzzles of a format that takes one line each."""
        for index, line in enumerate(self.stream()):
            if line.text.strip(",;\t ") and (index or fits(line.text) or not is_title(line)):
                try:
                    yield parse(line)
                except BadInput as error:
                    yield error

    def puzzles(self, parse: Parser[P], stands_alone: Callable[[P], bool] = bool) -> Iterator[P | BadInput]:
        """The puzzles of a format that takes several lines each. Titles or blank lines part them.

        Where a piece of a puzzle can pass for a whole one, `stands_alone` tells the two apart.
        """
        for title, body in self._sections():
            if not body:
                yield BadInput(f"there is no puzzle below {quote(title[0].text)}", title[0].number)
                continue
            blocks = [self._tried(parse, block) for block in _parted_by_gaps(body)]
            parsed = [found for found, _ in blocks if not isinstance(found, BadInput)]
            alone = sum(map(stands_alone, parsed))
            whole, warnings = self._tried(parse, body)
            if title and _is_a_damaged_row(title[0], body[0]):
                word = next(cell for cell in _CELL.findall(title[0].text) if _WORD.search(cell))
                warnings.append(f"line {title[0].number} holds a word, so was read as a title")
                if isinstance(whole, BadInput):
                    whole = BadInput(f"{quote(word)} is not a whole number", title[0].number)
            is_several = alone >= 2 or (isinstance(whole, BadInput) and (alone or len(parsed) >= 2))
            if len(parsed) >= 2 and not is_several:
                warnings.append("the blocks between blank lines were read as one puzzle; titles would part them")
            for found, self.warnings in blocks if is_several else [(whole, warnings)]:
                yield found

    def _tried(self, parse: Parser[P], lines: Sequence[Line]) -> tuple[P | BadInput, list[str]]:
        self.warnings = []
        try:
            return parse(lines), self.warnings
        except BadInput as error:
            return error, []

    def _sections(self) -> Iterator[tuple[list[Line], list[Line]]]:
        """Each title, if any, with the lines below it. Only a file that starts with a title has more."""
        title: list[Line] = []
        body: list[Line] = []
        characters = 0
        for line in self.stream():
            starts = not title and not any(above.text.strip(",;\t") for above in body[:9]) and len(body) < 9
            if is_title(line) and (starts or (title and body and not _is_a_damaged_row(line, body[-1]))):
                if not starts:
                    yield title, body
                title, body, characters = [line], [], 0
            else:
                body.append(line)
                characters += len(line.text) + 1
                _check_length(characters, line)
        if title or body:
            yield title, body

    def in_any_format(self, lines: Sequence[Line], formats: Mapping[str, Parser[P]], likely: str) -> P:
        """Parse as the named format, or as the one that fits. If none does, the `likely` one says why."""
        if self.format:
            return formats[self.format](lines)
        fits, errors = {}, {}
        for name, parse in formats.items():
            try:
                fits[name] = parse(lines)
            except BadInput as error:
                errors[name] = error
        if not fits:
            raise errors[likely]
        first, *others = fits
        if any(fits[other] != fits[first] for other in others):
            doubt = f"this fits both the {' and the '.join(fits)} format"
            if "judge" not in fits:
                raise BadInput(f"{doubt}; say which with --input-format")
            self.warnings.append(f"{doubt}; it was read as the judge's, and --input-format says otherwise")
        return fits.get("judge", fits[first])


def is_title(line: Line) -> bool:
    return any(word.strip("xX") for word in _WORD.findall(line.text))


def _is_a_damaged_row(line: Line, neighbour: Line) -> bool:
    """A row with a word typed into it looks like a title, but is about as wide as the row next to it."""
    cells = _CELL.findall(line.text)
    others = sum(not _WORD.search(cell) for cell in cells)
    return others >= max(2, len(cells) - 2) and abs(len(cells) - len(_CELL.findall(neighbour.text))) <= 1


def _parted_by_gaps(lines: Sequence[Line]) -> list[Sequence[Line]]:
    """The blocks between blank lines, unless the text is one block or merely double-spaced."""
    starts = [index for index, line in enumerate(lines) if line.after_gap or not index]
    blocks = [lines[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)]
    return blocks if len(blocks) >= 2 and min(map(len, blocks)) >= 2 else []


def _numbers_only(lines: Iterator[Line]) -> Iterator[Line]:
    for line in lines:
        if stray := _NOT_FOR_A_JUDGE.search(line.text):
            raise BadInput(f"a judge reads only numbers and white space, not {stray[0]!a}", line.number)
        if words := line.text.split():
            yield Line(line.number, " ".join(words))


def _within_limit(lines: Iterable[Line]) -> Iterator[Line]:
    characters = 0
    for line in lines:
        characters += len(line.text) + 1
        _check_length(characters, line)
        yield line


def _check_length(characters: int, line: Line) -> None:
    if characters > limits.PUZZLE_CHARACTERS:
        raise TooLarge(f"the puzzle is past the limit of {limits.PUZZLE_CHARACTERS:,} characters", line.number)
