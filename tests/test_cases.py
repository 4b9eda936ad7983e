"""Invented inputs of kinds that other parsers get wrong. They are never trained on."""

import json
import re

import pytest

from tests.helpers import ROOT, results_of, write

CASES = [json.loads(line) for line in (ROOT / "tests/data/cases.jsonl").read_bytes().splitlines()]
STILL_WRONG = {"page-break-2", "numbered-2", "footnote-4"}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    files = [write(folder / f"{case['id']}.txt", case["text"] + "\n") for case in CASES]
    return {
        case["id"]: result
        for case, result in zip(CASES, results_of("extract", *files), strict=True)
    }


def people(references):
    parts = ("family", "given", "suffix", "literal")
    return [
        [
            [[re.sub(r"\W", "", name.get(part, "")) for part in parts] for name in reference[role]]
            for role in ("authors", "editors")
        ]
        for reference in references
    ]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case, found, request):
    if case["id"] in STILL_WRONG:
        request.applymarker(pytest.mark.xfail(strict=True))
    assert people(found[case["id"]]["references"]) == people(case["references"])


def test_marks_on_names_and_references(found):
    assert found["ders-dies-3"]["references"][0]["editors"][0]["inherited"]
    assert found["etal-1"]["references"][0]["et_al"]
    assert {reference["origin"] for reference in found["footnote-1"]["references"]} == {"note"}
    assert [reference["page"] for reference in found["page-break-1"]["references"]] == [2, 2, 3, 4]
