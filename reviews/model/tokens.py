"""An estimate of tokens that needs no model's tokenizer, and errs a little on the high side."""

BYTES_PER_TOKEN = 3.4


def count_tokens(text: str) -> int:
    # Tokenizers take a run of spaces in one bite, and a Chinese character (three bytes) in about one.
    return int(len(" ".join(text.split()).encode(errors="replace")) / BYTES_PER_TOKEN) + text.count("\n") + 1
