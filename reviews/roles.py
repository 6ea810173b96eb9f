"""What part a file plays in an entry, going by its path."""

import re
from typing import Literal

from reviews.languages import LANGUAGES, extension_of

# `instructions` is Markdown that is itself the implementation: SKILL.md, *.mdc, AGENTS.md, CLAUDE.md.
Role = Literal["source", "test", "instructions", "config", "document", "data", "vendored", "generated"]


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BINARY_EXTENSIONS = _set(
    "7z a aar apk avi avif bin bmp bz2 ckpt class db dll dmg doc docx dylib eot exe flac gguf gif gz h5 icns "
    "ico jar jpeg jpg mkv mo mov mp3 mp4 npy npz o ogg onnx otf parquet pdf pickle pkl png ppt pptx psd pt "
    "pth pyc rar safetensors so sqlite sqlite3 tar tgz tif tiff ttf vsix war wasm wav webm webp whl woff "
    "woff2 xls xlsx xz zip zst"
)
_TRANSLATION_EXTENSIONS = _set("po pot xlf xliff arb")
_DATA_EXTENSIONS = _TRANSLATION_EXTENSIONS | _set(
    "arff cer crt csv dat diff drawio excalidraw geojson graffle har jsonl kml log ndjson obj out patch pem "
    "pub snap srt svg tsv vtt"
)
_DOCUMENT_EXTENSIONS = _set("adoc bib markdown md mdx mermaid mmd org puml rst tex text txt")
_CONFIG_EXTENSIONS = _set(
    "cfg cmake code-snippets code-workspace conf csproj dockerfile env example gradle iml in ini json json5 "
    "jsonc mk mod plist properties sample service sln toml xml yaml yml"
)

_INSTRUCTIONS = re.compile(
    r"(^|/)(skill|agents|claude|gemini|copilot-instructions)\.md$|\.(mdc|instructions\.md|prompt\.md)$"
    r"|(^|/)\.(cursor|windsurf|cline)rules$"
    r"|(^|/)\.(claude|cursor|windsurf|trae|codebuddy)/(commands|agents|rules|workflows)/.*\.md$"
)
_CONFIG_NAME = re.compile(
    r"(requirements|constraints).*\.txt|cmakelists\.txt|robots\.txt|dockerfile(\..*)?"
    r"|(make|just|proc|gem|pip|jenkins|container|caddy)file|codeowners"
)
_DOCUMENT_NAME = re.compile(
    r"readme|licen[cs]e|copying|notice|authors|change(s|log)|contributing|install|todo"
)
_TEST_FOLDER = re.compile(r"(^|/)(tests?|__tests__|e2e|spec|cypress|\w+_tests)/", re.IGNORECASE)
_TEST_NAME = re.compile(r"^test_|^(conftest|tests?)\.|[._-](test|spec)\.\w+$|[a-z]Tests?\.\w+$")
_DATA_FOLDER = re.compile(r"(^|/)(data|datasets?|fixtures|testdata|locales?|i18n|logs)/")


def role_of(path: str) -> Role:
    lowered = path.lower()
    name = lowered.rpartition("/")[2]
    extension = extension_of(name)
    if extension in LANGUAGES:
        return "test" if is_test(path) else "source"
    if _INSTRUCTIONS.search(lowered):
        return "instructions"
    if _CONFIG_NAME.fullmatch(name) or (name.startswith(".") and extension not in _DOCUMENT_EXTENSIONS):
        return "config"
    if extension in ("json", "xml", "txt") and _DATA_FOLDER.search(lowered):
        return "data"
    if extension in _DOCUMENT_EXTENSIONS or _DOCUMENT_NAME.fullmatch(name.partition("-")[0]):
        return "document"
    if extension in _CONFIG_EXTENSIONS:
        return "config"
    if extension in _DATA_EXTENSIONS or extension in BINARY_EXTENSIONS or extension.isdigit():
        return "data"
    return "test" if is_test(path) else "source"


def is_translation(path: str) -> bool:
    """A catalogue of translations is bulky and proves little, so only its path is searched."""
    return extension_of(path) in _TRANSLATION_EXTENSIONS


def is_test(path: str) -> bool:
    return bool(_TEST_FOLDER.search(path) or _TEST_NAME.search(path.rpartition("/")[2]))
