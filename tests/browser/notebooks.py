"""Drive a notebook in JupyterLab or Notebook 7 as a user does."""

import json
import uuid
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from tests.browser.harness import free_port, serve

TOKEN = "for-tests"


class Jupyter:
    """A running server, which serves both JupyterLab and Notebook 7."""

    def __init__(self, folder, port):
        self.folder = Path(folder)
        self.port = port
        self.opened = {}

    def open(self, page, *sources, app="lab", port=None):
        """Open a new notebook with these code cells, none of them run."""
        name = f"{uuid.uuid4().hex[:8]}.ipynb"
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        book = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(book, self.folder / name)
        return self.open_file(page, name, app=app, port=port)

    def open_file(self, page, name, app="lab", port=None):
        self.opened.setdefault(page, set()).add(name)
        route = f"lab/workspaces/{uuid.uuid4().hex}/tree" if app == "lab" else "notebooks"
        page.goto(f"http://127.0.0.1:{port or self.port}/{route}/{name}?token={TOKEN}")
        return Notebook(page)

    @contextmanager
    def open_shared(self, browser, height=900, port=None):
        """A notebook in a window of its own, with two empty cells and `tr` imported."""
        with browser.new_context(viewport={"width": 1280, "height": height}) as context:
            notebook = self.open(context.new_page(), "", "", port=port)
            notebook.execute("import turnred_widget as tr")
            yield notebook
            self.end_sessions(notebook.page)

    def end_sessions(self, page):
        api, key = f"http://127.0.0.1:{self.port}/api/sessions", f"?token={TOKEN}"
        names = self.opened.pop(page, ())
        for session in page.request.get(api + key).json():
            if session["path"] in names:
                page.request.delete(f"{api}/{session['id']}{key}")


class Notebook:
    PANEL = "jupyterapp.shell.currentWidget"
    KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"

    def __init__(self, page):
        self.page = page
        self.cells = page.locator(".jp-Notebook .jp-Cell")
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            f"window.jupyterapp && {self.KERNEL}?.status === 'idle'", timeout=90_000
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def command(self, name, **arguments):
        """Start one of the application's commands, without waiting for it to end."""
        self.page.evaluate("([n, a]) => { jupyterapp.commands.execute(n, a) }", [name, arguments])

    def start(self, index):
        self.page.evaluate(f"() => {{ {self.PANEL}.content.activeCellIndex = {index} }}")
        self.command("notebook:run-cell")

    def run(self, index):
        """Run a cell to its end, and return its output area."""
        self.page.evaluate(
            f"""async () => {{
                {self.PANEL}.content.activeCellIndex = {index};
                await jupyterapp.commands.execute("notebook:run-cell");
            }}"""
        )
        return self.cells.nth(index).locator(".jp-OutputArea")

    def type_over(self, source, index):
        model = f"{self.PANEL}.content.widgets[{index}].model.sharedModel"
        self.page.evaluate(f"source => {model}.setSource(source)", source)

    def show(self, source, index=0):
        """Type over a cell, run it, and return its output area."""
        self.type_over(source, index)
        return self.run(index)

    def execute(self, code):
        """Run code in the notebook's kernel without touching the page; return what it prints."""
        status, printed = self.page.evaluate(
            f"""async (code) => {{
                const future = {self.KERNEL}.requestExecute({{ code }});
                let printed = "";
                future.onIOPub = ({{ content }}) => {{
                    printed += content.text ?? content.evalue ?? "";
                }};
                return [(await future.done).content.status, printed];
            }}""",
            code,
        )
        assert status == "ok", printed
        return printed

    def value(self, expression):
        return json.loads(self.execute(f"import json; print(json.dumps({expression}))"))

    def use_theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        expect(self.page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {name}"
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)


@contextmanager
def serve_jupyter(folder, subshells=True):
    """With subshells, JupyterLab's default, clicks are handled beside a running cell."""
    port = free_port()
    settings = Path(folder) / ".settings" / "lab"
    for plugin, values in {
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "apputils-extension/kernels-settings": {
            "commsOverSubshells": "perCommTarget" if subshells else "disabled"
        },
    }.items():
        path = settings / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    arguments = ["-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    arguments += [f"--port={port}", f"--IdentityProvider.token={TOKEN}"]
    for app in ("LabApp", "JupyterNotebookApp"):
        arguments += [
            f"--{app}.expose_app_in_browser=True",
            f"--{app}.user_settings_dir={settings}",
        ]
        arguments += [f"--{app}.workspaces_dir={settings / 'workspaces'}"]
    arguments += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    arguments += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with serve(arguments, folder, f"http://127.0.0.1:{port}/api"):
        yield Jupyter(folder, port)
