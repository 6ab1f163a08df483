"""Scores the reading of whole pages against their labels."""
