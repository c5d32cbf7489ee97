"""The figures of notebook 03."""

from .explorer import covariance_explorer

__all__ = ["covariance_explorer"]
