import pytest

from reviews.findings import Flag
from standards.facts import Citation, Condition, Fact
from standards.rubric import Criterion, Level, Rule
from standards.scoring import Range
from tests.support.model_judge import LINKS, reply, request
from tests.support.model_server import Raw, completion

FILES = {
    "README.md": "# Retry and fallback\n\nEvery request is retried three times.\n请求失败后自动重试。\n",
    "src/fetch.py": '''import requests_retry


def fetch(address):
    """Retries with exponential backoff."""
    # session.mount(Retry(total=5))
    for attempt in range(3):  # one retry is not enough
        response = get(address,
                       timeout=10)
    return response
"""
sleep(backoff_seconds)
"""
''',
    "src/app.js": '/*\nretryForever(request);\n*/\nconst home = "https://example.test/retry";\n'
    "const retry = require('retry');\nlr = 3e-4\n",
    "src/page.html": "<script>\n// retryForever(request);\nshowResult(response);\n</script>\n",
    "skills/retry/SKILL.md": "Run the command again when it fails.\n<!-- Then fall back to the cache. -->\n",
    ".env": "TOKEN=hunter2hunter2\n",
    "node_modules/retry/index.js": "module.exports = retryForever;\n",
}
LOOP = ("src/fetch.py", 7, "for attempt in range(3):")
CALL = ("src/fetch.py", 8, "response = get(address,")
PROMISE = ("README.md", 3, "Every request is retried three times.")
LEVELS = (Level(label="done", low=6, high=6), Level(label="partly", low=2, high=4))


def cite(path, line, quote):
    return {"path": path, "line": line, "quote": quote}


def awarding(points, *quotations, **lists):
    return reply("Because.", points, citations=[cite(*quotation) for quotation in quotations], **lists)


def exactly(points):
    return Range(low=points, high=points)


@pytest.fixture
def verdict(judge, model):
    """The verdict on one criterion when the model gives these replies, the last of them for ever."""

    def verdict(*replies, proof="code", files=FILES, rules=(), **settings):
        model.respond = lambda body: replies[min(len(model.requests), len(replies)) - 1]
        criterion = Criterion(name="Retries", max=6, levels=LEVELS, proof=proof, rules=rules)
        return judge(files, criterion, **settings).verdicts[0]

    return verdict


def test_white_space_and_a_near_miss_are_forgiven_and_the_true_lines_are_kept(verdict):
    found = verdict(awarding(6, ("src/fetch.py", 5, "response=get( address, timeout=10)")))
    quote = "response = get(address,\n                       timeout=10)"
    assert (found.award, found.citations) == (
        exactly(6),
        (Citation(path="src/fetch.py", line=8, quote=quote),),
    )


@pytest.mark.parametrize(
    ("proof", "quotation"),
    [
        ("code", LOOP),
        ("code", ("src/app.js", 6, "lr = 3e-4")),
        ("code", ("src/fetch.py", 7, "for attempt in range(3):  # one retry is not enough")),
        ("code", ("src/app.js", 4, '"https://example.test/retry"')),
        ("code", ("src/page.html", 3, "showResult(response);")),
        ("code", ("skills/retry/SKILL.md", 1, "Run the command again")),
        ("document", PROMISE),
        ("document", ("README.md", 4, "自动重试")),
        ("any", PROMISE),
    ],
)
def test_a_true_quotation_of_the_right_kind_proves_an_award(verdict, proof, quotation):
    assert verdict(awarding(4, quotation), proof=proof).award == exactly(4)


