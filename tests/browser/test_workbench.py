import csv

import numpy as np
from playwright.sync_api import expect

from helpers import datasets
from helpers.figures.your_data.opening import LARGEST_UPLOAD
from tests.browser.figures import drag_by, settle, show

CODE = "from helpers.figures import your_data\nworkbench = your_data.workbench()\nworkbench"
NAMES = ["身高", "$cost$ and $tax$", "<b>", "=1+1"]


def go_to(card, step):
    card.locator(".gl-steps").get_by_role("button", name=step).click()
    card.locator(f".gl-at-{step.lower()}").wait_for()  # Python turns the page
    return card.locator(".gl-controls:not(.gl-steps):visible")


def upload(card, path):
    with card.page.expect_file_chooser() as chooser:
        card.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)


def rows_of(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def test_upload_choose_fit_look_and_save(lab, tmp_path):
    X = datasets.penguins().X
    with (source := tmp_path / "企鹅.csv").open("w", encoding="gbk", newline="") as file:
        csv.writer(file).writerows([["Survey"], NAMES, ["NA"] * 4, *X.tolist()])
    card = show(lab, tmp_path, CODE)
    status, size = card.locator(".gl-status"), card.bounding_box()
    assert size["height"] < 560
    upload(card, source)
    expect(status).to_contain_text("企鹅.csv: 342 rows, 4 of 4 columns")
    expect(status).to_contain_text("1 row left out")
    expect(status).to_contain_text("Survey")

    columns = go_to(card, "Columns").locator("option")
    expect(columns).to_have_text(NAMES)
    columns.nth(2).click()
    expect(status).to_contain_text("3 of 4 columns")
    go_to(card, "Model").get_by_role("button", name="Gaussian").click()
    expect(card.locator(".gl-readout")).to_contain_text("Gaussian")
    np.testing.assert_allclose(lab.evaluate("workbench.model.mean"), X[:, [0, 1, 3]].mean(axis=0))
    go_to(card, "Model").get_by_role("button", name="Mixture").click()
    expect(card.locator(".gl-readout")).to_contain_text("K = 3")

    look = go_to(card, "Look")
    look.locator("select").nth(1).select_option(index=2)
    settle(lab)
    assert lab.evaluate("workbench.figure.fig.axes[0].get_ylabel()") == "=1+1"
    before = lab.evaluate("workbench.figure.readout['Given x']")
    drag_by(lab, card.locator(".gl-handle"), [60, 0])
    assert lab.evaluate("workbench.figure.readout['Given x']") > before + 1
    look.get_by_role("button", name="Back").click()
    expect(card.locator(".gl-row", has_text="BIC")).to_contain_text("–")

    (target := tmp_path / "企鹅-fit.csv").write_text("mine")
    save = go_to(card, "Save")
    expect(card.locator(".gl-listing")).to_contain_text(repr([NAMES[i] for i in (0, 1, 3)]))
    save.get_by_role("button", name="Save").click()
    expect(save).to_contain_text("exists")
    assert target.read_text() == "mine"
    save.get_by_role("button", name="Replace").click()
    expect(save).to_contain_text("Saved as")
    names, *rows = rows_of(target)
    assert names[:6] == [*NAMES[:3], "'=1+1", "cluster", "responsibility 1"] and len(rows) == 343
    assert card.locator("mjx-container, b").count() == 0
    assert card.bounding_box()["height"] == size["height"]
    assert lab.console_errors == []


def test_click_points_fit_and_save(lab, tmp_path):
    card = show(lab, tmp_path, CODE)
    go_to(card, "Model").get_by_role("button", name="Gaussian").click()
    go_to(card, "Data").get_by_role("button", name="Blank canvas").click()
    area = card.locator(".gl-area[data-name=points]")
    expect(area).to_be_visible()
    settle(lab)
    box, points = area.bounding_box(), np.array([(1, 1), (3, 2.5), (4, 6), (8, 5), (7, 3)])
    for x, y in points / (10, 7):
        lab.page.mouse.click(box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"])
    expect(card.locator(".gl-status")).to_contain_text("Canvas: 5 rows")
    np.testing.assert_allclose(lab.evaluate("workbench.model.mean"), points.mean(axis=0), atol=0.05)
    save = go_to(card, "Save")
    save.locator("input").fill("clicked.csv")
    save.get_by_role("button", name="Save").click()
    expect(save).to_contain_text("Saved as")
    saved = np.array(rows_of(tmp_path / "clicked.csv")[1:], float)
    np.testing.assert_allclose(saved[:, :2], points, atol=0.05)

    widgets = "len(__import__('ipywidgets').widgets.widget._instances)"
    count = lab.evaluate(widgets)
    lab.run_all()
    assert lab.evaluate(widgets) == count


def test_a_large_file_is_sent_to_the_path_box_and_its_fit_can_be_stopped(lab, tmp_path):
    X = np.random.default_rng(0).integers(10_000, 99_999, (LARGEST_UPLOAD // 20, 4))
    np.savetxt(large := tmp_path / "large.csv", X, "%d", ",", header="a,b,c,d", comments="")
    (largest := tmp_path / "largest.csv").write_bytes(
        large.read_bytes()[: 8 + (LARGEST_UPLOAD - 8) // 24 * 24].ljust(LARGEST_UPLOAD, b"\n")
    )
    card = show(lab, tmp_path, CODE)
    status = card.locator(".gl-status")
    go_to(card, "Model").get_by_role("button", name="Gaussian").click()
    data = go_to(card, "Data")
    upload(card, largest)
    expect(status).to_contain_text("largest.csv: 416,666 rows")
    upload(card, large)
    expect(status).to_contain_text("too large to upload. Type its path")
    data.get_by_placeholder("path").fill(large.name)
    data.get_by_placeholder("path").press("Enter")
    expect(status).to_contain_text("large.csv: 500,000 rows")

    model = go_to(card, "Model")
    model.get_by_role("button", name="Mixture").click()
    model.locator("select:visible").first.select_option(index=0)
    expect(card.locator(".gl-progress")).to_contain_text("step")
    card.get_by_role("button", name="Stop").click()
    expect(status).to_contain_text("Stopped.")
    assert lab.console_errors == [] and "too big" not in lab.server.log
