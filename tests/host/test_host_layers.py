"""Which of the host's packages may import which. Lazy imports and those for types count too."""

from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

import pytest

from host_sim import paths
from tests.host.test_layers import imports

HOST_FILES = {
    path.relative_to(paths.PACKAGE).as_posix(): path.read_bytes()
    for path in paths.PACKAGE.rglob("*.py")
}


def host_imports(text, package):
    """The packages and loose modules of `host_sim` that a file imports."""
    names = (name.split(".") for name in imports(text, package))
    return {parts[1] for parts in names if parts[0] == "host_sim" and len(parts) > 1}


def import_graph(files):
    """For each package or loose module, the others that it imports."""
    graph = defaultdict(set)
    for file, text in files.items():
        parts = file.removesuffix(".py").split("/")
        graph[parts[0]] |= host_imports(text, ".".join(["host_sim", *parts[:-1]])) - {parts[0]}
    return graph


def all_imports(graph, package):
    """Those that it imports directly or through others."""
    return graph[package].union(*(all_imports(graph, each) for each in graph[package]))


def test_no_packages_import_each_other_in_a_cycle():
    graph = import_graph(HOST_FILES)
    assert "sim" in graph["gamekit"]
    TopologicalSorter(graph).prepare()


def test_the_checker_does_not_import_the_benchmark():
    assert "bench" not in all_imports(import_graph(HOST_FILES), "check")


def test_the_tools_do_not_import_the_benchmark():
    for path in (paths.PACKAGE.parent / "tools").glob("*.py"):
        assert "bench" not in host_imports(path.read_bytes(), "tools"), path


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("sim/new.py", "def f():\n  from host_sim.gamekit import registry"),
        ("build/new.py", "if TYPE_CHECKING:\n  import host_sim.sim.loader"),
        ("hardware/new.py", "from .. import cli"),
    ],
)
def test_a_cycle_is_noticed(file, text):
    with pytest.raises(CycleError):
        TopologicalSorter(import_graph({**HOST_FILES, file: text})).prepare()


def test_an_import_through_another_package_is_noticed():
    graph = import_graph({"check/a.py": "from .. import web", "web/b.py": "import host_sim.bench"})
    assert "bench" in all_imports(graph, "check")
