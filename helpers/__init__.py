"""The maths, data and live figures behind the Gaussian Lectures notebooks."""

from . import datasets as datasets
from .datasets import read_table as read_table
from .models import *  # noqa: F403  (the names are listed once, in models.__all__)
