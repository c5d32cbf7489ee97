"""Run notebooks in the Python that has the course installed."""

from typing import Any

from jupyter_client.kernelspec import KernelSpecManager


class ThisPython(KernelSpecManager):
    """Offers only the running Python, since a user's "python3" kernel may be another one."""

    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_dirs=[], **options)
