"""Text as people save and type it."""

import unicodedata


def decode(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    return data.decode(encoding or "utf-8", "replace")


def fold(name: str) -> str:
    """The form in which names are compared: width, case and spaces make no difference."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
