"""Writing a command's output, without harm to a file that is already there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from zerohp.cli.terminal import say, say_json, tame
from zerohp.errors import ZerohpError
from zerohp.files import write_whole

output_option = click.option(
    "--output", "-o", type=click.Path(path_type=Path), metavar="FILE", help="Write here, not to standard output."
)
force_option = click.option("--force", is_flag=True, help="Replace an output file that exists.")


@contextmanager
def _writing(output: Path | None) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # The reader has seen enough, and click leaves quietly.
    except OSError as error:
        raise ZerohpError(f"{output or 'The output'} cannot be written: {error.strerror}.") from None


def check_output(output: Path, force: bool) -> None:
    """Refuse a place that may not be written, before any work is done for it."""
    if not os.path.lexists(output):
        return
    with _writing(output):
        if not output.is_file():
            what = "a folder" if output.is_dir() else "not a file"
            raise ZerohpError(f"{output} is {what}. Give a file's name.")
        if not force:
            raise ZerohpError(f"{output} exists already. Choose another name, or add --force.")
        # Opened for writing too, so that a read-only file is refused.
        with output.open("r+b") as old:
            if old.read(15) == b"SQLite format 3":
                raise ZerohpError(f"{output} is a campaign or another database, and was left alone.")


def write_file(output: Path, text: str, *, make_folder: bool = False) -> None:
    with _writing(output):
        if make_folder:
            output.parent.mkdir(parents=True, exist_ok=True)
        write_whole(output, text.encode())


def write_out(text: str, output: Path | None, force: bool, as_json: bool) -> None:
    """Print the text, or write it and say where."""
    if output is None:
        with _writing(None):
            click.echo(tame(text), nl=False)
        return
    check_output(output, force)
    write_file(output, text)
    if as_json:
        say_json({"file": str(output.absolute())})
    else:
        say(f"Wrote {output}.")
