"""Rooms as a program sees them."""

from typing import Any

import requests

from tests.harness.boards import create_board, joined
from tests.harness.channel import Channel
from tests.harness.server import Server


class Room:
    """A new board with both its links."""

    def __init__(self, server: Server, owner: requests.Session | None = None) -> None:
        self.server, self.owner = server, owner or server.owner()
        self.board = create_board(server, self.owner)
        self.url = f"{server.url}/boards/{self.board}"
        self.secrets = {role: self.share(role) for role in ("watch", "draw")}

    def share(self, role: str) -> str:
        link = self.owner.post(f"{self.url}/links/{role}").json()[role]
        return str(link["url"]).rpartition("/")[2]

    def revoke(self, role: str) -> None:
        self.owner.delete(f"{self.url}/links/{role}").raise_for_status()

    def link(self, role: str) -> str:
        return f"{self.server.url}/room/{self.secrets[role]}"

    def join(self, role: str, **fields: Any) -> Channel:
        if role == "owner":
            return joined(self.server, self.owner, self.board)
        channel = Channel(self.server.url)
        assert "error" not in channel.call("board:join", {"link": self.secrets[role], **fields})
        return channel
