import os

import pytest
from filelock import FileLock
from workflow_runs import Project


@pytest.fixture(scope="session")
def quick(tmp_path_factory):
    """One finished run of config/quick.yaml, shared by all test processes. Leave it as it is."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root
    project = Project(root / "l'étude rapide")
    with FileLock(root / "quick.lock"):
        if not (root / "quick.done").exists():
            project.run()
            (root / "quick.done").touch()
    return project


@pytest.fixture
def copy(quick, tmp_path):
    return quick.copied_to(tmp_path / "copy")
