"""How the deck behaves, on a small course made for the purpose."""

import json

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.browser.lab import PANEL, write_notebook
from tests.browser.slides import faults_on_screen, heading, place, present, wait_for_cells, walk

QUIZ = "## Quiz\n\n" + "".join(f"<details><summary>{o}</summary>Why.</details>\n" for o in "AB")
PLOT = "import matplotlib.pyplot as plt\n\nplt.figure(figsize=(6, 9))\nplt.plot([1, 2]);"


def cell(new_cell, source, slide_type=None, *tags, **metadata):
    slideshow = {"slideshow": {"slide_type": slide_type}} if slide_type else {}
    return new_cell(source, metadata={"tags": list(tags), **slideshow, **metadata})


def text(*arguments):
    return cell(new_markdown_cell, *arguments)


def hidden_code(source):
    return cell(new_code_cell, source, None, "figure", jupyter={"source_hidden": True})


# First, because only one browser can be driven at a time and the talk below stays open.
def test_the_walk_finds_each_kind_of_fault(tmp_path):
    write_notebook(
        tmp_path / "90_faulty.ipynb",
        text("## Tall\n\n" + "line\n\n" * 30, "slide"),
        text("## Wide\n\n$$\\text{" + "x" * 150 + "}$$", "slide"),
        text('## Small\n\n<span style="font-size: 9px">tiny</span>', "slide"),
        text("## Raw\n\n$\\alpha", "slide"),
        text("## Unknown\n\n$\\nosuchcommand$", "slide"),
        text("## Blank", "slide"),
        hidden_code("None"),
        text("## Dead", "slide"),
        cell(new_code_cell, "None", "fragment", jupyter={"source_hidden": True}),
    )
    with present(tmp_path, "90") as lab:
        lab.page.locator(".gl-deck mjx-container").nth(1).wait_for(state="attached")
        found = walk(lab.page)
    expected = ["too tall", "wide", "text of 9.0px", "untypeset", "maths error", "blank", "nothing"]
    assert len(found) == len(expected), json.dumps(found, indent=1)
    assert [(e, f) for e, f in zip(expected, found, strict=True) if e not in f] == []


@pytest.fixture(scope="module")
def running_talk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("talk")
    write_notebook(
        folder / "90_first.ipynb",
        cell(new_code_cell, "from ipywidgets import IntSlider\nslider = IntSlider(5)", "skip"),
        text("# Title", "slide"),
        text("## Steps\n\n$x^2$", "slide", "tour"),
        text("revealed", "fragment"),
        text("with it"),
        text("a note", "notes"),
        text("more of the note"),
        text("## Slider", "subslide"),
        hidden_code("slider"),
        text(QUIZ, "slide", "quiz", "tour"),
        text("## Plot", "slide"),
        PLOT,
    )
    write_notebook(folder / "91_no_tour.ipynb", text("# Passed over", "slide"))
    write_notebook(
        folder / "92_last.ipynb",
        text("# Detail", "slide"),
        text("## Finale", "slide", "tour"),
        "print(6 * 7)",
    )
    with present(folder, "90") as lab:
        lab.opened_on = heading(lab.page)
        yield lab


@pytest.fixture
def talk(running_talk):
    """The talk, back on the first slide of the first notebook."""
    show(running_talk, "90_first.ipynb")
    return running_talk


def show(lab, path):
    if lab.page.locator(".gl-deck").count():
        lab.command("gaussian-lectures:slides")
    lab.command("docmanager:open", path=path)
    lab.page.wait_for_function(f"{PANEL}.context.path === '{path}' && {PANEL}.context.isReady")
    lab.command("gaussian-lectures:slides")
    lab.page.keyboard.press("Home")


def press(lab, *keys):
    for key in keys:
        lab.page.keyboard.press(key)


def words(lab):
    return " ".join(lab.page.locator(".gl-deck .jp-Notebook").inner_text().split())


def test_present_opens_on_the_first_slide_with_the_cells_run(talk):
    assert talk.opened_on == "Title"
    assert talk.evaluate("slider.max") == 100
    assert talk.page.locator(".Toastify__toast").count() == 0


def test_a_sound_deck_has_no_faults(talk):
    assert place(talk.page) == {"step": 1, "steps": 6, "slide": 1}
    assert walk(talk.page) == []


