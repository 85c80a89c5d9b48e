"""Keeps translations/*.ts in step with the words in the source.

translations.py check    fails if a text is missing, stale, or loses a placeholder
translations.py update   adds new texts as unfinished and drops stale ones

Qt's lupdate would find only tr(). The compiler and the devices word their errors, steps and titles
without Qt, and the window translates those as it shows them. So this collects the
patterns of tr(), fail(), warning() and note(), and the names of steps. In a file that has the line
"// translations: all", it collects every title and help text too.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

ROOT = Path(__file__).resolve().parent.parent
PLURAL_FORMS = {"de": 2, "zh_CN": 1}
SOURCES = ("views", "app/gui", "app/workbench", "compiler_core", "device_connectors")
# Programs of their own, whose words reach the window as a log.
ELSEWHERE = ("device_connectors/runner", "device_connectors/harness")

LITERAL = r'"(?:[^"\\\n]|\\.)*"'
TOKEN = re.compile(
    rf"""//.*|R"(\w*)\((?s:.*?)\)\1"|'(?:[^'\\]|\\.)'|(?P<text>{LITERAL}(?:\s*{LITERAL})*)"""
    r"|(?P<call>[\w:.]*)(?:<\w+>)?[({]|(?P<end>[)}])"
)
ALWAYS = re.compile(r"(.*::)?(tr|fail|wrongCall|warning|note)")
# Calls whose other texts are shown too, if they are words: steps, and the subjects of limits.
WITH_WORDS = re.compile(
    r".*\.report|fail|wrongCall|warning|note|forEach\w+|.*(limit|require|refuse)\w*"
)
MARK = "// translations: all"
WORDS = re.compile(r"[A-Z][a-z]+|[A-Za-z][\w'.,-]* [^{}\n]*[^{}\s]")
PLURAL = re.compile(r"%L?n")
PLACEHOLDER = re.compile(r"%L?[1-9n]|\{\d*\}")


def decoded(literals: str) -> str:
    joined = "".join(part[1:-1] for part in re.findall(LITERAL, literals))
    return re.sub(r"\\(.)", lambda found: {"n": "\n", "t": "\t"}.get(found[1], found[1]), joined)


def texts_in(file: Path) -> Iterator[str]:
    source = file.read_text()
    is_marked = MARK in source.splitlines()
    calls: list[str] = []
    for token in TOKEN.finditer(source):
        if token["call"] is not None:
            calls.append(token["call"])
        elif token["end"]:
            calls = calls[:-1]
        elif token["text"] and calls:
            text = decoded(token["text"])
            is_first = source[: token.start()].rstrip().endswith("(")
            is_shown = is_marked or WITH_WORDS.fullmatch(calls[-1])
            if (is_first and ALWAYS.fullmatch(calls[-1])) or (is_shown and WORDS.fullmatch(text)):
                yield text


def wanted() -> list[str]:
    files = [
        file
        for folder in SOURCES
        for file in sorted((ROOT / folder).rglob("*"))
        if file.suffix in (".cpp", ".h") and not str(file.relative_to(ROOT)).startswith(ELSEWHERE)
    ]
    return list(dict.fromkeys(text for file in files for text in texts_in(file) if text))


def path_of(language: str) -> Path:
    return ROOT / "translations" / f"{language}.ts"


def read(language: str) -> dict[str, list[str]]:
    known = {}
    for message in ElementTree.parse(path_of(language)).iter("message"):
        forms = message.findall("translation/numerusform") or message.findall("translation")
        known[message.findtext("source", "")] = [form.text or "" for form in forms]
    return known


def write(language: str, known: dict[str, list[str]]) -> None:
    lines = [
        '<?xml version="1.0" encoding="utf-8"?>',
        "<!DOCTYPE TS>",
        "<!-- Machine-translated. No native speaker has reviewed it. -->",
        f'<TS version="2.1" language="{language}" sourcelanguage="en">',
        "<context><name>Lowerdeck</name>",
    ]
    for text in wanted():
        forms = [escape(form) for form in known.get(text, [""])]
        state = "" if all(forms) else ' type="unfinished"'
        numerus, body = "", forms[0]
        if PLURAL.search(text):
            numerus = ' numerus="yes"'
            body = "".join(f"<numerusform>{form}</numerusform>" for form in forms)
        lines.append(f"<message{numerus}><source>{escape(text)}</source>")
        lines.append(f"  <translation{state}>{body}</translation></message>")
    path_of(language).write_text("\n".join([*lines, "</context>", "</TS>", ""]))


def placeholders(text: str) -> Counter[str] | None:
    """None if fmt could not format it. A translation may number its braces to reorder them."""
    found = PLACEHOLDER.findall(text.replace("{{", "").replace("}}", ""))
    braces = [each for each in found if each.startswith("{")]
    if "{}" in braces and len(set(braces)) > 1:
        return None
    numbered = [f"{{{index}}}" if each == "{}" else each for index, each in enumerate(braces)]
    strays = re.findall(r"[{}]", PLACEHOLDER.sub("", text))
    return Counter({*numbered, *(each for each in found if each.startswith("%"))}) + Counter(strays)


def faults(language: str) -> Iterator[str]:
    known, texts = read(language), wanted()
    for text in known.keys() - texts:
        yield f"is no longer in the source: {text!r}"
    for text in texts:
        forms = known.get(text, [""])
        if not all(forms) or len(forms) != (PLURAL_FORMS[language] if PLURAL.search(text) else 1):
            yield f"is not translated: {text!r}"
        elif any(placeholders(form) != placeholders(text) for form in forms):
            yield f"has other placeholders than {text!r}"


def main(command: str) -> int:
    if command == "update":
        for language in PLURAL_FORMS:
            write(language, read(language))
    found = [f"{language}.ts: {fault}" for language in PLURAL_FORMS for fault in faults(language)]
    print(*found, sep="\n", end="\n" if found else "")
    return 1 if found else 0


if __name__ == "__main__":
    if sys.argv[1:] not in (["check"], ["update"]):
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1]))
