"""Studies: collect labelled ink, correct it, train on it and use the result.

Only `routes/` knows of Flask.
"""
