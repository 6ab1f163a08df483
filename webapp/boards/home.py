"""The pages that anyone may open."""

from flask import Blueprint, render_template
from werkzeug import Response

from webapp.access import is_owner
from webapp.boards.routes import open_latest

routes = Blueprint("pages", __name__)


@routes.get("/")
def draw() -> Response | str:
    return open_latest() if is_owner() else scratch()


@routes.get("/scratch")
def scratch() -> str:
    return render_template("draw.html", board=None)
