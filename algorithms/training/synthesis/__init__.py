"""Synthetic ink: a plan says what is meant, a hand draws it, and a device records it."""
