"""The Socket.IO channel: ink streams in; previews, results and a room's news stream out."""

from flask import Flask

from webapp.channel.router import EventRouter
from webapp.channel.transport import open_socketio


def install(app: Flask) -> None:
    EventRouter(app, open_socketio(app), app.extensions["database"])
