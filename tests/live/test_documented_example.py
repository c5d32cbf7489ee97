import re
from pathlib import Path

from pytest import approx

PAGE = Path(__file__).parents[2] / "docs" / "figures.md"


def test_the_examples_run_as_printed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
        exec(code, names)
    assert names["explorer"].readout["Σ"].tolist() == [[1, 0.2], [0.2, 1]]
    # The 95% ellipse reaches √5.991 standard deviations from the mean.
    assert names["outline"].get_xdata().max() == approx(1 + 5.991**0.5, abs=0.01)
    assert (tmp_path / "exam.pdf").read_bytes().startswith(b"%PDF")
