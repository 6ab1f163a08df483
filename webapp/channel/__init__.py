"""The Socket.IO channel: ink streams in, previews and results stream out."""

from flask import Flask

from webapp.channel.events import StrokeEvents
from webapp.channel.transport import open_socketio


def install(app: Flask) -> None:
    StrokeEvents(open_socketio(app))
