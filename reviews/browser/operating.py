"""Carry out the model's choice. It names an operation and an index; the rest is decided here."""

from collections.abc import Mapping

from playwright.async_api import Locator

from reviews.browser.decisions import Choice
from reviews.browser.screen import Screen
from reviews.browser.tab import DESKTOP, Tab
from values.messages import Message, say

SCROLLS = {"scroll_down": 1, "scroll_up": -1}
ON_THE_PAGE = (*SCROLLS, "back")
LONGEST_TEXT = 2000


def refusal(choice: Choice, screen: Screen, journey_text: str, secrets: Mapping[str, str]) -> Message | None:
    if choice.operation in ON_THE_PAGE:
        return None
    if choice.element is None or not 0 <= choice.element < len(screen.elements):
        return say("Refused: the page has no such element.")
    element = screen.elements[choice.element]
    if choice.operation not in element.operations:
        return say("Refused: that element does not offer this operation.")
    if choice.operation == "select" and choice.text not in element.choices:
        return say("Refused: that is not one of its choices.")
    if choice.operation == "type_secret" and choice.text not in secrets:
        return say("Refused: no secret has that handle.")
    if choice.operation == "type" and len(choice.text) > LONGEST_TEXT:
        return say("Refused: the text is too long.")
    if choice.operation == "type" and element.personal and choice.text not in journey_text:
        return say("Refused: personal data and passwords are typed only as the journey gives them.")
    return None


async def operate(tab: Tab, choice: Choice, screen: Screen, secrets: Mapping[str, str]) -> None:
    if choice.operation in SCROLLS:
        await tab.page.mouse.move(DESKTOP["width"] / 2, DESKTOP["height"] / 2)
        await tab.page.mouse.wheel(0, SCROLLS[choice.operation] * DESKTOP["height"] * 0.8)
    elif choice.operation == "back":
        await tab.page.go_back()
        if tab.page.url == "about:blank":  # there was no earlier page of the entry
            await tab.page.go_forward()
    elif choice.element is not None:
        choices = screen.elements[choice.element].choices
        await _on_element(tab.element(choice.element), choice, choices, secrets)
    await tab.settle()


async def _on_element(
    element: Locator, choice: Choice, choices: tuple[str, ...], secrets: Mapping[str, str]
) -> None:
    match choice.operation:
        case "tap":
            await element.click()
        case "check":
            await element.dispatch_event("click")  # its drawing usually covers it
        case "type":
            await element.fill(choice.text)
        case "type_secret":
            await element.fill(secrets[choice.text])
        case "submit":
            await element.press("Enter")
        case "select":
            await element.select_option(index=choices.index(choice.text))
