"""Long work, each job in a process of its own. All that the processes share is the database."""
