"""Trainers, and the synthetic ink that they learn from."""
