"""Figure 9a: a workbench for the reader's own table."""

from .assembly import Workbench, workbench

__all__ = ["Workbench", "workbench"]
