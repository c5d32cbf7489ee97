import csv
import gc
import subprocess
import sys
import threading
import weakref

import matplotlib as mpl
import numpy as np
import openpyxl
import pandas as pd
import pytest
from ipywidgets.widgets.widget import _instances
from scipy import stats

from helpers import datasets
from helpers.figures import your_data
from helpers.figures.your_data import fitting
from helpers.figures.your_data import session as sessions
from helpers.figures.your_data.opening import keywords
from helpers.figures.your_data.sources import BUNDLED, Bundled
from helpers.live.scene import LOCK
from tests.figures.driving import drag, every_state, request

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
NAMES = ["身高", "$cost$", "<b>", "=1+1"]


@pytest.fixture
def make():
    made = []

    def make(*arguments, **options):
        made.append(your_data.workbench(*arguments, **options))
        return made[-1]

    yield make
    for workbench in made:
        workbench.close()


@pytest.fixture
def awkward(tmp_path):
    """Penguins under a title, with odd names, semicolons, decimal commas, ids and two gaps."""
    table = pd.read_csv(datasets.bundled.FOLDER / "penguins.csv")
    table.columns = [*NAMES, "species"]
    table.insert(0, "id", [f"{i:04}" for i in range(len(table))])
    path = tmp_path / "it's 企鹅.csv"
    path.write_text("Survey\n" + table.to_csv(sep=";", decimal=",", index=False), "gbk")
    return path


def cloud(n=200, d=3):
    rng = np.random.default_rng(1)
    return rng.standard_normal((n, d)) @ rng.uniform(0.3, 2, (d, d)) + rng.standard_normal((n, d))


def upload(workbench, content, name="upload.csv"):
    message = {"name": name, "size": len(content)}
    workbench.steps["Data"]._receive(None, message, [memoryview(content)])
    return workbench.wait()


def texts(figure):
    steps = figure._scene.background[0] + figure._recording[0]
    return [step["text"] for step in steps if "text" in step]


def click(figure, point):
    pixels = figure.controls["points"].ax.transData.transform(point).tolist()
    request(figure, moves=[{"name": "points", "index": -1, "add": True, "to": pixels}])


