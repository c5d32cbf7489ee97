"""Save live figures as their stills, since a saved widget reopens as "model not found"."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
MARK = "gaussian-lectures"  # the key in an output's metadata that says it is ours


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the widget from each of our outputs, in place. Nothing else changes."""
    models = notebook.get("metadata", {}).get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    # An Output widget keeps the outputs that it captured in its saved state.
    captured = [m["state"] for m in models.values() if m.get("model_name") == "OutputModel"]
    for holder in [*notebook.get("cells", ()), *captured]:
        for output in holder.get("outputs", ()):
            if MARK in output.get("metadata", ()):
                output["data"].pop(WIDGET_VIEW, None)
