"""What the columns of an import mean, in organisers' own tables and in Devpost's export."""

import re
from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import urlsplit

from contests.invitations import addresses_in
from entries.sources.address import parse_address
from values.messages import Refusal, say
from values.text import fold

_LINK = r"(?:url|link|address|地址|链接)"
_GIT = r"(?:git(?:hub|lab|ee)?|(?:source)?code|项目(?=仓库)|代码(?=仓库))"
_TITLES = {
    "team": r"team(?:name)?|(?:参赛)?(?:团队|队伍|小组)(?:名称?)?|队名",
    "title": r"(?:project|submission|entry)(?:title|name)?|title|name|(?:项目|作品)名称?",
    "repository": rf"(?:{_GIT}?repo(?:sitory)?|{_GIT}|{_GIT}?仓库){_LINK}?|(?:代码|项目){_LINK}",
    "link": _LINK,
    "track": r"track(?:name)?|category(?:tag)?|(?:参赛)?赛道(?:名称)?|类别",
    "ref": r"ref|branch|commit|branchtagorcommit|分支",
    "base_branch": r"base(?:branch)?|基[准线础]分支",
    "email": r".*(?:e?mails?(?:address(?:es)?)?|邮箱|邮件)(?:地址)?\d*",
    "devpost_page": r"submissionurl",
    "devpost_status": r"projectstatus",
    "devpost_links": r"tryitoutlinks|website",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _TITLES.items()}
_ASKS_FOR_A_REPOSITORY = re.compile(r"github|gitlab|\brepo(sitory)?\b", re.IGNORECASE)
_WEB_ADDRESS = re.compile(r"https?://[^\s,;]+")
GIT_HOSTS = {"github.com", "gitlab.com", "gitee.com", "codeberg.org", "bitbucket.org"}

NO_ENTRY_HEADER = say(
    "No header row was found. The table needs columns named Team and Repository (队名、仓库地址), "
    "or else is Devpost's export of projects."
)
NO_JUDGE_HEADER = say("No header row was found. The table needs a column named Email (邮箱).")


class EntryCells(NamedTuple):
    team: str
    url: str
    track: str
    ref: str
    base_branch: str
    emails: list[str]


def _role(title: str) -> str:
    if "@" in title:
        return ""
    name = re.sub(r"\(.*\)|[\W_]", "", fold(title[:100]))
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(name)), "")


def heads_entries(cells: list[str]) -> bool:
    roles = set(map(_role, cells))
    return bool(roles & {"team", "title"} and roles & {"repository", "link", "devpost_links"})


def heads_judges(cells: list[str]) -> bool:
    return "email" in map(_role, cells)


class Columns:
    def __init__(self, titles: list[str]) -> None:
        self.titles, self.roles = titles, [_role(title) for title in titles]
        self.from_devpost = "devpost_links" in self.roles and "devpost_page" in self.roles

    def check_distinct(self) -> None:
        for role in (self._name_role, self._url_role, "track", "ref", "base_branch"):
            alike = [title for title, its in zip(self.titles, self.roles, strict=True) if its == role]
            if len(alike) > 1:
                message = say(
                    "The columns “%(first)s” and “%(second)s” mean the same. Rename or remove one.",
                    first=alike[0],
                    second=alike[1],
                )
                raise Refusal(message)

    def unused(self) -> list[str]:
        """Shown in the preview, so that a column under an unknown name is not lost in silence."""
        used = {self._name_role, self._url_role, "track", "ref", "base_branch", "email"}
        pairs = zip(self.titles, self.roles, strict=True)
        return [] if self.from_devpost else [title for title, role in pairs if title and role not in used]

    def is_draft(self, cells: list[str]) -> bool:
        return self.from_devpost and fold(self._cell(cells, "devpost_status")).startswith("draft")

    def entry(self, cells: list[str], own_hosts: Collection[str]) -> EntryCells:
        emails = self.emails(cells)
        return EntryCells(
            team=" ".join(self._cell(cells, self._name_role).split()),
            url=self._devpost_url(cells, own_hosts)
            if self.from_devpost
            else self._cell(cells, self._url_role),
            track=self._cell(cells, "track"),
            ref=self._cell(cells, "ref"),
            base_branch=self._cell(cells, "base_branch"),
            emails=emails,
        )

    def emails(self, cells: list[str]) -> list[str]:
        if not self.from_devpost and any(cells[len(self.titles) :]):
            raise Refusal(say("This row has more cells than the table has columns."))
        found = self._cells(cells, "email")
        if self.from_devpost and "..." in self.titles:  # further members' cells have no titles
            found += [cell for cell in cells[self.titles.index("...") :] if "@" in cell[1:]]
        return list(dict.fromkeys(address for cell in found for address in addresses_in(cell)))

    @property
    def _name_role(self) -> str:
        return "team" if "team" in self.roles and not self.from_devpost else "title"

    @property
    def _url_role(self) -> str:
        if self.from_devpost:
            return "devpost_links"
        return next((role for role in ("repository", "link") if role in self.roles), "devpost_links")

    def _devpost_url(self, cells: list[str], own_hosts: Collection[str]) -> str:
        """The answer to the organiser's own question, or else one of the “Try it out” links."""
        pairs = zip(self.titles, cells, strict=False)
        answers = [cell for title, cell in pairs if _ASKS_FOR_A_REPOSITORY.search(title)]
        links = _repositories(answers, own_hosts) or _repositories(
            self._cells(cells, "devpost_links"), own_hosts
        )
        if len(links) > 1:
            raise Refusal(say("This project links to several repositories. Keep one of them."))
        return "".join(links)

    def _cells(self, cells: list[str], role: str) -> list[str]:
        return [cell for cell, its in zip(cells, self.roles, strict=False) if its == role]

    def _cell(self, cells: list[str], role: str) -> str:
        return next(iter(self._cells(cells, role)), "")


def _repositories(cells: list[str], own_hosts: Collection[str]) -> list[str]:
    found = {}
    for link in _WEB_ADDRESS.findall(" ".join(cells)):
        try:
            address = parse_address(link)
        except Refusal:
            continue
        parts = urlsplit(address.url)
        names_a_project = parts.path.count("/") > 1  # and not only its owner
        if (
            parts.netloc in own_hosts
            or link.endswith(".git")
            or (parts.netloc in GIT_HOSTS and names_a_project)
        ):
            found[address.url.removesuffix(".git"), address.place] = link
    return list(found.values())
