"""Carries the channel's emits between server processes, through Redis.

Redis holds nothing that matters: each change is in the database before anyone is told of it,
and the rooms look there every few seconds for what they may have missed.
"""

from collections import deque
from collections.abc import Iterator

import gevent
import redis
from flask import Flask
from gevent.event import Event
from redis.backoff import NoBackoff
from redis.retry import Retry
from socketio import PubSubManager

from algorithms.errors import InputError
from webapp.access.secret import derived

RETRY_SECONDS = 0.5
MAX_BACKLOG = 5_000  # messages kept while Redis is away; the oldest go first
AWAY = "Redis is away, so processes do not hear each other: %s"
OPTIONS = {"socket_connect_timeout": 5, "socket_timeout": 10, "health_check_interval": 5}


class RedisQueue(PubSubManager):  # type: ignore[misc]
    """Publishes in order and in the background, so that no pen waits for Redis.

    Socket.IO's RedisManager publishes inside each emit, and after a break may rest for a minute.
    """

    def __init__(self, app: Flask, url: str) -> None:
        # Redis's channels span its databases, so each deployment needs a name of its own.
        channel = f"strokewise-{derived(app.extensions['owner_secret'], 'redis')[:16]}"
        super().__init__(channel=channel, logger=app.logger)
        self._client = _connected(url)
        self._backlog: deque[str] = deque(maxlen=MAX_BACKLOG)
        self._pending = Event()
        gevent.spawn(self._send_backlog)

    def _publish(self, data: object) -> None:
        self._backlog.append(self.json.dumps(data))
        self._pending.set()

    def _send_backlog(self) -> None:
        while self._pending.wait():
            messages = list(self._backlog)
            self._backlog.clear()
            self._pending.clear()
            pipeline = self._client.pipeline(transaction=False)
            for message in messages:
                pipeline.publish(self.channel, message)
            try:
                pipeline.execute()
            except redis.RedisError:
                self._backlog = deque([*messages, *self._backlog], MAX_BACKLOG)
                self._pending.set()
                gevent.sleep(RETRY_SECONDS)

    def _listen(self) -> Iterator[bytes]:
        is_away = False
        while True:
            try:
                with self._client.pubsub(ignore_subscribe_messages=True) as subscription:
                    subscription.subscribe(self.channel)
                    if is_away:
                        self.logger.warning("Redis is back")
                    is_away = False
                    while True:
                        if message := subscription.get_message(timeout=5):
                            yield message["data"]
            except redis.RedisError as error:
                if not is_away:
                    self.logger.warning(AWAY, error)
                is_away = True
                gevent.sleep(RETRY_SECONDS)


def _connected(url: str) -> redis.Redis:
    try:
        # The library's own retries would keep a break out of the log.
        client = redis.Redis.from_url(url, retry=Retry(NoBackoff(), 0), **OPTIONS)
        client.ping()
    except ValueError:
        message = "--redis must be a URL like redis://localhost:6379"
        raise InputError("invalid_setting", message) from None
    except redis.RedisError as error:
        raise InputError("invalid_setting", f"Redis cannot be used: {error}") from None
    return client
