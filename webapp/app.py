"""The application factory. It only wires."""

from flask import Flask

from webapp import access, api, assets, channel, errors, lab, pages, security, storage, throttle
from webapp.access import pairing
from webapp.boards import routes as boards
from webapp.config import MAX_MESSAGE_BYTES, Settings
from webapp.rooms import routes as rooms
from webapp.sharing import routes as sharing
from webapp.sharing.reach import Reach
from webapp.studies import routes as studies
from webapp.tidying import routes as tidying


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=assets.STATIC, template_folder=assets.TEMPLATES)
    app.config["MAX_CONTENT_LENGTH"] = MAX_MESSAGE_BYTES
    app.extensions["reach"] = Reach(settings)
    throttle.install(app)
    app.register_blueprint(sharing.routes)
    app.register_blueprint(pairing.routes)
    app.register_blueprint(api.routes)
    app.register_blueprint(pages.routes)
    app.register_blueprint(boards.routes)
    app.register_blueprint(tidying.routes)
    app.register_blueprint(lab.routes)
    rooms.install(app)
    studies.install(app)
    storage.install(app, settings)
    access.install(app, settings)
    assets.install(app)
    errors.install(app)
    channel.install(app)
    if settings.redis_url:
        from webapp import cluster  # Its driver is an extra.

        cluster.install(app, settings.redis_url)
    security.install(app)  # Last, so that it stands in front of the channel too.
    return app
