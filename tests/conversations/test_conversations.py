"""Whatever a map has been through, it answers as a new one that has had only the same edits."""

import json
import math
import os
import subprocess

import pytest
from generate import as_lines, conversation

EFFORT = int(os.environ.get("CAIRNWAY_TEST_EFFORT", "1"))
COSTS = ["cost", "costs", "distances", "matrix", "reached", "sum", "max", "would_seal", "counts"]
NOT_QUESTIONS = ("load", "edit", "prepare", "crowd")


def ask(requests):
    lines = as_lines(requests)
    run = subprocess.run(
        [os.environ["CAIRNWAY"], "query"], input=lines, capture_output=True, text=True, timeout=300
    )
    answers = [json.loads(line) for line in run.stdout.splitlines()]
    assert len(answers) == len(requests), (requests[len(answers) :][:1], run.stderr)
    assert run.stderr == ""
    return answers


def agree(left, right):
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(agree, left, right))
    if isinstance(left, int | float) and isinstance(right, int | float):
        return math.isclose(left, right, rel_tol=1e-6, abs_tol=1e-9)
    return left == right


@pytest.mark.parametrize("seed", range(24 * EFFORT))
def test_history_changes_no_answer(seed):
    requests = conversation(seed)
    answers = ask(requests)
    assert answers[0]["status"] == "ok"

    # The refused edits are left out, since they must have changed nothing.
    making, afresh, compared = [requests[0]], [], []
    for request, answer in zip(requests, answers):
        if request["type"] == "edit" and answer["status"] == "ok":
            making.append(request)
        elif not request["type"].startswith(NOT_QUESTIONS):
            afresh += [*making, request]
            compared.append((request, answer, len(afresh) - 1))
    fresh_answers = ask(afresh)

    for request, answer, position in compared:
        fresh = fresh_answers[position]
        assert answer["status"] == fresh["status"], (request, answer, fresh)
        # An index may choose another of the shortest paths, which smooths to another cost.
        for field in [] if "smooth" in request else COSTS:
            assert agree(answer.get(field), fresh.get(field)), (request, answer, fresh)
