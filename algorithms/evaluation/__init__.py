"""Methods measured on labelled ink: `experiment.evaluate` runs them, and `report` shows them."""
