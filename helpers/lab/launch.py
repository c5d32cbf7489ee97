"""Start JupyterLab on a notebook, offline, and leave the user's configuration alone."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyterlab.labapp import LabApp

NEWS_PLUGIN = "@jupyterlab/apputils-extension:announcements"


def launch(notebook: Path, lab_options: list[str], present: bool, tour: bool) -> None:
    """Serve the notebook's folder until the user stops the server."""
    defaults = {
        "ServerApp.root_dir": notebook.parent,
        "ServerApp.kernel_spec_manager_class": "helpers.lab.kernel.ThisPython",
        "LabApp.default_url": f"/lab/tree/{quote(notebook.name)}",
        "LabApp.extension_manager": "readonly",  # the usual one asks a package index
    }
    given = {option.split("=")[0] for option in lab_options}
    argv = [f"--{name}={value}" for name, value in defaults.items() if f"--{name}" not in given]
    server = LabApp.initialize_server(argv=argv + lab_options)

    def configure_page(handler: Any, page: dict[str, Any]) -> dict[str, Any]:
        # Presenting runs the cells, so the request comes from here and never from a link.
        talk = {"path": notebook.name, "tour": tour} if present else ""
        disabled = sorted({*page.get("disabledExtensions", ()), NEWS_PLUGIN})
        return page | {"disabledExtensions": disabled, "gaussianLecturesTalk": talk}

    server.web_app.settings["page_config_hook"] = configure_page
    server.start()
