"""Runs the app: the server, its connections and limits, worker threads, and the Redis queue."""
