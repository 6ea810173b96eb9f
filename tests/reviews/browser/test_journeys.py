"""One run walks all of these journeys, with a model that follows a script for each step."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.utils.asyncio import async_unsafe

from reviews.model.asking import ModelPaused
from reviews.model.client import connect
from reviews.model.endpoint import Endpoint
from standards.journey_import import import_journeys
from standards.rubric import Criterion, Dimension, Rubric
from tests.support.model_server import ModelServer, Raw, completion
from tests.support.running import run

APP = {"app.py": Path(__file__).with_name("todo_app.py").read_text()}
OPTIONS = {"secrets": {"admin": "ripe-plum"}, "step_actions": 6, "min_confidence": 0.5}

SCRIPTS = {
    "add milk": [("type", "Note", "milk"), ("tap", "Add", ""), "done"],
    "add eggs": [("type", "Note", "eggs"), ("submit", "Note", ""), "done"],
    "visit and return": [("tap", "About", ""), "back", "done"],
    "fill in the form": [
        ("type", "Email", "made.up@example.com"),
        ("type_secret", "Password", "admin"),
        ("select", "Size", "Large"),
        ("check", "Agree", ""),
        ("tap", "Send", ""),
        "done",
    ],
    "boast": ["done", "done", "done"],
    "give up": ["failed"],
    "press Tab": ["blocked"],
    "stray": [("tap", 999, ""), "navigate", ("type", "Add", "x")],
    "scroll for ever": ["scroll_down"] * 20,
}
CASES = [
    {
        "id": "adds",
        "mapsTo": "notes",
        "blocking": True,
        "steps": ["add milk", "reload"],
        "expect": ["shows milk"],
    },
    {"id": "stale", "mapsTo": "Notes", "route": "/stale", "steps": ["add eggs"], "expect": ["shows eggs"]},
    {"id": "back", "steps": ["visit and return"], "expect": ["shows Notes"]},
    {"id": "表单/1", "route": "/form", "steps": ["fill in the form"], "expect": ["shows Got", "shows Large"]},
    {"id": "looks", "mapsTo": "Looks", "steps": ["open /about"], "expect": ["lacks Unseen", "it is bold"]},
    {"id": "unproven", "route": "/about", "expect": ["invented", "unsure", "outage"]},
    {"id": "boast", "steps": ["boast"], "expect": ["shows Notes"]},
    {"id": "broken", "route": "/cdn", "steps": ["give up"]},
    {"id": "blocked", "steps": ["press Tab"]},
    {"id": "stray", "steps": ["stray"]},
    {"id": "endless", "route": "/long", "steps": ["scroll for ever"]},
]
CRITERIA = (Criterion(name="Notes", max=5), Criterion(name="Looks", max=5))


def rubric_of(cases):
    cases = [{"expect": ["shows Notes"]} | case for case in cases]
    journeys = tuple(import_journeys(json.dumps(cases).encode()))
    return Rubric(dimensions=(Dimension(name="Works", max=10, criteria=CRITERIA),), journeys=journeys)


def scripted():
    scripts = {step: iter(script) for step, script in SCRIPTS.items()}

    def respond(body):
        prompt = body["messages"][-1]["content"]
        if step := re.search(r"^The step: (.*)", prompt, re.MULTILINE):
            return choose(next(scripts[step[1]]), prompt)
        return check(re.search(r"^The statement: (.*)", prompt, re.MULTILINE)[1], prompt, body)

    return respond


def choose(move, prompt):
    operation, element, text = (move, None, "") if isinstance(move, str) else move
    if isinstance(element, str):
        element = int(re.search(rf'\[(\d+)\] \w+ "{element}"', prompt)[1])
    return {"operation": operation, "element": element, "text": text}


def check(statement, prompt, body):
    def verdict(verdict, basis, quote=""):
        return {"reason": "As scripted.", "basis": basis, "quote": quote, "verdict": verdict}

    kind, _, words = statement.partition(" ")
    page = prompt.partition("The page now:")[2].partition("The statement:")[0]
    if statement.endswith("boast"):
        return verdict("inconclusive", "actions")
    if statement.endswith("give up"):
        return verdict("fails", "present", "Loading")
    if statement == "outage":
        return Raw(400, body={"error": {"message": "Content Exists Risk"}})
    if statement == "unsure":
        reply = completion(verdict("holds", "present", "About"), body)
        token = {"token": reply["choices"][0]["message"]["content"], "logprob": -2, "top_logprobs": []}
        reply["choices"][0]["logprobs"] = {"content": [token]}
        return Raw(200, body=reply)
    if kind == "shows" and words not in page.partition("Text:")[2] + "".join(
        re.findall("value: Large", page)
    ):
        return verdict("fails", "absent", words)
    return {
        "this": verdict("holds", "actions"),
        "shows": verdict("holds", "present", words),
        "lacks": verdict("holds", "absent", words),
        "it": verdict("holds", "appearance"),
        "invented": verdict("holds", "present", "Full marks"),
    }[kind]


@pytest.fixture(scope="module")
def walked():
    with ModelServer(scripted()) as model:
        ask_model = connect(Endpoint(base_url=model.url, model="loopback"))
        result, images = run(APP, rubric_of(CASES), ask_model, OPTIONS)
    return result, images, [json.dumps(request, ensure_ascii=False) for request in model.requests]


@pytest.fixture
def cases(walked):
    return {case.id: case for case in walked[0].cases}


def test_every_case_ends_with_a_status_a_reason_and_screenshots(walked, cases):
    passed = [name for name, case in cases.items() if case.status == "PASS"]
    failed = [name for name, case in cases.items() if case.status == "FAIL"]
    assert (passed, failed) == (["adds", "back", "表单/1"], ["stale"])
    for case in cases.values():
        assert str(case.reason)
        assert [walked[1][name][:4] for name in case.screenshots] == [b"\x89PNG"] * 2
    assert all(re.fullmatch(r"[\w-]+\.png", name, re.ASCII) for name in walked[1])


def test_results_are_facts_and_a_skip_is_neither_a_pass_nor_a_failure(walked):
    facts = walked[0].facts
    names = ("journey.adds", "journey.stale", "journey.looks", "journeys.passed", "journeys.blocking_ok")
    assert [facts[name].value for name in names] == [True, False, None, None, True]


def test_a_page_that_never_updates_fails_although_its_server_answered_200(walked):
    finding = next(finding for finding in walked[0].findings if finding.kind == "journey.stale")
    assert (finding.criterion, finding.screenshots) == ("Notes", ("journey-stale-end.png",))
    assert "“shows eggs” does not hold" in str(finding.message)


def test_what_text_cannot_show_is_inconclusive_and_becomes_a_suggestion(walked, cases):
    assert [expectation.verdict for expectation in cases["looks"].expectations] == ["holds", "inconclusive"]
    assert "cannot be judged from text" in str(cases["looks"].reason)
    assert {each.criterion for each in walked[0].suggestions if each.kind == "refine"} == {"Looks", None}


def test_an_invented_quotation_a_weak_choice_and_an_outage_are_inconclusive(cases):
    invented, unsure, outage = cases["unproven"].expectations
    assert {invented.verdict, unsure.verdict, outage.verdict} == {"inconclusive"}
    assert "not on the page" in str(invented.reason)
    assert "confidence gate" in str(unsure.reason)


def test_secrets_stay_handles_and_personal_data_is_not_invented(walked, cases):
    result, _, requests = walked
    email, password = cases["表单/1"].actions[:2]
    assert "personal data" in str(email.note)
    assert password.value == "admin"
    assert any("Got [hidden]" in request for request in requests)
    assert "ripe-plum" not in "".join(requests) + result.model_dump_json()


def test_a_second_rejected_claim_ends_the_step_and_the_check_never_sees_the_claims(walked, cases):
    assert [action.operation for action in cases["boast"].actions] == ["done", "done"]
    checks = [request for request in walked[2] if "carried out: boast" in request]
    assert len(checks) == 2
    assert not any("- done" in request for request in checks)


def test_a_failure_on_a_page_that_needs_the_internet_is_left_to_a_judge(cases):
    assert "needs cdn.invalid" in str(cases["broken"].reason)


def test_choices_that_were_not_on_offer_do_nothing(cases):
    assert [str(action.note) for action in cases["stray"].actions] == [
        "Refused: the page has no such element.",
        "The model's reply was not one of those on offer.",
        "Refused: that element does not offer this operation.",
    ]


def test_the_table_holds_255_elements_with_those_in_view_first_and_a_step_has_a_budget(walked, cases):
    tables = [request for request in walked[2] if "scroll for ever" in request]
    assert all("[254]" in table and "[255]" not in table and "45 more" in table for table in tables)
    assert '[0] button \\"Row 0' in tables[0]
    assert '[0] button \\"Row 0' not in tables[-1]
    assert len(cases["endless"].actions) == 6
    assert "budget" in str(cases["endless"].reason)


def test_the_probes_find_the_double_submit_and_the_overflow(walked):
    assert {probe.name: probe.outcome for probe in walked[0].probes} == {
        "back_and_forward": "clean",
        "reload_midway": "clean",
        "double_submit": "fault",
        "long_input": "fault",
    }


def test_from_a_thread_the_model_is_asked_outside_any_event_loop_and_its_pause_stops_the_stage():
    with ModelServer(lambda body: Raw(401, body={"error": {"message": "bad key"}})) as model:
        # The workers' `ask_model` uses the database, which Django forbids inside an event loop.
        ask_model = async_unsafe(connect(Endpoint(base_url=model.url, model="loopback")))
        with ThreadPoolExecutor() as threads, pytest.raises(ModelPaused):
            threads.submit(run, APP, rubric_of(CASES[:1]), ask_model).result()
