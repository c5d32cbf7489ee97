"""The bundled data sets, and the reader of users' own tables."""

from .bundled import Dataset, body, faithful, newcomb, penguins, stars, wolf_die

__all__ = ["Dataset", "body", "faithful", "newcomb", "penguins", "stars", "wolf_die"]
