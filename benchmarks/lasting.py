"""Does the explorer grow or slow over a class, idle quietly, and keep up over a slow link?"""

import tempfile
from pathlib import Path

from benchmarks.figures import time_drag
from benchmarks.starting import RESIDENT
from tests.browser.figures import DELAY, EXPLORER, settle, show
from tests.browser.lab import Lab, open_lab

FRAMES, RERUNS = 5000, 100


def drag(lab: Lab, steps: int = 21, seconds: float = 2) -> dict[str, float]:
    figure = lab.page.locator(".gl-figure")
    figure.get_by_role("button", name="Reset").click()
    settle(lab)
    return time_drag(lab, figure.locator(".noUi-handle").last, figure, steps, seconds)


def report(lab: Lab, moment: str) -> None:
    timing = drag(lab)
    browser = lab.page.context.new_cdp_session(lab.page)
    browser.send("HeapProfiler.collectGarbage")
    page = browser.send("Runtime.getHeapUsage")["usedSize"]
    browser.detach()
    print(
        f"| {moment} | {lab.evaluate(RESIDENT) / 1e6:.0f} | {page / 1e6:.1f} "
        f"| {timing['latency']:.0f} | {timing['fps']:.0f} |",
        flush=True,
    )


def report_idle(lab: Lab) -> None:
    frames = lab.page.locator(".gl-stage").get_attribute("data-frames")
    clock = "__import__('time').process_time()"
    start = lab.evaluate(clock)
    lab.page.wait_for_timeout(10_000)
    used = lab.evaluate(clock) - start
    painted = int(lab.page.locator(".gl-stage").get_attribute("data-frames")) - int(frames)
    print(f"\nIdle for 10 s: {painted} frames, {used:.2f} s of kernel CPU.")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, open_lab(name) as lab:
        stage = show(lab, Path(name), EXPLORER).locator(".gl-stage")
        print("| moment | kernel, MB | page heap, MB | ms | frames/s |\n|---|---|---|---|---|")
        report(lab, "at the start")
        while int(stage.get_attribute("data-frames")) < FRAMES:
            drag(lab, steps=0, seconds=20)
        report(lab, f"after {FRAMES:,} frames")
        for _ in range(RERUNS):
            lab.run_all()
            stage.wait_for()
        report(lab, f"after {RERUNS} runs of the cell")
        report_idle(lab)

        lab.page.add_init_script(DELAY)
        show(lab, Path(name), EXPLORER)
        for seconds in (1, 10):
            t = drag(lab, steps=0, seconds=seconds)
            print(
                f"With 100 ms of delay, a {seconds} s drag: {t['fps']:.0f} frames/s, "
                f"the last {t['landing']:.0f} ms after letting go."
            )


if __name__ == "__main__":
    main()
