"""The Socket.IO channel: ink streams in; previews, results and a room's news stream out."""

from flask import Flask

from webapp.channel.switchboard import Switchboard
from webapp.channel.transport import open_socketio


def install(app: Flask) -> None:
    Switchboard(app, open_socketio(app), app.extensions["database"])