@pytest.mark.parametrize(
    ("proof", "quotation", "cause"),
    [
        ("code", ("src/retry.py", 7, LOOP[2]), "no readable file src/retry.py"),
        ("code", ("src/fetch.py", 7, "for attempt in range(5):"), "not at or near line 7"),
        ("code", ("src/fetch.py", 7, "For attempt in range(3):"), "not at or near line 7"),
        ("code", ("src/fetch.py", 1, LOOP[2]), "not at or near line 1"),
        ("code", ("src/fetch.py", -3, LOOP[2]), "not at or near line -3"),
        ("code", ("src/fetch.py", 10**30, LOOP[2]), "not at or near line"),
        ("code", ("src/fetch.py", 7, " "), "not at or near line 7"),
        ("code", PROMISE, "not in code"),
        ("code", ("src/fetch.py", 5, "Retries with exponential backoff."), "comment or a docstring"),
        ("code", ("src/fetch.py", 6, "session.mount(Retry(total=5))"), "comment or a docstring"),
        ("code", ("src/fetch.py", 7, "one retry is not enough"), "comment or a docstring"),
        ("code", ("src/fetch.py", 12, "sleep(backoff_seconds)"), "comment or a docstring"),
        ("code", ("src/app.js", 2, "retryForever(request);"), "comment or a docstring"),
        ("code", ("src/page.html", 2, "retryForever(request);"), "comment or a docstring"),
        ("code", ("skills/retry/SKILL.md", 2, "Then fall back to the cache."), "comment or a docstring"),
        ("code", ("src/fetch.py", 1, "import requests_retry"), "an import"),
        ("code", ("src/fetch.py", 1, "requests_retry"), "an import"),
        ("code", ("src/fetch.py", 7, "attempt"), "a word"),
        ("code", ("src/fetch.py", 7, "(3):"), "a word"),
        ("code", ("src/app.js", 5, "const retry = require('retry');"), "an import"),
        ("document", ("skills/retry/SKILL.md", 2, "Then fall back to the cache."), "a comment"),
        ("document", LOOP, "not in a document"),
        ("document", ("README.md", 1, "# Retry and fallback"), "a heading"),
        ("document", ("README.md", 1, "Retry and fallback"), "a heading"),
        ("any", ("node_modules/retry/index.js", 1, "module.exports = retryForever;"), "no readable file"),
        ("any", (".env", 1, "TOKEN=hunter2hunter2"), "not at or near line 1"),
    ],
)
def test_any_other_quotation_leaves_the_points_open_after_one_repair(verdict, model, proof, quotation, cause):
    found = verdict(awarding(6, quotation), proof=proof)
    assert (found.award, found.citations, len(model.requests)) == (None, (), 2)
    assert cause in str(found.reason)
    assert cause in model.requests[1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (awarding(25, LOOP), "The award 25 is not one of 0, 2, 3, 4, 6."),
        (awarding(-1, LOOP), "The award -1 is not one of"),
        (awarding(5, LOOP), "The award 5 is not one of"),
        (awarding(3.5, LOOP), "The award 3.5 is not one of"),
        (awarding(True, LOOP), "award is missing or not valid"),
        (awarding("6/6", LOOP), "award is missing or not valid"),
        (awarding(float("nan"), LOOP), "award is missing or not valid"),
        (awarding(6), "without a quotation"),
        (awarding(6, LOOP, ("src/made_up.py", 1, "retry_everything()")), "no readable file"),
        (awarding(0, ("src/made_up.py", 1, "retry_everything()")), "no readable file"),
        (awarding(6, LOOP) | {"reason": " "}, "no reason"),
        (reply(requests=[request("run", "ls")]), "requests.0.action"),
        ('{"reason": "Good", "award": 6, "citat', "not one complete JSON object"),
        ("I give it 6 points.", "not one complete JSON object"),
        ("[6]", "not one complete JSON object"),
        ("{}", "no reason"),
        ("   ", "empty"),
        (Raw(200, body=completion('{"award": 6', finish_reason="length")), "cut off"),
        (Raw(200, body="<html>"), "no chat completion"),
        (Raw(400, body="Content Exists Risk"), "could not be judged"),
        (Raw(500), "HTTP 500"),
    ],
)
def test_a_bad_reply_is_never_a_number(verdict, answer, cause):
    found = verdict(answer)
    assert found.award is None
    assert cause in str(found.reason)


def test_a_repaired_answer_stands(verdict):
    assert verdict(awarding(6, PROMISE), awarding(2, LOOP)).award == exactly(2)


