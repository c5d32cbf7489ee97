"""The `gaussian-lectures` command."""

import argparse
import sys
from itertools import takewhile
from pathlib import Path

from helpers.lab import course

USAGE = """
  gaussian-lectures [NAME]                 open JupyterLab on the notebooks
  gaussian-lectures present NAME [--tour]  run a notebook and show it as slides
  gaussian-lectures present tour           the same for the tour, through all the notebooks
  gaussian-lectures refresh [NAME ...]     run notebooks and save them with their pictures"""


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="gaussian-lectures",
        usage=USAGE,
        description="NAME is a notebook's number or part of its name, such as 03 or ellipses.",
        epilog="Other options go to JupyterLab, for example --port=8890 or --no-browser.",
        allow_abbrev=False,
    )
    parser.add_argument("--folder", type=Path, help="keep your copy of the notebooks here")
    parser.add_argument("--tour", action="store_true", help="present only the tour's slides")
    options, rest = parser.parse_known_args(argv)
    command, names, lab_options = split_arguments(rest)
    if options.tour and command != "present":
        parser.error("--tour goes with present")
    if command == "refresh" and lab_options:
        parser.error(f"refresh does not know {' '.join(lab_options)}")
    if command != "refresh" and len(names) > 1:
        parser.error(f"name one notebook, not {' '.join(names)}")

    try:
        folder = course.prepare_folder(options.folder)
        check_shadows(folder)
        if command == "refresh":
            refresh_all([course.find(folder, name) for name in names] or course.notebooks(folder))
            return
        tour = options.tour or (command == "present" and names == ["tour"])
        if tour:
            named = None if names in ([], ["tour"]) else course.find(folder, names[0])
            notebook = course.tour_start(folder, named)
        else:
            notebook = course.find(folder, names[0] if names else "00")
    except (course.CourseError, OSError) as error:
        sys.exit(f"gaussian-lectures: {error}")

    from helpers.lab.launch import launch

    print(f"Your notebooks are in {folder}", flush=True)
    launch(notebook, lab_options, present=command == "present", tour=tour)


def split_arguments(words: list[str]) -> tuple[str, list[str], list[str]]:
    """Our command, its notebook names, and JupyterLab's options.

    argparse cannot do this: it would take the value in `--port 8890` for a name.
    """
    command = next((word for word in words if word in ("present", "refresh")), "")
    at = words.index(command) if command else 0
    before, after = words[:at], words[at + bool(command) :]
    names = list(takewhile(lambda word: not word.startswith("-"), after))
    return command, names, before + after[len(names) :]


def check_shadows(folder: Path) -> None:
    """A kernel imports from its notebook's folder first, so a `helpers` there hides ours."""
    if shadow := course.find_shadow(folder):
        raise course.CourseError(
            f"{shadow} shadows the course's own `helpers` package, so the notebooks cannot run. "
            "Rename it or move it out of that folder."
        )
    if shadow := course.find_shadow(Path.cwd()):
        print(
            f"gaussian-lectures: {shadow} shadows the course's own `helpers` package for any "
            f"notebook or script beside it. The notebooks in {folder} are not affected.",
            file=sys.stderr,
        )


def refresh_all(paths: list[Path]) -> None:
    from helpers.lab.refresh import refresh

    failed = []
    for path in paths:
        try:
            print(f"{path.name}: {'updated' if refresh(path) else 'unchanged'}", flush=True)
        except course.CourseError as error:
            print(f"{path.name}: {error}", file=sys.stderr)
            failed.append(path.name)
    if failed:
        raise course.CourseError(f"failed, and left as they were: {', '.join(failed)}")
