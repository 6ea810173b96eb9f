"""What a person should know about an entry's files. A flag never moves a score."""

from collections.abc import Iterator

from reviews.corpus import Corpus
from reviews.findings import Flag
from reviews.languages import extension_of
from reviews.roles import TRANSLATION_EXTENSIONS
from reviews.secrets import is_env_file
from values.messages import say


def raise_flags(corpus: Corpus) -> tuple[Flag, ...]:
    paths = [path for path in corpus.paths if extension_of(path) not in TRANSLATION_EXTENSIONS]
    return tuple(_flag_secrets(corpus, paths))


def _flag_secrets(corpus: Corpus, paths: list[str]) -> Iterator[Flag]:
    for path in corpus.key_files:
        yield Flag(kind="secret", message=say("A key file is committed. It was not read."), path=path, line=1)
    for path in paths:
        lines = corpus.secret_lines(path)
        if lines and is_env_file(path):
            message = say("An environment file is committed. Its values were hidden from the review.")
            yield Flag(kind="secret", message=message, path=path, line=lines[0])
        elif lines:
            message = say("A key or token seems to be committed. It was hidden from the review.")
            yield from (Flag(kind="secret", message=message, path=path, line=line) for line in lines[:3])
