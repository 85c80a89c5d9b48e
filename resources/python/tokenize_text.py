"""Turns text into tokens and back for Lowerdeck, which runs this in a child process.

Its argument is a tokenizer.json. It reads one request as JSON, and prints the answer.
"""

import json
import re
import sys
from typing import Any

from tokenizers import Tokenizer


def answer(tokenizer: Any, request: dict[str, Any]) -> Any:
    if "decode" in request:
        return tokenizer.decode_batch(request["decode"])
    if "words" in request:
        texts = (text.casefold().replace("\u2019", "'") for text in request["words"])
        return [re.findall(r"\w+(?:'\w+)*", text) for text in texts]
    tokenizer.no_padding()
    tokenizer.no_truncation()
    if request["longest"]:
        tokenizer.enable_truncation(request["longest"])
    return [each.ids for each in tokenizer.encode_batch(request["encode"])]


if __name__ == "__main__":
    json.dump(answer(Tokenizer.from_file(sys.argv[1]), json.load(sys.stdin.buffer)), sys.stdout)
