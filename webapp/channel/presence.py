"""The events that a room sees and nothing stores."""

from algorithms.formats.records import checked
from webapp.boards.rooms.payloads import Cursor, LabState, Laser, NameChange, View
from webapp.channel.boards import person_of
from webapp.channel.client import Client


def on_name(client: Client, payload: object) -> None:
    person_of(client).rename(checked(payload, NameChange, "invalid_request").name)


def on_cursor(client: Client, payload: object) -> None:
    person_of(client).next_update.cursor = checked(payload, Cursor, "invalid_request").at


def on_laser(client: Client, payload: object) -> None:
    laser = checked(payload, Laser, "invalid_request")
    person_of(client).next_update.extend_laser(laser.points)


def on_view(client: Client, payload: object) -> None:
    view = checked(payload, View, "invalid_request")
    person_of(client).next_update.show_view(view)


def on_lab(client: Client, payload: object) -> None:
    state = checked(payload, LabState, "invalid_request")
    state.check()
    person_of(client).next_update.show_lab(state)
