"""Stored boards. The server checks, orders and keeps changes; the browser works out the picture."""
