import errno
import os
from pathlib import Path

import pytest
from driving import on_linux

from puzzlesat.base.errors import CannotWrite, TooLarge
from puzzlesat.base.files import read_file, write_atomically


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(monkeypatch, failure):
    def fail(descriptor):
        raise failure

    Path("kept").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(CannotWrite if isinstance(failure, OSError) else KeyboardInterrupt):
        write_atomically("kept", "new")
    assert os.listdir() == ["kept"] and Path("kept").read_text() == "old"


@on_linux
def test_a_link_and_its_targets_permissions_survive():
    Path("target").touch(0o600)
    os.symlink("target", "link")
    write_atomically("link", "new")
    assert Path("link").is_symlink() and Path("target").read_text() == "new"
    assert os.stat("target").st_mode & 0o777 == 0o600


def test_reading_stops_at_the_limit():
    Path("large").write_bytes(b"x" * 11)
    assert len(read_file("large", 11)) == 11
    with pytest.raises(TooLarge, match="10 bytes"):
        read_file("large", 10)
