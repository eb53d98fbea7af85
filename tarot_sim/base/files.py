"""Reading a file within a limit, and writing one whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO
from uuid import uuid4

from tarot_sim.base.errors import FileError
from tarot_sim.base.language import _

ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def reason(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return _("no such file or folder")
    return (
        _("permission denied")
        if isinstance(error, PermissionError)
        else error.strerror or str(error)
    )


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_large else file.read(limit + 1)
    except OSError as error:
        raise FileError(_("Cannot read {path}: {why}.", path=path, why=reason(error))) from None
    if too_large or len(data) > limit:
        raise FileError(
            _("{path} is over the limit of {limit} kB.", path=path, limit=limit // 1000)
        )
    return data


def read_text(path: Path, limit: int) -> str:
    from charset_normalizer import from_bytes

    text = from_bytes(read_bytes(path, limit), cp_isolation=ENCODINGS, threshold=1).best()
    if text is None:
        raise FileError(_("{path} is not text. Save it again as UTF-8.", path=path))
    return str(text)


@contextmanager
def reading(source: Path | int) -> Iterator[TextIO]:
    """UTF-8 text from a path or a file descriptor, to be read a line at a time."""
    try:
        with open(source, encoding="utf-8-sig", closefd=isinstance(source, Path)) as file:
            yield file
    except UnicodeDecodeError:
        raise FileError(
            _("{path} is not UTF-8 text. Save it again as UTF-8.", path=source or "-")
        ) from None
    except OSError as error:
        raise FileError(_("Cannot read {path}: {why}.", path=source, why=reason(error))) from None


def check_suffix(path: Path, *suffixes: str) -> str:
    if path.suffix.lower() not in suffixes:
        raise FileError(
            _("{path} should end in {suffixes}.", path=path, suffixes=", ".join(suffixes))
        )
    return path.suffix.lower()


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Yield a draft to write to, which takes the place of `path` only if all goes well.

    The draft is created at once, so a path that cannot be written fails before the work starts.
    """
    draft = path.parent / f".{uuid4().hex[:8]}.{path.name}"
    try:
        if path.is_dir():
            raise FileError(_("{path} is a folder.", path=path))
        draft.touch()
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(_("Cannot write {path}: {why}.", path=path, why=reason(error))) from None