def test_a_fragment_brings_its_continuation_and_notes_stay_out(talk):
    press(talk, "PageDown")
    assert "revealed" not in words(talk)
    press(talk, "PageDown")
    assert words(talk).endswith("revealed with it")
    press(talk, "PageUp")
    assert "with it" not in words(talk)


def test_a_focused_slider_keeps_the_arrows_but_not_the_clicker(talk):
    press(talk, *["PageDown"] * 3)
    handle = talk.page.locator(".gl-shown .noUi-handle")
    start = float(handle.get_attribute("aria-valuenow"))
    handle.focus()
    press(talk, "ArrowRight", "ArrowUp")
    assert heading(talk.page) == "Slider"
    press(talk, "PageDown")
    assert heading(talk.page) == "Quiz"
    press(talk, "ArrowLeft")
    assert float(handle.get_attribute("aria-valuenow")) == start + 2


def test_one_quiz_answer_is_open_at_a_time(talk):
    press(talk, "End", "PageUp")
    for option in talk.page.locator(".gl-shown summary").all():
        option.click()
    talk.page.locator(".gl-shown details:not([open])", has_text="A").wait_for()
    assert talk.page.locator("details[open] summary").all_inner_texts() == ["B"]


def test_hidden_code_can_be_edited_and_run_and_folds_again(talk):
    press(talk, *["PageDown"] * 3, "Enter")
    talk.page.locator(".gl-shown .cm-focused").wait_for()
    press(talk, "ControlOrMeta+a")
    talk.page.keyboard.type("edited = 12; slider ")
    press(talk, "Shift+Enter")
    talk.page.locator(".gl-shown .cm-editor:visible").wait_for(state="detached")
    talk.page.wait_for_function(f"{PANEL}.content.activeCell.model.executionCount > 3")
    assert talk.evaluate("edited") == 12
    assert heading(talk.page) == "Slider"
    assert talk.page.evaluate(f"{PANEL}.content.activeCell.model.metadata.jupyter.source_hidden")


def test_stray_keys_do_not_change_the_notebook(talk):
    cells = f"{PANEL}.content.widgets.map(cell => cell.model.id)"
    before = talk.page.evaluate(cells)
    talk.page.locator(".gl-shown h1").click()
    press(talk, "x", "d", "d", "b")
    talk.wait_until_idle()
    assert talk.page.evaluate(cells) == before


def test_escape_leaves_and_the_button_returns_to_the_same_slide(talk):
    press(talk, "End", "PageUp", "Escape")
    talk.page.get_by_text("more of the note").last.wait_for()
    talk.page.locator("[data-jp-item-name=slides]:visible").click()
    talk.page.locator(".gl-footer").wait_for()
    assert heading(talk.page) == "Quiz"


def test_the_tour_crosses_notebooks_both_ways(talk):
    talk.command("gaussian-lectures:tour")
    assert heading(talk.page) == "Steps"
    press(talk, "PageDown", "PageDown")
    assert heading(talk.page) == "Quiz"
    press(talk, "PageDown")
    talk.page.locator(".gl-shown .jp-OutputArea", has_text="42").wait_for()
    assert heading(talk.page) == "Finale"
    press(talk, "PageUp")
    talk.page.locator(".gl-shown h2", has_text="Quiz").wait_for()
    press(talk, "t", "PageDown")
    assert heading(talk.page) == "Plot"


def test_the_talk_was_offline_and_quiet(talk):
    assert talk.outside_requests == []
    assert talk.console_errors == []


def test_a_reload_returns_to_the_slide_and_runs_the_cells(talk):
    talk.command("gaussian-lectures:present")
    press(talk, *["PageDown"] * 3)
    talk.page.on("dialog", lambda dialog: dialog.accept())
    talk.page.reload()
    wait_for_cells(talk)
    talk.page.locator(".gl-shown .noUi-handle").wait_for()
    assert heading(talk.page) == "Slider"


def test_slides_show_when_jupyterlab_detaches_cells(talk):
    press(talk, "Escape")
    config = f"{PANEL}.content.notebookConfig"
    talk.page.evaluate(f"{config} = {{...{config}, windowingMode: 'full'}}")
    show(talk, "90_first.ipynb")
    press(talk, "End")
    talk.page.locator(".gl-shown img").wait_for()
    assert faults_on_screen(talk.page) == []
    press(talk, "Escape")
    assert talk.page.evaluate(f"{config}.windowingMode") == "full"
