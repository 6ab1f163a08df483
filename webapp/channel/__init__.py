"""The Socket.IO channel: ink streams in; previews, results and presence stream out."""

from flask import Flask
from socketio import Manager

from webapp.channel.router import EventRouter
from webapp.channel.transport import open_socketio


def install(app: Flask, queue: Manager | None) -> None:
    EventRouter(app, open_socketio(app, queue), app.extensions["database"])
