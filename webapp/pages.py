"""The pages that need no stored data."""

from flask import Blueprint, render_template

routes = Blueprint("pages", __name__)


@routes.get("/")
def draw() -> str:
    return render_template("draw.html")
