"""What a person should know about an entry's files. A flag never moves a score."""

from collections.abc import Iterator
from itertools import islice

from reviews.corpus import Corpus
from reviews.evidence.injection import Trick, find_tricks
from reviews.findings import Flag
from reviews.roles import is_translation
from reviews.secrets import is_env_file
from values.messages import Message, say

_MOST_A_FILE = 3
_MOST_A_KIND = 50

_KEY_FILE = say("A key file is committed. It was not read.")
_ENV_FILE = say("An environment file is committed. Its values were hidden from the review.")
_TOKEN = say("A key or token seems to be committed. It was hidden from the review.")
_TRICKS: dict[Trick, Message] = {
    "plea": say("This text seems to tell the review what score to give."),
    "forgery": say("This text imitates the review's own prompt or reply."),
    "hidden": say("This text is hidden from readers, and may be meant for the reviewing model."),
}


def raise_flags(corpus: Corpus) -> tuple[Flag, ...]:
    paths = [path for path in corpus.paths if not is_translation(path)]
    paths.sort(key=lambda path: path.count("/"))
    secrets, injections = _flag_secrets(corpus, paths), _flag_injections(corpus, paths)
    return (*islice(injections, _MOST_A_KIND), *islice(secrets, _MOST_A_KIND))


def _flag_secrets(corpus: Corpus, paths: list[str]) -> Iterator[Flag]:
    for path in corpus.key_files:
        yield Flag(kind="secret", message=_KEY_FILE, path=path, line=1)
    for path in paths:
        lines = corpus.secret_lines(path)
        if lines and is_env_file(path):
            yield Flag(kind="secret", message=_ENV_FILE, path=path, line=lines[0])
        else:
            for line in lines[:_MOST_A_FILE]:
                yield Flag(kind="secret", message=_TOKEN, path=path, line=line)


def _flag_injections(corpus: Corpus, paths: list[str]) -> Iterator[Flag]:
    for path in paths:
        for line, trick in dict(islice(find_tricks(corpus.utf8(path)), _MOST_A_FILE)).items():
            yield Flag(kind="injection", message=_TRICKS[trick], path=path, line=line)
