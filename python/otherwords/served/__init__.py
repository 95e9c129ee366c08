"""Runs a `transformers` model for the program: one of this process, or in a worker. Needs `transformers`."""
