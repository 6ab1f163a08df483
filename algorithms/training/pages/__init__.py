"""Trains the page reader on labelled pages, and on scenes that it draws itself."""