def test_it_opens_on_fitted_penguins_without_pandas():
    script = """if True:
        import sys
        from helpers.figures.your_data import workbench
        data, metadata = workbench()._repr_mimebundle_()
        print(*sorted(data), *sorted(metadata), "pandas" in sys.modules, "scipy" in sys.modules)"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed.stdout.split() == [
        *("application/vnd.jupyter.widget-view+json", "image/png", "text/plain"),
        *("gaussian-lectures", "image/png", "False", "False"),
    ], printed.stderr


def test_the_numbers_and_the_ellipses_are_those_of_the_chosen_pair(make):
    workbench = make()
    figure, m = workbench.figure, workbench.model
    assert figure.readout["Log-likelihood"] == -5150.7
    assert figure.readout["BIC"] == pytest.approx(44 * np.log(342) + 2 * 5150.688, abs=0.06)
    assert "2 rows left out" in workbench._status.value
    figure.set(x=3, y=0)
    drag(figure, "cut", (4200, 30))
    assert {"body mass (g)", "bill length (mm)"} <= set(texts(figure))
    shares = m.weights * stats.norm.pdf(4200, m.means[:, 3], np.sqrt(m.covs[:, 3, 3]))
    means = m.means[:, 0] + m.covs[:, 0, 3] / m.covs[:, 3, 3] * (4200 - m.means[:, 3])
    assert figure.readout["Given x"] == 4200
    assert figure.readout["Mean of y"] == pytest.approx(shares @ means / shares.sum(), abs=0.05)
    outlines = workbench._look._plot._ellipses.artist.get_paths()
    for outline, mean, cov in zip(outlines, m.means, m.covs, strict=True):
        gaps = outline.vertices - mean[[3, 0]]
        r2 = np.einsum("ni,ij,nj->n", gaps, np.linalg.inv(cov[np.ix_([3, 0], [3, 0])]), gaps)
        np.testing.assert_allclose(r2, stats.chi2.ppf(0.95, 2))


def test_the_replay_climbs_through_the_iterations(make):
    workbench = make()
    figure, scores = workbench.figure, []
    for iteration in range(int(figure["iteration"]) + 1):
        figure["iteration"] = iteration
        m = figure.model
        parts = [stats.multivariate_normal(*p).pdf(workbench.X) for p in zip(m.means, m.covs)]  # noqa: B905
        scores.append(np.log(m.weights @ parts).sum())
        assert figure.readout["Log-likelihood"] == pytest.approx(scores[-1], abs=0.051)
    assert scores == sorted(scores) and scores[-1] > scores[0] + 1
    assert figure.model is workbench.model


@pytest.mark.parametrize("model", fitting.MODELS)
@pytest.mark.parametrize("example", ["penguins", "newcomb"])
def test_every_state_draws(make, example, model):
    workbench = make()
    workbench.steps["Data"].example.value = example
    workbench.choose(model=model)
    for state in every_state(workbench.figure, mixtures=10):
        assert np.isfinite(workbench.figure.readout["Log-likelihood"]), state


@pytest.mark.parametrize("key", BUNDLED)
def test_a_bundled_set_saves_the_rows_that_were_fitted(key):
    source = Bundled(key)
    quick = source.measure(source.columns, False)
    for ours, read in zip(quick, datasets.measurements(source.table, source.columns), strict=True):
        np.testing.assert_array_equal(ours, read)


@pytest.mark.parametrize(
    "choice",
    [
        {"model": "gaussian", "covariance": "diag"},
        {"model": "gaussian", "covariance": "tied"},
        {"model": "t"},
        {"dof": 3},
        {"k": 2, "covariance": "tied"},
        {"model": "mixture", "k": None, "covariance": "spherical"},
    ],
    ids=str,
)
@pytest.mark.parametrize("source", ["bundled", "path", "frame"])
def test_the_code_repeats_the_fit(make, awkward, source, choice):
    if source == "path":
        workbench = make(awkward, missing=["39,1"], encoding="gbk")
    else:
        workbench = make(pd.DataFrame(cloud(60)) if source == "frame" else None)
    workbench.choose(columns=workbench.session.state.source.columns[2:0:-1], **choice)
    exec(workbench.code, names := {"workbench": workbench})
    np.testing.assert_array_equal(names["X"], workbench.X)
    assert type(names["model"]) is type(workbench.model)
    np.testing.assert_allclose(
        names["model"].logpdf(names["X"]), workbench.model.logpdf(names["X"])
    )


def test_names_are_shown_as_typed(make, awkward):
    workbench = make()
    state = upload(workbench, awkward.read_bytes(), "<i>.csv")
    assert state.source.columns == ("id", *NAMES) and state.choice.columns == tuple(NAMES)
    assert workbench.figure.readout["Log-likelihood"] == -5150.7
    assert set(NAMES[:2]) <= set(texts(workbench.figure))
    assert "&lt;i&gt;.csv" in workbench._status.value and "Survey" in workbench._status.value
    assert "<b>" not in workbench._listing.value


@pytest.mark.filterwarnings("error")
def test_the_still_is_quiet_without_a_chinese_font(make, awkward):
    with mpl.rc_context({"font.family": ["DejaVu Sans"]}):
        assert make(awkward)._repr_mimebundle_()[0]["image/png"]


def test_saving_keeps_every_row_and_adds_the_results(make, awkward, tmp_path):
    workbench = make(awkward)
    workbench.choose(model="mixture")
    saved = datasets.read_table(workbench.save(tmp_path / "out.xlsx"))
    pd.testing.assert_frame_equal(saved.iloc[:, :6], datasets.read_table(awkward))
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["E1"].data_type == "s"
    assert np.flatnonzero(saved["cluster"].isna()).tolist() == [3, 271]
    fitted, m = saved.dropna(), workbench.model
    parts = [stats.multivariate_normal(m.means[k], m.covs[k]).pdf(fitted[NAMES]) for k in range(3)]
    joint = m.weights * np.transpose(parts)
    np.testing.assert_allclose(fitted.filter(like="responsibility"), joint / joint.sum(1)[:, None])
    np.testing.assert_allclose(fitted["log density"], np.log(joint.sum(1)))
    np.testing.assert_array_equal(fitted["cluster"], joint.argmax(1) + 1)


def test_saving_asks_before_it_replaces_a_file(make, tmp_path):
    (path := tmp_path / "mine.csv").write_text("mine")
    workbench = make()
    step = workbench.steps["Save"]

    def press(button):
        button.click()
        step.writer.join()

    with pytest.raises(FileExistsError):
        workbench.save(path)
    step.path.value = str(path)
    press(step.save)
    press(step.save)
    assert path.read_text() == "mine" and "exists" in step.outcome.value
    step.path.value = str(tmp_path / "other.csv")  # the offer was for the earlier name alone
    press(step.replace)
    assert path.read_text() == "mine"
    step.path.value = str(path)
    press(step.save)
    press(step.replace)
    assert len(list(csv.reader(path.read_text("utf-8-sig").splitlines()))) == 345


def test_an_option_answers_the_readers_question_for_that_file_alone(make):
    workbench, content = make(), b"a;b\n1,234;7\n2,345;3\n4,111;9\n"
    workbench.choose(model="gaussian")
    assert "decimal=" in upload(workbench, content).problem
    assert "bill length (mm)" not in texts(workbench.figure)
    workbench.steps["Data"].options["decimal"].value = ","
    assert workbench.X[:, 0].tolist() == [1.234, 2.345, 4.111]
    assert "decimal=','" in workbench.code
    assert "decimal=" in upload(workbench, content).problem


def test_typed_options_become_keywords():
    typed = {"sep": " ", "header": "false", "sheet": "'Run 2'", "missing": "-9; x", "encoding": " "}
    expected = {"sep": " ", "header": False, "sheet": "Run 2", "missing": ["-9", "x"]}
    assert keywords(typed) == expected
    with pytest.raises(ValueError, match="header must be"):
        keywords({"header": "top"})


def test_a_word_among_numbers_is_named_then_counted(make):
    columns = {"n": [1, 2, 3, 4], "a": ["1", "oops", "2.5", "4"], "b": [3, 1, 4, 1], "c": "3 mm"}
    workbench = make(pd.DataFrame(columns))
    assert workbench.wait().choice.columns == ("a", "b")
    assert "oops" in workbench._status.value and "not offered: “c”" in workbench._status.value
    workbench.steps["Columns"].fields["skip_words"].value = True
    exec(workbench.code, names := {"workbench": workbench})
    assert names["model"].mean[0] == workbench.model.mean[0] == 2.5
    assert "1 row left out for a gap, a word" in workbench._status.value


def test_clicked_points_are_fitted_and_survive_a_detour(make):
    workbench = make()
    workbench.choose(model="gaussian")
    step, points = workbench.steps["Data"], [(1, 1), (3, 2), (5, 6), (8, 5)]
    step.canvas.click()
    assert not workbench.wait().problem
    version = workbench.figure._scene.version
    for point in points:
        click(workbench.figure, point)
    np.testing.assert_allclose(workbench.model.cov, np.cov(np.transpose(points), bias=True))
    assert workbench.figure._scene.version == version
    workbench.figure.reset()
    step.example.value = "stars"
    assert len(workbench.X) == 47
    step.canvas.click()
    np.testing.assert_allclose(workbench.X, points)
    step.canvas.click()
    assert len(workbench.wait().sample) == 0


@pytest.mark.parametrize("model", fitting.MODELS)
@pytest.mark.parametrize(
    ("rows", "sentence"),
    [
        (np.c_[cloud(d=2), np.full(200, 7)], "“column 3” has the same value"),
        (cloud()[:, [0, 1, 0, 2]], "“column 3” repeats another"),
        (np.c_[cloud(), cloud().sum(axis=1)], "“column 4” repeats another column or is a sum"),
        (cloud(3, 5), "only 3 rows"),
        (cloud(1), "at least two rows"),
    ],
    ids=range(5),
)
def test_unfittable_data_gets_a_sentence(make, rows, sentence, model):
    workbench = make(rows)
    workbench.choose(columns=workbench.session.state.source.columns, model=model)
    assert sentence in workbench._status.value
    with pytest.raises(ValueError, match=sentence):
        workbench.model  # noqa: B018


def test_ties_that_collapse_a_component_are_pointed_out(make):
    workbench = make(np.repeat([[0, 0], [1, 0], [1, 2]], 30, axis=0))
    workbench.choose(model="mixture")
    assert "collapsed" in workbench._status.value


def test_wild_units_and_timestamps_keep_their_own_axes(make):
    X = cloud() * [1e-9, 1e7, 5] + [0, 0, 1.7e9]
    workbench = make(X)
    workbench.choose(model="gaussian")
    np.testing.assert_allclose(workbench.model.cov, np.cov(X.T, bias=True), rtol=1e-6)
    workbench.figure.set(x=2, y=0)
    low, high = workbench.figure.controls["cut"].limits
    assert (low < X[:, [2, 0]].min(0)).all() and (high - low < 1.5 * np.ptp(X[:, [2, 0]], 0)).all()
    assert low[0] < workbench.figure.readout["Given x"] < high[0]


def test_a_far_outlier_is_fitted_and_counted_but_does_not_squash_the_picture(make):
    workbench = make(X := np.r_[cloud(), [[1e6, 0, 0]]])
    workbench.choose(model="gaussian")
    np.testing.assert_allclose(workbench.model.mean, X.mean(axis=0))
    assert any("1 off the axes" in text for text in texts(workbench.figure))


def test_a_large_table_is_fitted_whole_and_drawn_in_part(make):
    workbench = make(X := cloud(4000, 2))
    workbench.choose(model="gaussian")
    np.testing.assert_allclose(workbench.model.mean, X.mean(axis=0))
    assert len(workbench._look._plot._points.get_offsets()) == 1500
    assert any("Sample of 1,500 of 4,000 rows" in text for text in texts(workbench.figure))


def test_limits_and_bad_arguments_are_named(make):
    wide = make(cloud(5, 201))
    wide.choose(columns=wide.session.state.source.columns, model="mixture", covariance="diag")
    assert "at most 200 columns" in wide._status.value
    for arguments, options, message in [
        ([np.ones((2, 2001))], {}, "2,000 columns"),
        ([pd.DataFrame({"a": ["x"]})], {}, "No column holds numbers"),
        ([], {"decimal": ","}, "data must be a path"),
    ]:
        with pytest.raises(ValueError, match=message):
            make(*arguments, **options)
    workbench = make()
    for choice, message in [({"k": 9}, "k must"), ({"columns": ["wing"]}, "no column 'wing'")]:
        with pytest.raises(ValueError, match=message):
            workbench.choose(**choice)


@pytest.fixture
def slow_t(monkeypatch):
    """Makes a t's fit wait, and end with a result that it was too late to cancel."""
    started, release, threads = threading.Event(), threading.Event(), []

    def fit(data, choice, progress):
        if choice.model == "t":
            threads.append(threading.current_thread())
            progress(7)
            started.set()
            release.wait(60)
        return fitting.fit(data, choice, lambda _: None)

    def finish():
        release.set()
        threads[0].join()

    monkeypatch.setattr(sessions, "fit", fit)
    monkeypatch.setattr(sessions, "REPORT_EVERY", -1)
    return started, finish


