"""Prints the CPU time of read_table and pandas.read_csv on clean files, as Markdown rows."""

import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.datasets import read_table


def main() -> None:
    rng = np.random.default_rng(0)
    print("| rows | MB | `read_table` | `pandas.read_csv` |")
    print("|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "clean.csv")
        for rows in (300, 100_000, 1_000_000):
            table = pd.DataFrame(rng.normal(50, 10, (rows, 4)).round(4), columns=list("abcd"))
            table["group"] = rng.choice(["control", "treated"], rows)
            table.to_csv(path, index=False)
            pd.testing.assert_frame_equal(read_table(path), pd.read_csv(path))
            times = [
                min(
                    timeit.repeat(
                        partial(reader, path), timer=time.process_time, number=1, repeat=3
                    )
                )
                for reader in (read_table, pd.read_csv)
            ]
            cells = " | ".join(f"{1000 * seconds:,.0f} ms" for seconds in times)
            print(f"| {rows:,} | {path.stat().st_size / 1e6:.2f} | {cells} |")


if __name__ == "__main__":
    main()