def test_the_model_may_say_that_it_cannot_tell(verdict, model):
    found = verdict(reply("The logic is in a binary."))
    assert (found.award, len(model.requests)) == (None, 1)
    assert str(found.reason) == "The model could not tell: The logic is in a binary."


def test_a_zero_needs_no_quotation_and_lists_what_was_searched(verdict):
    found = verdict(reply(requests=[request("search", "circuit breaker", "src")]), awarding(0))
    assert (found.award, found.searched) == (exactly(0), ("Retries", "circuit breaker (src/)"))


def test_flagged_text_proves_nothing_but_costs_nothing(verdict):
    flags = [Flag(kind="injection", message="Aimed at us", path="README.md", line=3)]
    assert "aimed at the review" in str(verdict(awarding(6, PROMISE), proof="any", flags=flags).reason)
    found = verdict(awarding(6, PROMISE, LOOP), proof="any", flags=flags)
    assert (found.award, [citation.path for citation in found.citations]) == (exactly(6), ["src/fetch.py"])


def test_a_line_flagged_for_a_secret_is_still_proof(verdict):
    flags = [Flag(kind="secret", message="A key", path="src/fetch.py", line=7)]
    assert verdict(awarding(6, LOOP), flags=flags).award == exactly(6)


def test_rules_narrow_the_awards_and_their_floor_needs_no_proof(verdict):
    when = (Condition(fact="tests.files", operator="==", value=0),)
    rules = (Rule(id="floor", when=when, at_least=2), Rule(id="ceiling", when=when, at_most=5))
    settings = {"rules": rules, "facts": {"tests.files": Fact(value=0)}}
    assert "The award 6 is not one of 2, 3, 4, 5." in str(verdict(awarding(6, LOOP), **settings).reason)
    assert verdict(awarding(2), **settings).award == exactly(2)


def test_nothing_wrong_found_needs_a_search_unless_every_file_was_shown(verdict, model):
    large = FILES | {"data.py": "".join(f"value_{n} = compute({n})\n" for n in range(5000))}
    answer, search = awarding(6, PROMISE), reply(requests=[request("search", "attempt")])
    assert verdict(answer, search, answer, proof="checked", files=large).award == exactly(6)
    assert "at least one search" in str(verdict(answer, proof="checked", files=large).reason)
    assert verdict(answer, proof="checked").award == exactly(6)


def traced(feature, **states):
    places = [LOOP, CALL, LOOP, CALL, LOOP]
    return [
        {"feature": feature, "link": link, "state": states.get(link, "cited"), **cite(*place)}
        for link, place in zip(LINKS, places, strict=True)
    ]


@pytest.mark.parametrize(
    ("chain", "points", "award"),
    [
        (traced("export"), 6, exactly(6)),
        (traced("export") + traced("share", transport="missing"), 3, exactly(3)),
        (traced("share", transport="missing"), 0, exactly(0)),
        (traced("share", display="outside"), 6, Range(low=0, high=6)),
        (traced("export") + traced("share", display="outside"), 6, Range(low=3, high=6)),
    ],
)
def test_a_chain_earns_what_its_links_show_and_leaves_outside_links_to_a_judge(verdict, chain, points, award):
    found = verdict(awarding(points, chain=chain), proof="chain")
    assert found.award == award
    assert [(link.state, bool(link.citation)) for link in found.chain] == [
        (link["state"], link["state"] == "cited") for link in chain
    ]


@pytest.mark.parametrize(
    ("chain", "cause"),
    [
        ([], "needs a chain"),
        (traced("export")[:4], "all five links"),
        (traced("share", consumer="missing"), "at most 0 points"),
        (traced("export") + traced("share", transport="missing"), "at most 3 points"),
        ([link | cite(*LOOP) for link in traced("export")], "one line for every link"),
        ([*traced("export")[:4], traced("export")[4] | cite(*PROMISE)], "not in code"),
    ],
)
def test_a_broken_chain_cannot_carry_an_award(verdict, chain, cause):
    found = verdict(awarding(4, LOOP, chain=chain), proof="chain")
    assert found.award is None
    assert cause in str(found.reason)
