"""Filters and tags for scores, facts, times and links into an entry's source."""

from datetime import datetime
from fractions import Fraction
from urllib.parse import quote

import nh3
from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from contests.models import Contest
from reviews.models import Review
from reviews.presenting import describe_fact, show_range, term
from reviews.report import RuleTrace
from standards.catalogue import CATALOGUE
from standards.facts import NOT_ESTABLISHED, Citation, Fact, Facts
from standards.points import show
from standards.scoring import Range
from trials.models import Trial
from values.messages import Text, say

register = template.Library()
register.filter("points", show)
register.filter("range", show_range)
register.filter("described", describe_fact)
register.filter("term", term)

CHOICES = {
    "workflow.log_match": {"full": say("Fully"), "partial": say("In part"), "none": say("Not at all")},
}

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(nh3.clean(_markdown.render(text)))


@register.filter
def tone(outcome: str) -> str:
    """The class of the badge for an outcome of running an entry."""
    if outcome in ("ok", "PASS", "holds", "clean"):
        return "good"
    if outcome in ("failed", "FAIL", "fails", "fault", "critical"):
        return "bad"
    return "" if outcome in ("not_applicable", "not_tried", "minor") else "open"


@register.filter
def local(moment: datetime, contest: Contest) -> str:
    return contest.local_time(moment)


@register.filter
def fact_label(name: str) -> Text:
    return CATALOGUE[name].label if name in CATALOGUE else name


@register.filter
def choice_of(value: str, name: str) -> Text:
    """A value of a text fact, as a judge would say it."""
    return CHOICES.get(name, {}).get(value, value)


@register.filter
def fact(facts: Facts, name: str) -> Fact:
    return facts.get(name, NOT_ESTABLISHED)


@register.simple_tag
def source_url(review: Review | Trial, path: str, start: int | None = None, end: int | None = None) -> str:
    url = f"{review.get_absolute_url()}files/{quote(path)}"
    return f"{url}?lines={start}-{end or start}#L{start}" if start else url


@register.simple_tag
def image_url(review: Review | Trial, name: str) -> str:
    return f"{review.get_absolute_url()}images/{quote(name)}"


@register.filter
def last_line(citation: Citation) -> int:
    return citation.line + citation.quote.rstrip("\n").count("\n")


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, label: str, route: str, *args: object) -> SafeString:
    url = reverse(route, args=args)
    current = mark_safe(' aria-current="page"') if context.request.path == url else ""
    return format_html('<a href="{}"{}>{}</a>', url, current, label)


@register.inclusion_tag("parts/bar.html")
def bar(score: Range, most: Fraction, caps: tuple[RuleTrace, ...] = ()) -> dict[str, str | None]:
    def share(points: Fraction) -> str:
        return f"{float(points / (most or 1)):.2%}"

    cap = min((trace.cap for trace in caps if trace.cap is not None), default=None)
    return {"low": share(score.low), "high": share(score.high), "cap": None if cap is None else share(cap)}
