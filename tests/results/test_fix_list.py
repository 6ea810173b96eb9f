from markdown_it import MarkdownIt

from results.fix_list import as_markdown, feedback_on
from reviews.models import Stages
from reviews.running.result import Run, Step
from tests.results.judged import enter, judge, publish
from tests.support.world import FILES


def listed(fixes):
    return [(str(fix.title), [f"{place.path}:{place.line}" for place in fix.places]) for fix in fixes]


def test_the_three_groups_name_only_lines_that_the_commit_has(world):
    files = {name: text for name, text in FILES.items() if "test" not in name}
    comment = "问题在greeter.py:3, not in greeter.py:99, other/greeter.py:2 or invented.py:1."
    entry = judge(enter(world, "Team", files=files), {world.judge: [5, 4, 5]})
    judge(entry, {world.judge: [5]}, comment=comment)
    log = 'File "/entry/greeter.py", line 2, in greet\nFile "/usr/lib/python3/greeter.py", line 1'
    steps = (Step(name="install", outcome="unknown"), Step(name="test", outcome="failed", log=log))
    report = entry.reviews.get().report
    Stages.objects.update(report=report.model_copy(update={"run": Run(facts={}, steps=steps)}))

    fixes = feedback_on(publish(world).results.get()).fixes
    assert listed(fixes.build) == [("The tests failed", ["greeter.py:2"])]
    assert listed(fixes.criteria) == [("Code is capped at 6", []), ("Greeting works: 5 of 8 points", [])]
    assert "Add a test." in fixes.criteria[0].details
    assert listed(fixes.remarks) == [("Greeting works", ["greeter.py:3"])]


def test_an_entry_that_was_not_run_is_not_told_that_its_build_is_fine(world):
    judge(world.review.entry, {world.judge: [8, 4, 5]})
    [fix] = feedback_on(publish(world).results.get()).fixes.build
    assert "was not run" in str(fix.title)


def test_peoples_text_stays_text_in_the_markdown(world):
    comment = "# Big\n\n<script>x</script> ![a](http://example.org/a) `code` *so* &amp; | a |\n1. one\n```"
    judge(enter(world, "<b>[Team](x)</b>"), {world.judge: [8, 4, 5]}, comment=comment)
    tokens = MarkdownIt().parse(as_markdown(feedback_on(publish(world).results.get())))
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "code_inline"}
    assert [token.tag for token in tokens if token.type == "heading_open"] == ["h1", "h2", "h2", "h2"]
    assert {" ".join(comment.split()), "Fix list for <b>[Team](x)</b>"} <= {child.content for child in inline}
