import threading
from typing import Annotated

import typer

from webapp.cli.data import DatabaseUrl, DataFolder
from webapp.config import Settings, default_data_folder


def serve(
    host: Annotated[
        str, typer.Option(metavar="H", help="The address to listen on.")
    ] = Settings.host,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 takes any free one.")
    ] = Settings.port,
    data: DataFolder = None,
    database: DatabaseUrl = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
) -> None:
    """Start the server and open your board. The link that it prints signs you in."""
    import webbrowser

    from webapp import server

    def announce(url: str) -> None:
        typer.echo(url)
        typer.echo(
            "That link signs you in, so keep it to yourself. Ctrl-C stops Strokewise.", err=True
        )
        if not no_browser:
            # Opening some browsers does not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    server.serve(Settings(host, port, data or default_data_folder(), database), announce)
