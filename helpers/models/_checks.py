"""Turn what a caller typed into arrays, or say in words what is wrong with it."""

from collections.abc import Collection
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

Seed = int | np.random.Generator | None

# If the other coordinates explain all but this share of one's variance, the rest is rounding.
SINGULAR = 1e-14
# Room for rounding in a symmetric matrix or a sum of probabilities, even in float32.
ROUNDING = 1e-6
NOT_SYMMETRIC = "is not symmetric: entry [i, j] must equal entry [j, i]."


def as_array(value: ArrayLike, name: str) -> np.ndarray:
    """A finite float array of any shape. It may share memory with `value`."""
    try:
        array = np.asarray(value)
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds {array.dtype} values")
        array = array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be real numbers, in rows of one length: {error}") from None
    if np.ma.is_masked(value):
        raise ValueError(f"{name} has masked entries. Leave those rows out.")
    if not np.isfinite(array).all():
        where = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        place = f" at index {where}" if array.ndim else ""
        raise ValueError(f"{name} must be finite, but has a NaN or inf{place}.")
    return array


def as_number(value: ArrayLike, name: str, above: float = -np.inf) -> float:
    """One finite number, strictly greater than `above`."""
    array = as_array(value, name)
    if array.size != 1:
        raise ValueError(f"{name} must be one number, but has shape {array.shape}.")
    if array.item() <= above:
        raise ValueError(f"{name} must be greater than {above:g}, but is {array.item():g}.")
    return array.item()


def as_integer(value: object, name: str, minimum: int = 0) -> int:
    """A whole number, at least `minimum`. A float such as 1e6 counts."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, Integral) or int(value) < minimum:
        raise ValueError(f"{name} must be a whole number, {minimum} or more, but is {value!r}.")
    return int(value)


def as_vector(value: ArrayLike, name: str, dim: int | None = None) -> np.ndarray:
    """Shape (d,). A scalar is a vector of length 1."""
    vector = np.atleast_1d(as_array(value, name))
    if vector.ndim != 1 or vector.size == 0:
        raise ValueError(f"{name} must be a flat list of numbers, but has shape {vector.shape}.")
    if dim is not None and len(vector) != dim:
        raise ValueError(f"{name} must have length {dim}, but has length {len(vector)}.")
    return vector


def as_points(
    X: ArrayLike, name: str = "X", dim: int | None = None, allow_empty: bool = False
) -> np.ndarray:
    """Data of shape (N, d). A 1-D array is N points, unless `dim` > 1 makes it one point."""
    points = as_array(X, name)
    shape = points.shape
    if points.ndim < 2:
        one_point = dim is not None and dim > 1 and points.size > 0
        points = points.reshape(1, -1) if one_point else points.reshape(points.size, dim or 1)
    if points.ndim != 2 or points.shape[1] == 0 or dim not in (None, points.shape[1]):
        raise ValueError(
            f"{name} must have a row per point, shape (N, {dim or 'd'}), but has shape {shape}."
        )
    if len(points) == 0 and not allow_empty:
        raise ValueError(f"{name} is empty: it needs at least one point.")
    return points


def as_stack(x: ArrayLike, name: str, dim: int) -> tuple[np.ndarray, tuple[int, ...]]:
    """Points of shape (..., d) as rows (M, d), and the shape (...) of one result per point.

    In one dimension the last axis may be left out, so that every number is a point.
    """
    points = as_array(x, name)
    if dim == 1 and (points.ndim < 2 or points.shape[-1] != 1):
        points = points[..., None]
    if points.shape[-1:] != (dim,):
        raise ValueError(
            f"{name} must have shape ({dim},) or (..., {dim}), but has shape {points.shape}."
        )
    return points.reshape(-1, dim), points.shape[:-1]


def as_covariance(value: ArrayLike, name: str, dim: int | None = None) -> np.ndarray:
    """A symmetric positive definite (d, d) matrix. A scalar is a 1×1 matrix."""
    return factorise(value, name, dim)[0]


def factorise(
    value: ArrayLike, name: str, dim: int | None = None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A checked covariance Σ, its lower-triangular Cholesky factor A (AAᵀ = Σ), and A⁻¹.

    Every test is made on the correlation matrix, so no choice of units can change the verdict.
    """
    given = as_array(value, name)
    matrix = given.reshape(1, 1) if given.size == 1 else given
    d = dim or len(matrix)
    if matrix.shape != (d, d) or d == 0:
        raise ValueError(f"{name} must be a {d}×{d} matrix, but has shape {given.shape}.")
    smallest = matrix.diagonal().min()
    if smallest <= 0:
        fault = "singular" if smallest == 0 else "not positive definite"
        raise ValueError(f"{name} is {fault}: it has {smallest:g} on its diagonal.")
    std = np.sqrt(matrix.diagonal())
    correlation = matrix / std / std[:, None]
    if np.abs(correlation - correlation.T).max() > ROUNDING:
        raise ValueError(f"{name} {NOT_SYMMETRIC}")
    correlation = (correlation + correlation.T) / 2
    try:
        factor = np.linalg.cholesky(correlation)
        inverse = np.linalg.inv(factor)
    except np.linalg.LinAlgError:
        raise _not_definite(correlation, name) from None
    if (inverse**2).sum(axis=0).max() > 1 / SINGULAR:
        raise _not_definite(correlation, name)
    return (matrix + matrix.T) / 2, factor * std[:, None], inverse / std


