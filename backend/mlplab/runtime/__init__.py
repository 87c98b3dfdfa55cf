"""The store, the scheduler, and the processes that do the work."""
