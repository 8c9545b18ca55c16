"""Whole-file reads with a limit, and writes that leave either the old file or the new one."""

import contextlib
import os
import stat
from typing import BinaryIO, TypeAlias

from . import limits
from .errors import BadInput, CannotWrite, TooLarge

FilePath: TypeAlias = str | os.PathLike[str]


def open_to_read(path: FilePath) -> BinaryIO:
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot read {os.fspath(path)}: {reason(error)}") from None


def read_whole(stream: BinaryIO, most: int = limits.FILE_BYTES) -> bytes:
    blocks, size = [], 0
    while block := stream.read(1 << 20):
        blocks.append(block)
        size += len(block)
        if size > most:
            raise TooLarge(f"the file is past the limit of {most:,} bytes")
    return b"".join(blocks)


def read_file(path: FilePath, most: int = limits.FILE_BYTES) -> bytes:
    with open_to_read(path) as stream:
        return read_whole(stream, most)


def write_atomically(path: FilePath, content: str | bytes) -> None:
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device must not be replaced
            with open(path, "wb") as stream:
                stream.write(data)
        else:
            _replace(os.path.realpath(path), data)
    except (OSError, ValueError) as error:
        raise CannotWrite(f"cannot write {os.fspath(path)}: {reason(error)}") from None


def _replace(path: str, data: bytes) -> None:
    exists = os.path.exists(path)
    if exists and not os.access(path, os.W_OK):
        raise PermissionError("it is read-only")
    draft = os.path.join(os.path.dirname(path), f".puzzlesat-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if exists:
            os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(draft, path)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(draft)
        raise


def reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
