"""The course's live figures: a module per notebook, over one style and a few shared marks."""

from .style import figure

__all__ = ["figure"]
