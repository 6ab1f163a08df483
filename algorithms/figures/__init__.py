"""Named shapes: one fit for each, and the one check that geometry is true to its ink."""
