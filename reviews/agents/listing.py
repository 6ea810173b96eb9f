"""A folder's contents, as the model is shown them."""

from reviews.agents.prompting import untranslated
from reviews.corpus import Corpus
from reviews.evidence.tree import as_prefix

_MAX_LISTED = 200


def list_folder(corpus: Corpus, folder: str) -> str:
    """What is directly in a folder, one a line, with the size of each file or why it is not read."""
    prefix = as_prefix(folder)
    inside = [path for path in corpus.snapshot.files if path.startswith(prefix)]
    if not inside:
        return "No such folder."
    counts: dict[str, int] = {}
    files = []
    for path in inside:
        name, slash, _ = path.removeprefix(prefix).partition("/")
        if slash:
            counts[name] = counts.get(name, 0) + 1
        else:
            files.append(path)
    rows = [f"{prefix}{name}/ ({count} files)" for name, count in counts.items()]
    rows += [_describe_file(corpus, path) for path in files[:_MAX_LISTED]]
    more = len(counts) + len(files) - _MAX_LISTED
    return "\n".join(rows[:_MAX_LISTED] + ([f"… and {more} more"] if more > 0 else []))


def _describe_file(corpus: Corpus, path: str) -> str:
    if reason := corpus.why_not_read(path):
        return f"{path} (not read: {untranslated(reason)})"
    return f"{path} ({len(corpus.lines(path))} lines)"
