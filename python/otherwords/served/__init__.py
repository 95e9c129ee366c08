"""Serves a `transformers` model of this process to the program. Needs the `transformers` extra."""
