"""The application factory. It only wires."""

from flask import Flask

from webapp import access, api, assets, channel, errors, lab, pages, security, storage
from webapp.boards import routes as boards
from webapp.config import MAX_MESSAGE_BYTES, Settings
from webapp.studies import routes as studies
from webapp.tidying import routes as tidying


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=assets.STATIC, template_folder=assets.TEMPLATES)
    app.config["MAX_CONTENT_LENGTH"] = MAX_MESSAGE_BYTES
    app.register_blueprint(api.routes)
    app.register_blueprint(pages.routes)
    app.register_blueprint(boards.routes)
    app.register_blueprint(tidying.routes)
    app.register_blueprint(lab.routes)
    studies.install(app)
    storage.install(app, settings)
    access.install(app, settings)
    assets.install(app)
    errors.install(app)
    channel.install(app)
    security.install(app, settings)  # Last, so that it stands in front of the channel too.
    return app