def _not_definite(correlation: np.ndarray, name: str) -> ValueError:
    if np.linalg.eigvalsh(correlation)[0] < -SINGULAR * len(correlation):
        return ValueError(
            f"{name} is not positive definite: it gives some direction a negative variance."
        )
    return ValueError(f"{name} is singular: it gives some direction no variance at all.")


def as_symmetric_stack(value: ArrayLike, name: str, dim: int) -> np.ndarray:
    """Symmetric matrices (..., d, d). In one dimension, every number may be a matrix."""
    stack = as_array(value, name)
    if dim == 1 and stack.shape[-2:] != (1, 1):
        stack = stack[..., None, None]
    if stack.shape[-2:] != (dim, dim):
        raise ValueError(f"{name} must have shape (..., {dim}, {dim}), but has {stack.shape}.")
    std = np.sqrt(np.abs(stack.diagonal(axis1=-2, axis2=-1)))
    if (np.abs(stack - stack.mT) > ROUNDING * std[..., None] * std[..., None, :]).any():
        raise ValueError(f"{name} {NOT_SYMMETRIC}")
    return stack


def as_probabilities(value: ArrayLike, name: str, length: int | None = None) -> np.ndarray:
    """Shape (..., K): non-negative, and summing to 1 along the last axis."""
    p = as_array(value, name)
    if p.ndim == 0 or length not in (None, p.shape[-1]):
        raise ValueError(
            f"{name} must list {length or 'the'} probabilities, but has shape {p.shape}."
        )
    # A grid's last entry, 1 − θ₁ − θ₂, can come out a rounding error below zero.
    if (p < -SINGULAR).any():
        raise ValueError(f"{name} must not be negative, but holds {p.min():g}.")
    p = np.maximum(p, 0)
    totals = p.sum(axis=-1, keepdims=True)
    wrong = np.abs(totals - 1) > ROUNDING
    if wrong.any():
        raise ValueError(f"{name} must sum to 1, but sums to {totals[wrong][0]:.7g}.")
    return p / totals


def as_mass(value: ArrayLike) -> np.ndarray:
    """The probability inside an ellipse or an interval."""
    mass = as_array(value, "mass")
    outside = (mass < 0) | (mass >= 1)
    if outside.any():
        raise ValueError(
            f"mass must be at least 0 and below 1, such as 0.95, not {mass[outside][0]:g}."
        )
    return mass


def as_counts(value: ArrayLike, name: str, length: int | None = None) -> np.ndarray:
    """Shape (K,), non-negative. Fractions are allowed, as soft or expected counts."""
    counts = as_vector(value, name, length)
    if counts.min() < 0:
        raise ValueError(f"{name} must not be negative, but holds {counts.min():g}.")
    return counts


def as_indices(value: object, name: str, dim: int) -> list[int]:
    """Distinct coordinates among 0 … dim − 1. One integer is a list of one."""
    indices = np.atleast_1d(np.asarray(value))
    if indices.ndim != 1 or indices.size == 0 or indices.dtype.kind not in "iu":
        raise ValueError(f"{name} must name one or more coordinates by number, not {value!r}.")
    if indices.min() < 0 or indices.max() >= dim:
        raise ValueError(f"{name} must name coordinates from 0 to {dim - 1}, not {value!r}.")
    if len(set(indices.tolist())) < len(indices):
        raise ValueError(f"{name} names a coordinate twice: {value!r}.")
    return indices.tolist()


def as_generator(rng: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise ValueError(
            f"rng must be a seed (a whole number, 0 or more) or a Generator, not {rng!r}."
        ) from None


def check_choice(value: str, name: str, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def check_columns_vary(X: np.ndarray, name: str = "X") -> None:
    constant = np.flatnonzero((X[0] == X).all(axis=0))
    if constant.size:
        raise ValueError(
            f"Column {constant[0]} of {name} is constant, so it has no variance to fit."
        )


def frozen(array: ArrayLike) -> np.ndarray:
    """A read-only copy."""
    copy = np.array(array)
    copy.flags.writeable = False
    return copy
