"""The published primitive recognisers."""