def test_a_slow_fit_blocks_no_drag_and_never_overwrites_a_newer_one(make, slow_t, tmp_path):
    workbench, (started, finish) = make(), slow_t
    workbench.steps["Model"].fields["model"].value = "t"
    assert started.wait(60) and "step 7" in workbench._activity.value
    assert LOCK.acquire(blocking=False)
    LOCK.release()
    drag(workbench.figure, "cut", (40, 15))
    assert workbench.figure.readout["Given x"] == 40
    with pytest.raises(ValueError, match="still running"):
        sessions.save(workbench.session.state, tmp_path / "early.csv")
    workbench.choose(model="gaussian")
    finish()
    assert workbench.wait().fit.title == workbench.figure.notes[0] == "Gaussian"


def test_stop_leaves_no_fit_until_it_is_asked_for_again(make, slow_t):
    workbench, (started, finish) = make(), slow_t
    workbench.session.choose(model="t")
    assert started.wait(60)
    workbench._progress.children[1].click()
    finish()
    assert workbench.wait().fit is None and "Stopped" in workbench._status.value
    workbench._again.click()
    assert workbench.model.dof > 0


@pytest.mark.parametrize("choice", [{"model": "t"}, {"k": 2}, {"k": None}], ids=str)
def test_every_iterative_fit_can_be_interrupted(choice):
    def interrupt(iteration):
        raise InterruptedError

    data = datasets.Measurements(cloud(), ("a", "b", "c"), None)
    with pytest.raises(InterruptedError):
        fitting.fit(data, fitting.Choice(**choice), interrupt)


def test_closing_frees_the_widgets_and_the_rows():
    before, threads = set(_instances), set(threading.enumerate())
    workbench = your_data.workbench(cloud())
    workbench._repr_mimebundle_()
    source = weakref.ref(workbench.wait().source)
    workbench.close()
    for thread in set(threading.enumerate()) - threads:
        thread.join()
    gc.collect()
    assert set(_instances) <= before and source() is None
    with pytest.raises(ValueError, match="closed"):
        workbench.model  # noqa: B018
