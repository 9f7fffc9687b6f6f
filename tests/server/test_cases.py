"""The cases of tests/cases, whose answers were found by brute force, over HTTP."""

import json

import pytest
from harness import ROOT

TYPES = {
    "all-pairs": "matrix",
    "cheapest-within-stops": "path",
    "cell-count": "path",
    "replan": "path",
    "shortcut": "path",
    "taut-path": "path",
}
FIELDS = {"source": "start", "target": "goal", "multipliers": "terrain"}
RESULTS = ["cost", "costs", "distances", "matrix", "probability", "node", "counts"]


def cases(kind):
    return json.loads((ROOT / f"tests/cases/{kind}-cases.json").read_text())


def is_same(given, wanted):
    if isinstance(wanted, list):
        return len(given) == len(wanted) and all(map(is_same, given, wanted))
    return given == (pytest.approx(wanted, 1e-9) if isinstance(wanted, float) else wanted)


def check(name, answer, expected):
    assert answer["status"] == expected["status"], (name, answer)
    for result in RESULTS:
        assert result not in expected or is_same(answer[result], expected[result]), (name, result)
    if expected.get("optimal_paths") == 1:
        assert answer["path"] == expected["path"], name


@pytest.mark.parametrize("kind", ["grid", "graph"])
def test_all_have_their_known_answers(start, kind):
    http = start().http
    assert len(cases(kind)) > 20
    for case in cases(kind):
        name, expected = case["name"], case["expect"]
        request = {FIELDS.get(field, field): value for field, value in case["query"].items()}
        changes = request.pop("changes", [])
        if request["type"] == "taut-path":
            request["method"] = "any-angle"
            expected = expected | {"cost": expected["length"]}
        request["type"] = TYPES.get(request["type"], request["type"])
        if expected.get("needs_bits") == 128:
            expected = {"status": "overflow"}
        loaded = http.ask("load", **{kind: case[kind]})
        check(name, http.ask(**request) if loaded["status"] == "ok" else loaded, expected)
        for change, expected_after in zip(changes, expected.get("after", [])):
            http.do("edit", set=change["set"])
            request["start"] = change.get("start", request["start"])
            check(name, http.ask(**request), expected_after)
            check(name, http.ask(**request, planner="unit"), expected_after)
