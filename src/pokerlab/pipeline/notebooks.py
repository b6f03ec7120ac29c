"""The job that executes a notebook with papermill, and collects what it shows."""

import json
import os
import sys
import tempfile
from importlib import metadata
from pathlib import Path
from typing import Any

from pokerlab.pipeline import WORKFLOW
from pokerlab.present.origin import EXPORT_VARIABLE, Origin, origin_file
from pokerlab.present.page import page_html
from pokerlab.runtime import InputError


def execute(
    name: str,
    config: dict[str, Any],
    changed: dict[str, Any],
    studies: list[str],
    left_out: list[str],
    notebook: Path,
) -> dict[str, Any]:
    """Run `notebooks/<name>.ipynb` into `notebook`, and return its page, tables and figures."""
    # Jupyter installs this, and jsonschema would spend seconds on a parser that nothing here uses.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    import papermill
    from traitlets.config import Config

    results = notebook.parents[1]  # A module may have put a prefix before it.
    # No output of the rule: Snakemake would delete it after a failure, when it is most wanted.
    Origin(metadata.version("pokerlab"), config, changed).save(origin_file(results, name))
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ.update(_own_kernel(scratch) | {EXPORT_VARIABLE: folder})
        try:
            executed = papermill.execute_notebook(
                WORKFLOW / "notebooks" / f"{name}.ipynb",
                notebook.absolute(),
                parameters={"folder": str(results.parent)},
                kernel_name="python3",
                progress_bar=False,
                shutdown_kernel="immediate",
                request_save_on_cell_execute=False,
                # Kernels that start together can pick the same port, and a socket's path holds only
                # about 100 bytes. So the kernel starts beside its sockets, and then moves.
                cwd=folder,
                config=Config(KernelManager={"transport": "ipc", "ip": "kernel"}),
            )
        except papermill.PapermillExecutionError as error:
            raise InputError(f"{name}.ipynb failed:{error}") from None
        shown = {
            kind: {file.name: file.read_bytes() for file in scratch.glob(f"{kind}/*")}
            for kind in ("tables", "figures")
        }
    pages = ["overview", *(study for study in studies if study not in left_out)]
    return shown | {"page": page_html(name, executed.cells, pages)}


def _own_kernel(folder: Path) -> dict[str, str]:
    """The variables under which `python3` is this interpreter, without the user's own set-up."""
    command = [
        *(sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"),
        "--HistoryManager.enabled=False",
        "--InteractiveShell.colors=nocolor",
        "--IPKernelApp.exec_PYTHONSTARTUP=False",
        "--IPKernelApp.exec_lines=import os; os.chdir(os.environ['POKERLAB_FOLDER'])",
        # Imports and figures make many objects and little garbage.
        "--IPKernelApp.exec_lines=import gc; gc.set_threshold(1_000_000)",
    ]
    kernel = {"argv": command, "display_name": "Python 3", "language": "python"}
    (folder / "kernels" / "python3").mkdir(parents=True)
    (folder / "kernels" / "python3" / "kernel.json").write_text(json.dumps(kernel))
    own = dict.fromkeys(["JUPYTER_PATH", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"], str(folder))
    return own | {
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "POKERLAB_FOLDER": str(Path.cwd()),
    }
