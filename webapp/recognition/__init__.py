"""Recognition over HTTP: the interface for programs, the choice of methods, and the lab."""
