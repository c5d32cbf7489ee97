import re

from tests.course.notebooks import FOLDER, each, read, tagged


@each("0?")
def test_reads_without_a_kernel(path):
    notebook = read(path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert path.stat().st_size < 1_000_000
    assert "widgets" not in notebook.metadata
    assert not any("widget" in kind for output in outputs for kind in output.get("data", ()))
    assert not any(o.output_type == "error" or o.get("name") == "stderr" for o in outputs)
    assert tagged(notebook, "figure")
    for cell in tagged(notebook, "figure"):
        assert any("image/png" in output.get("data", ()) for output in cell.outputs), cell.source


@each("0?")
def test_code_cells_are_short(path):
    code = [cell.source for cell in read(path).cells if cell.cell_type == "code"]
    assert [source for source in code if len(source.splitlines()) > 25] == []


@each("0?")
def test_links_lead_somewhere(path):
    prose = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (FOLDER / link).is_file()] == []


@each("0[1-8]")
def test_opens_and_closes_like_a_lecture(path):
    prose = [cell.source for cell in read(path).cells if cell.cell_type == "markdown"]
    opening, closing = "\n".join(prose[:3]), "\n".join(prose[-3:])
    assert "?" in opening
    assert re.search(r"\d+ minutes", opening)
    assert "PRML" in closing
    assert f"](0{int(path.name[:2]) + 1}_" in closing


@each("0[1-8]")
def test_each_figure_has_a_prediction_and_a_conclusion(path):
    notebook = read(path)
    cells = notebook.cells
    for figure in tagged(notebook, "figure"):
        at = cells.index(figure)
        assert any("**Predict" in cell.source for cell in cells[at - 4 : at]), figure.source
        assert any("conclusion" in c.metadata.get("tags", ()) for c in cells[at : at + 4]), at


@each("0[1-8]")
def test_each_quiz_explains_every_option_and_has_one_right_answer(path):
    quizzes = tagged(read(path), "quiz")
    assert quizzes
    for quiz in quizzes:
        replies = re.findall(r"</summary>\s*\*\*(Yes|No)\.\*\* \S", quiz.source)
        assert len(replies) == quiz.source.count("<details") >= 3, quiz.source
        assert replies.count("Yes") == 1, quiz.source
