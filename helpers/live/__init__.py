"""Shows any matplotlib figure live. Knows no statistics."""

from .clock import Clock
from .figure import LiveFigure, Values, live
from .handle import Handle
from .readout import Matrix, Note, Number, Shown

__all__ = ["Clock", "Handle", "LiveFigure", "Matrix", "Note", "Number", "Shown", "Values", "live"]
