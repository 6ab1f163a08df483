"""The lab page, which compares the methods on one stroke and shows how each reached its answer."""
