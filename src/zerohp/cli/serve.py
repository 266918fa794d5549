"""`zerohp serve`."""

from pathlib import Path

import click

from zerohp.cli.terminal import say

PORT = 8020


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, show_default=True, help="0 takes any free port.")
@click.option("--lan", is_flag=True, help="Let players' phones on this network connect. Traffic is not encrypted.")
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@click.pass_obj
def serve(campaign: Path | None, port: int, lan: bool, no_browser: bool) -> None:
    """Open the referee's screen in a browser.

    The first line printed is the referee's address. Keep the key in it to yourself.

    \b
    Example:
      zerohp serve --lan
    """
    import secrets
    import webbrowser
    from contextlib import suppress
    from threading import Thread

    from zerohp.web.app import create_app
    from zerohp.web.desk import Desk
    from zerohp.web.server import listen, make_server, own_names

    key = secrets.token_urlsafe(18)
    with listen(port, lan) as listener:
        server = make_server(create_app(Desk(campaign), key, own_names() if lan else ()))
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/?key={key}"
        click.echo(address)
        say("That is the referee's screen. Ctrl-C stops it.", "faint")
        if not no_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listener])


COMMANDS: list[click.Command] = [serve]
