"""The Jupyter server extension: saves stills, hurries frames, and serves the slides' files."""

from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import FileFindHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join

from helpers.lab.stills import keep_stills

STATIC = Path(__file__).with_name("static")


def save_stills(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


class PromptConnection:
    """Sends each kernel message at once. By default TCP holds a small frame back for 40 ms."""

    websocket_handler: Any

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()  # type: ignore[misc]


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    # Registering adds to the hooks, where setting `pre_save_hook` would replace the user's.
    server.contents_manager.register_pre_save_hook(save_stills)
    settings, key = server.web_app.settings, "kernel_websocket_connection_class"
    settings[key] = type(settings[key].__name__, (PromptConnection, settings[key]), {})
    # Served from the package, so that an editable install never shows a stale copy.
    route = url_path_join(server.base_url, "gaussian-lectures/(.*)")
    options = {"path": str(STATIC), "no_cache_paths": ["/"]}
    server.web_app.add_handlers(".*$", [(route, FileFindHandler, options)])
