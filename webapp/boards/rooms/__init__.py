"""A board with an audience: its links, and what people see of each other that is never stored."""
