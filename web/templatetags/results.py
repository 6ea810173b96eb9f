"""Filters that place figures on the results' charts."""

from django import template

register = template.Library()


@register.filter
def along(value: float, most: float) -> str:
    """A position on an axis from 0 to `most`."""
    return f"{value / (most or 1):.2%}"


@register.filter
def either_side(value: float, reach: float) -> str:
    """A position on an axis from `-reach` to `reach`."""
    return along(value + reach, 2 * reach)


@register.filter
def signed(value: float) -> str:
    return f"{value:+.1f}".replace("-", "−") if round(value, 1) else "0"
