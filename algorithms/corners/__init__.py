"""The published corner finders, a file each."""
