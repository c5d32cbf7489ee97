"""Real JupyterLab in a real browser, for tests and benchmarks.

with open_lab(folder) as lab:
    lab.open("03_ellipses.ipynb")
    lab.run_all()
    lab.page.locator(".gl-stage").first.click()
    assert lab.evaluate("1 + 1") == 2
"""

import ast
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urlsplit

import nbformat
from playwright.sync_api import sync_playwright

PATIENCE = 120  # seconds; every wait is on a condition, so only a failure takes this long
JUPYTER_LAB = (sys.executable, "-m", "jupyterlab")
CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
PANEL = "window.jupyterapp.shell.currentWidget"


def find_chromium():
    """The path of a Chromium on PATH, or None."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def write_notebook(path, *cells):
    """Write a notebook of the given cells, where a string stands for a code cell."""
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    nbformat.write(notebook, path)


class Server:
    """A running JupyterLab: its address, token, private folder and terminal output."""

    def __init__(self, port, token, home):
        self.url = f"http://127.0.0.1:{port}"
        self.token = token
        self.home = home

    @property
    def log(self):
        return (self.home / "log").read_text(encoding="utf-8")

    @property
    def opened_path(self):
        """The path and query that the server asked the user's browser to open."""
        opened = self.home / "opened"
        _wait_until(lambda: opened.exists() and opened.read_text(), "no browser was opened", self)
        address = urlsplit(opened.read_text())
        return f"{address.path}?{address.query}"


def _wait_until(condition, complaint, server):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"{complaint}:\n{server.log}")
        time.sleep(0.1)


@contextmanager
def serve(root, command=JUPYTER_LAB, env=None):
    """Run `command` (JupyterLab, or what starts it) in `root`, apart from the user's settings."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        server = Server(port, secrets.token_hex(16), home)
        folders = ["JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTER_RUNTIME"]
        folders += ["JUPYTERLAB_SETTINGS", "JUPYTERLAB_WORKSPACES"]
        private = {f"{name}_DIR": str(home / name) for name in folders}
        private |= {"IPYTHONDIR": str(home / "ipython"), "JUPYTER_TOKEN": server.token}
        # The "browser" that the server opens only writes down the address.
        recorder = home / "record.py"
        recorder.write_text("import sys\nopen(sys.argv[1], 'w').write(sys.argv[2])\n")
        options = [
            "--ip=127.0.0.1",
            f"--port={port}",
            "--ServerApp.port_retries=0",
            "--ServerApp.use_redirect_file=False",
            f"--ServerApp.browser='{sys.executable}' '{recorder}' '{home / 'opened'}' %s",
            "--LabApp.expose_app_in_browser=True",
        ]
        if tuple(command[-2:]) == JUPYTER_LAB[-2:]:
            # The news pop-up would cover whatever a test wants to click.
            options.append("--LabApp.news_url=None")
            settings = home / "JUPYTERLAB_SETTINGS/@jupyterlab/apputils-extension"
            settings.mkdir(parents=True)
            quiet = {"fetchNews": "false", "checkForUpdates": False}
            (settings / "notification.jupyterlab-settings").write_text(json.dumps(quiet))
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.append("--allow-root")
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                [*map(str, command), *options],
                cwd=root,
                env=os.environ | private | (env or {}),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

        def listening():
            if process.poll() is not None:
                raise RuntimeError(f"JupyterLab stopped:\n{server.log}")
            with socket.socket() as client:
                return client.connect_ex(("127.0.0.1", port)) == 0

        try:
            _wait_until(listening, "JupyterLab did not start", server)
            yield server
        finally:
            process.terminate()  # the server shuts its kernels down
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()


class Lab:
    """A browser page on a server, with its console errors and blocked outside requests."""

    def __init__(self, server, page):
        self.server = server
        self.page = page
        self.console_errors = []
        self.outside_requests = []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.console_errors.append(error.stack or str(error)))
        page.on("console", self._record_message)
        page.on("request", self._record_request)

    def _record_message(self, message):
        if message.type == "error":
            self.console_errors.append(f"{message.text} ({message.location['url']})")

    def _record_request(self, request):
        if not request.url.startswith((self.server.url, "data:", "blob:")):
            self.outside_requests.append(request.url)

    def visit(self, path):
        """Load a path of the server and wait for a notebook whose kernel is ready."""
        self.page.request.get(f"{self.server.url}/login?token={self.server.token}", max_redirects=0)
        self.page.goto(self.server.url + path)
        self.wait_until_idle()

    def open(self, notebook):
        """Open a notebook, given by its path under the server's root, in a fresh workspace."""
        self.visit(f"/lab/workspaces/w{secrets.token_hex(4)}/tree/{quote(str(notebook))}")

    def command(self, name, **args):
        """Run one of JupyterLab's commands, such as "docmanager:save", to its end."""
        script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, args])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_until_idle()

    def wait_until_idle(self):
        """Wait until the current notebook's kernel has answered all that it was asked so far."""
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.connectionStatus === "connected" && !document.querySelector("#jupyterlab-splash")
            """
        )
        self.evaluate("None")

    def evaluate(self, expression, code=""):
        """Run `code`, then evaluate `expression`, in the current notebook's kernel.

        The value travels as JSON; arrays arrive as lists.
        """
        dump = f"__import__('json').dumps(({expression}), default=lambda a: a.tolist())"
        reply = self.page.evaluate(
            f"""async ([code, value]) => (await {PANEL}.sessionContext.session.kernel
                .requestExecute({{code, silent: true, user_expressions: {{value}}}}).done).content
            """,
            [code, dump],
        )
        result = reply.get("user_expressions", {}).get("value", reply)
        if result["status"] != "ok":
            raise RuntimeError(f"{result.get('ename', result['status'])}: {result.get('evalue')}")
        return json.loads(ast.literal_eval(result["data"]["text/plain"]))

    def execute(self, code):
        """Run statements in the current notebook's kernel."""
        self.evaluate("None", code)


@contextmanager
def browse(server, viewport=(1280, 720), scale=1, touch=False):
    """A new headless Chromium that can reach `server` and nothing else."""
    # Unlike request interception, a resolver rule costs the page no time.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=[*CHROMIUM_FLAGS, "--no-proxy-server", offline]
        )
        try:
            page = browser.new_page(
                viewport={"width": viewport[0], "height": viewport[1]},
                device_scale_factor=scale,
                has_touch=touch,
            )
            yield Lab(server, page)
        finally:
            browser.close()


@contextmanager
def open_lab(root, command=JUPYTER_LAB, env=None, **page_options):
    """JupyterLab serving `root`, and a browser for it. Options: viewport, scale, touch."""
    with serve(root, command, env) as server, browse(server, **page_options) as lab:
        yield lab
