"""The tables and queries of studies."""
