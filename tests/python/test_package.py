"""What ships: the stubs, the docstrings and the manual's examples."""

import ast
import doctest
import inspect
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import cairnway
from cairnway import _core, _options, xy

ROOT = Path(__file__).resolve().parents[2]
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if "```py" in page.read_text()
]


def declared(body):
    """The number of arguments of each function, and the members of each class."""
    members = {}
    for node in body:
        if isinstance(node, ast.ClassDef):
            members[node.name] = declared(node.body)
        elif isinstance(node, ast.FunctionDef) and node.name != "__init__":
            is_property = bool(node.decorator_list)
            members[node.name] = (
                None if is_property else len(node.args.posonlyargs + node.args.args)
            )
        elif isinstance(node, ast.AnnAssign) and node.value is None:
            members[node.target.id] = None
    return members


def compiled(scope):
    members = {}
    for name, value in vars(scope).items():
        if name.startswith("__"):
            continue
        if isinstance(value, type):
            members[name] = compiled(value)
        elif hasattr(value, "__nb_signature__"):
            members[name] = len(re.findall(r"\bself\b|\barg\d*:", value.__nb_signature__[0][0]))
        else:
            members[name] = None
    return members


def test_the_stub_matches_the_compiled_module():
    package = Path(cairnway.__file__).parent
    assert (package / "py.typed").exists()
    assert declared(ast.parse((package / "_core.pyi").read_text()).body) == compiled(_core)


def test_the_typed_options_are_those_that_the_engine_takes(examples):
    grid, graph = cairnway.Grid.from_rows([".."]), cairnway.Graph.from_edges([(0, 1)])
    mesh, end = grid.to_mesh(), xy(0, 0)
    calls = {
        "GridPathOptions": (grid.find_path, end, end),
        "GridBatchOptions": (grid.find_paths, end, end),
        "GridMatrixOptions": (grid.matrix, end),
        "GridPrepareOptions": (grid.prepare,),
        "FieldOptions": (grid.flow_field, end),
        "GraphBatchOptions": (graph.find_paths, 0, 1),
        "GraphMatrixOptions": (graph.matrix,),
        "MeshBatchOptions": (mesh.find_paths, end, end),
        "MeshMatrixOptions": (mesh.matrix, end),
        "ReadOptions": (cairnway.load, examples / "valley.txt"),
        "CrowdOptions": (cairnway.Crowd, grid),
        "AgentOptions": (cairnway.Crowd(grid).add, end, None),
    }
    for name, (call, *arguments) in calls.items():
        call(*arguments, **dict.fromkeys(getattr(_options, name).__annotations__))
        with pytest.raises(TypeError, match="unknown keyword argument 'colour'"):
            call(*arguments, colour=None)


def test_everything_public_is_exported_and_described():
    assert {name for name in vars(cairnway) if name[0] != "_"} - {"csgraph", "cluster"} == {
        *cairnway.__all__
    }
    assert all(inspect.getdoc(getattr(cairnway, name)) for name in cairnway.__all__)
    assert doctest.testmod(cairnway) == (0, 2)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_the_manual(page, tmp_path, monkeypatch):
    """`python` blocks run, and `pycon` blocks must also print what they show."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for kind, code in re.findall(r"^```(python|pycon)\n(.*?)^```", page.read_text(), re.M | re.S):
        if kind == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            example = doctest.DocTestParser().get_doctest(code, {}, page.name, None, 0)
            example.globs = names
            assert runner.run(example, clear_globs=False).failed == 0


@pytest.mark.skipif("CAIRNWAY_FROM_WHEEL" not in os.environ, reason="the wheel is not under test")
def test_the_wheel_needs_only_the_c_and_cpp_runtimes_and_carries_its_licences():
    site = Path(cairnway.__file__).parents[1]
    listing = subprocess.run(["ldd", _core.__file__], capture_output=True, text=True, check=True)
    libraries = re.findall(r"(\S+?)\.so\S* => (\S+)", listing.stdout)
    outside = {name for name, path in libraries if not Path(path).is_relative_to(site)}
    assert outside <= {"libc", "libm", "libdl", "libpthread", "libgcc_s", "libstdc++", "libz"}
    licences = {path.name for path in site.glob("cairnway-*.dist-info/licenses/bundled/*")}
    assert len(licences) > len(libraries) - len(outside) > 0 and "nanobind" in licences
