"""The figures of notebook 04."""

from .curves import curves_through_points
from .cut import cut_through_joint
from .height import predict_height
from .sensors import prior_times_sensor

__all__ = ["curves_through_points", "cut_through_joint", "predict_height", "prior_times_sensor"]
