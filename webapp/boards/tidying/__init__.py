"""Tidying for boards. It keeps no state per board: the browser sends the ink in question."""
