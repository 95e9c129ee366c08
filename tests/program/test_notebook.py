"""The example notebook, from its first cell to its last."""

import nbformat
import pytest
from nbclient import NotebookClient

from hub_access import require_model
from program import ROOT


@pytest.mark.usefixtures("package_environment")
def test_the_notebook_runs_and_keeps_its_views(real_server, tmp_path, monkeypatch):
    require_model(real_server.post("/api/sample", {"prompt": "A", "length": 1, "count": 1}))
    for name in ("JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path / "jupyter"))
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    pages = [
        output["data"]["text/html"]
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if "data" in output
    ]
    views = [page for page in pages if "<iframe" in page]
    assert len(views) == 5
    assert not any("127.0.0.1" in view.split("otherwords-data")[1].split("&lt;/script")[0] for view in views)
    assert (tmp_path / "learning.html").exists()
