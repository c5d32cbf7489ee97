"""Laws that hold for any parameters, and what all the distributions have in common."""

import copy
import doctest
import inspect
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import helpers
from helpers import (
    Dirichlet,
    Gaussian,
    GaussianWishart,
    LinearGaussian,
    MeanPrior,
    StudentT,
    Wishart,
)

seeded = settings(derandomize=True, max_examples=30, deadline=None, database=None)
generators = st.integers(0, 2**32).map(np.random.default_rng)
COV = [[2, 1], [1, 3]]
EXAMPLES = [
    Gaussian([1, 2], COV),
    StudentT([1, 2], COV, 3),
    Dirichlet([1, 2, 3]),
    LinearGaussian(Gaussian([1, 2], COV), [1, -1], -2, 0.5),
    MeanPrior([1, 2], COV, COV),
    Wishart(COV, 3),
    GaussianWishart([1, 2], 1, COV, 3),
]
each_example = pytest.mark.parametrize("example", EXAMPLES, ids=lambda e: type(e).__name__)


def random_gaussian(rng, d):
    A = rng.normal(size=(d, d + 2)) * rng.uniform(0.2, 5, size=(d, 1))
    return Gaussian(rng.normal(size=d), A @ A.T)


@seeded
@given(generators, st.integers(2, 7), st.floats(0.5, 200))
def test_marginal_times_conditional_is_the_joint(rng, d, dof):
    g = random_gaussian(rng, d)
    x, known = g.sample(1, rng)[0], rng.permutation(d)[: rng.integers(1, d)]
    for joint in (g, StudentT(g.mean, g.cov, dof)):
        conditional = joint.condition({i: x[i] for i in known})
        product = joint.marginal(known).logpdf(x[known]) + conditional.logpdf(np.delete(x, known))
        assert_allclose(product, joint.logpdf(x))


@seeded
@given(generators, st.integers(1, 4), st.integers(1, 8))
def test_updating_point_by_point_equals_updating_at_once(rng, d, n):
    g = random_gaussian(rng, d)
    X = random_gaussian(rng, d).sample(n, rng)
    cases = [
        (MeanPrior(g.mean, g.cov, random_gaussian(rng, d).cov), X, (), ["mean", "cov"]),
        (Wishart(g.cov, d), X, (g.mean,), ["scale", "dof"]),
        (GaussianWishart(g.mean, 0.5, g.cov, d), X, (), ["mean", "beta", "scale", "dof"]),
    ]
    for prior, data, known, names in cases:
        at_once, in_turn = prior.update(data, *known), prior
        for x in data:
            in_turn = in_turn.update(x, *known)
        for name in names:
            assert_allclose(getattr(in_turn, name), getattr(at_once, name), rtol=1e-6)


@seeded
@given(generators, st.integers(1, 4))
def test_fits_follow_a_change_of_origin_and_units(rng, d):
    g = random_gaussian(rng, d)
    X = StudentT(g.mean, g.cov, 3).sample(80, rng)
    unit = 10 ** rng.uniform(-12, 12, d) * rng.choice([-1, 1], d)
    moved = (X + rng.uniform(-1e5, 1e5, d)) * unit
    fits = [Gaussian.fit, lambda X: Gaussian.fit(X, "diag"), StudentT.fit]
    for fit in [*fits, lambda X: StudentT.fit(X, dof=3)]:
        expected = fit(X).logpdf(X) - np.log(np.abs(unit)).sum()
        assert_allclose(fit(moved).logpdf(moved), expected, atol=1e-3)


@each_example
def test_a_distribution_and_its_copies_cannot_be_changed(example):
    for each in (example, copy.deepcopy(example)):
        with pytest.raises(AttributeError, match="cannot be changed"):
            each.mean = 0
        assert {v.flags.writeable for v in vars(each).values() if type(v) is np.ndarray} == {False}


def test_the_callers_arrays_stay_the_callers():
    mean = np.zeros(2)
    g = Gaussian(mean, COV)
    mean[0] = 9
    assert g.mean[0] == 0


@each_example
def test_the_repr_rebuilds_it_and_the_latex_is_balanced(example):
    latex = example._repr_latex_()
    assert eval(repr(example), vars(helpers).copy())._repr_latex_() == latex
    assert latex.count("{") == latex.count("}")
    assert latex.count(r"\left") == latex.count(r"\right") > 0


def test_large_and_tiny_values_stay_readable():
    assert r"\left(0, 1.5 \times 10^{-9}\right)" in Gaussian(-0.0, 1.5e-9)._repr_latex_()
    large = Gaussian(np.zeros(100), np.eye(100))
    assert r"\ddots" in large._repr_latex_()
    assert len(repr(large)) < 200


@each_example
def test_the_docstring_example_is_true(example):
    result = doctest.testmod(inspect.getmodule(example))
    assert result.attempted > 0 == result.failed


def test_drawing_an_ellipse_does_not_import_scipy():
    code = (
        "import sys; from helpers import Gaussian; Gaussian([0, 0], [[2, 1], [1, 3]]).ellipse();"
        "sys.exit('scipy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
