"""The bundled data sets, and the reader of users' own tables."""

from .bundled import Dataset, body, faithful, newcomb, penguins, stars, wolf_die
from .columns import Measurements, measurement_columns, measurements
from .saving import save_table
from .tables import read_table

__all__ = [
    "Dataset",
    "Measurements",
    "body",
    "faithful",
    "measurement_columns",
    "measurements",
    "newcomb",
    "penguins",
    "read_table",
    "save_table",
    "stars",
    "wolf_die",
]
