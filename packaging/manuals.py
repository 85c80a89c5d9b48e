"""Man pages and shell completion, made from what the programs' --help says."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Help:
    words: str  # "lowerdeck-cli devices add"
    text: str

    def summary(self) -> str:
        return self.text.splitlines()[0].rstrip(".")

    def flags(self) -> list[str]:
        listed = re.findall(r"^  (-[^\s]+)", self.text, re.M)
        return [flag for names in listed for flag in names.split(",") if flag.startswith("--")]

    def verbs(self) -> list[str]:
        return re.findall(r"^  ([a-z][\w-]*)", self.text.partition("Subcommands:")[2], re.M)


def helps_of(program: Path, *verbs: str) -> list[Help]:
    """Its own, and then those of all its verbs."""
    text = subprocess.run([program, *verbs, "--help"], check=True, capture_output=True, text=True)
    own = Help(" ".join([program.name, *verbs]), text.stdout)
    return [own, *(each for verb in own.verbs() for each in helps_of(program, *verbs, verb))]


def man_page(helps: list[Help], version: str) -> str:
    def roff(text: str) -> str:
        return re.sub(
            r"^(?=[.'])", r"\\&", text.replace("\\", r"\e").replace("-", r"\-"), flags=re.M
        )

    name = helps[0].words
    lines = [f'.TH {name.upper()} 1 "" "Lowerdeck {version}"', ".SH NAME"]
    lines += [f"{roff(name)} \\- {roff(helps[0].summary())}", ".SH DESCRIPTION"]
    for each in helps:
        lines += [f".SS {roff(each.words)}", ".nf", roff(each.text.strip()), ".fi"]
    lines += [
        ".SH EXIT STATUS",
        "0 for success, 1 for a failure or a missed limit, 2 for a wrong call.",
    ]
    return "\n".join([*lines, ".SH SEE ALSO", "The manual in share/doc/lowerdeck.", ""])


def bash_completion(helps: list[Help], targets: list[str]) -> str:
    name = helps[0].words
    cases = "".join(
        f"    '{each.words} '*) words='{' '.join(each.flags() + each.verbs())}' ;;\n"
        for each in sorted(helps, key=lambda each: -len(each.words))
    )
    function = "_" + name.replace("-", "_")
    return f"""{function}() {{
  local words
  case "{name} ${{COMP_WORDS[*]:1:COMP_CWORD-1}} " in
{cases}  esac
  case ${{COMP_WORDS[COMP_CWORD - 1]}} in
    --target | --on) words='{" ".join(targets)}' ;;
    --quantize) words='none int8 int16 16a4w 16a16w fp16' ;;
    --dim-order) words='contiguous channels-last' ;;
    *) [[ $2 == -* || ($COMP_CWORD == 1 && {name} == *-cli) || $3 == devices ]] || return 0 ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F {function} {name}
"""
