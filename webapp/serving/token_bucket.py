"""The one rate limiter, for an address's HTTP requests and for a connection's messages."""

import time


class TokenBucket:
    """Starts full, and earns `rate` tokens a second up to its `capacity`."""

    def __init__(self, rate: float, capacity: float) -> None:
        self._rate, self._capacity = rate, capacity
        self._tokens, self._counted_at = capacity, time.monotonic()

    def tokens(self) -> float:
        then, self._counted_at = self._counted_at, time.monotonic()
        self._tokens = min(self._capacity, self._tokens + self._rate * (self._counted_at - then))
        return self._tokens

    def spend(self, cost: float) -> float:
        """Gives the seconds until any debt is paid off. Nothing costs more than a full bucket."""
        self._tokens = self.tokens() - min(cost, self._capacity)
        return max(0, -self._tokens / self._rate)
