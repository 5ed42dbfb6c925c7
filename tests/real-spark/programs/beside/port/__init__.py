"""A package that only the executors call."""
