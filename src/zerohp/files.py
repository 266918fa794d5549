"""Replacing a file whole, or not at all."""

import os
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """The old file must outlive a full disk. Click's atomic files would replace it even after a failed write."""
    path = path.resolve()
    scratch = path.parent / f".{os.urandom(8).hex()}.zerohp-new"
    try:
        with scratch.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            scratch.chmod(path.stat().st_mode)
        scratch.replace(path)
    finally:
        with suppress(OSError):
            scratch.unlink()
