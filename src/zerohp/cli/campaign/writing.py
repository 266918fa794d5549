"""Writing a dump or a chronicle, without harm to a file that is already there."""

import os
from contextlib import suppress
from pathlib import Path

import click

from zerohp.cli.terminal import say, say_json, tame
from zerohp.errors import ZerohpError

output_option = click.option(
    "--output", "-o", type=click.Path(path_type=Path), metavar="FILE", help="Write here, not to standard output."
)
force_option = click.option("--force", is_flag=True, help="Replace the output file if it exists.")


def write_out(text: str, output: Path | None, force: bool, as_json: bool) -> None:
    try:
        if output is None:
            click.echo(tame(text), nl=False)
            return
        if os.path.lexists(output):
            _may_replace(output, force)
        _write_whole(text, output.resolve())
    except BrokenPipeError:
        raise  # The reader has seen enough, and click leaves quietly.
    except OSError as error:
        raise ZerohpError(f"{output or 'The output'} cannot be written: {error.strerror}.") from None
    if as_json:
        say_json({"file": str(output.absolute())})
    else:
        say(f"Wrote {output}.")


def _may_replace(output: Path, force: bool) -> None:
    if not output.is_file():
        raise ZerohpError(f"{output} is not a file. Give a file's name, or leave --output out.")
    if not force:
        raise ZerohpError(f"{output} exists already. Choose another name, or add --force.")
    # Opened for writing too, so that a read-only file is refused.
    with output.open("r+b") as old:
        if old.read(15) == b"SQLite format 3":
            raise ZerohpError(f"{output} is a campaign or another database, and was left alone.")


def _write_whole(text: str, path: Path) -> None:
    """Last week's dump must outlive a full disk, so it is replaced only once the new one is whole."""
    scratch = path.parent / f".{os.urandom(8).hex()}.zerohp-new"
    try:
        with scratch.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            scratch.chmod(path.stat().st_mode)
        scratch.replace(path)
    finally:
        with suppress(OSError):
            scratch.unlink()
