"""A file is whole and new, or else as it was."""

import os
import stat

import pytest

from search.common.writing import draft_of, write_whole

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
