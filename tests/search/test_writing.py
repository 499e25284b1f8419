"""A file is whole and new, or else as it was."""

import os
import shutil
import stat

import pytest

from search.files.writing import draft_of, write_whole
from webapp.cli.files import write_file
from webapp.errors import StorageError

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and devices")


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(b"old")
    with pytest.raises(TypeError):
        write_whole(path, b"new", "not bytes")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_two_writers_of_one_file_do_not_mix(tmp_path):
    path = tmp_path / "file"
    with draft_of(path) as draft:
        draft.write_bytes(b"slow")
        write_whole(path, b"quick")
        assert path.read_bytes() == b"quick"
    assert path.read_bytes() == b"slow"


def test_a_file_that_must_be_new_does_not_replace_one_that_came_meanwhile(tmp_path):
    path = tmp_path / "file"
    with pytest.raises(FileExistsError), draft_of(path, must_be_new=True):
        path.write_bytes(b"theirs")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"theirs", [path])


@posix_only
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    path, link = tmp_path / "file", tmp_path / "link"
    path.touch(0o640)
    link.symlink_to(path)
    write_whole(link, b"new")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o640)


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:  # noqa: PTH123
        write_whole(pipe, b"new")
        assert reader.read() == b"new"


def refuse(*_):
    raise PermissionError(13, "Access is denied")


@pytest.fixture
def open_elsewhere(tmp_path, monkeypatch):
    """A file that another program has open, as Windows treats it."""
    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr("time.sleep", lambda _: None)
    (path := tmp_path / "marks.csv").write_text("old")
    return path


def test_a_file_that_is_held_for_a_moment_is_replaced_after_it(open_elsewhere, monkeypatch):
    monkeypatch.setattr(shutil, "copyfile", refuse)
    monkeypatch.setattr("time.sleep", lambda _: monkeypatch.setattr(os, "replace", os.rename))
    write_file(open_elsewhere, "new")
    assert [it.read_text() for it in open_elsewhere.parent.iterdir()] == ["new"]


def test_a_file_that_another_program_is_reading_is_rewritten(open_elsewhere):
    write_file(open_elsewhere, "new")
    assert [it.read_text() for it in open_elsewhere.parent.iterdir()] == ["new"]


def test_results_for_a_locked_file_are_kept_beside_it(open_elsewhere, monkeypatch):
    monkeypatch.setattr(shutil, "copyfile", refuse)
    with pytest.raises(StorageError, match="another program has it open") as refusal:
        write_file(open_elsewhere, "new")
    [kept] = set(open_elsewhere.parent.iterdir()) - {open_elsewhere}
    assert (open_elsewhere.read_text(), kept.read_text(), kept.suffix) == ("old", "new", ".csv")
    assert str(kept) in str(refusal.value)
