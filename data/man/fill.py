"""Fills a manual page's template from the program's own help, so that the two cannot differ.

Usage: fill.py PROGRAM TEMPLATE OUTPUT
"""

import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

OPTION = re.compile(r"^  (--[a-z-]+)(?:=(\S+))? +(.+)$", re.MULTILINE)
COMMAND = re.compile(r"^  ([a-z]+)  +(.+)$", re.MULTILINE)


def ask(*words: str) -> str:
    in_english = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    return subprocess.check_output(words, env=in_english, encoding="utf-8")


def roff(text: str) -> str:
    plain = text.replace("\\", "\\e").replace("-", "\\-")
    return "".join(c if c.isascii() else f"\\[u{ord(c):04X}]" for c in plain)


def entry(name: str, value: str, meaning: str) -> str:
    argument = f" \\fI{roff(value)}\\fR" if value else ""
    return f".TP\n\\fB{roff(name)}\\fR{argument}\n\\&{roff(meaning)}"


def options(*command: str) -> list[str]:
    found = OPTION.findall(ask(*command, "--help"))
    return [entry(*option) for option in found if not option[0].startswith("--help")]


def commands(program: str) -> dict[str, str]:
    return dict(COMMAND.findall(ask(program, "--help")))


def command_options(program: str) -> list[str]:
    """Each option once, under the commands that take it, from the most widely taken down."""
    takers = defaultdict(list)
    for command in commands(program):
        for option in options(program, command):
            takers[option].append(command)
    groups = defaultdict(list)
    for option, names in takers.items():
        groups[tuple(names)].append(option)
    ordered = sorted(groups, key=len, reverse=True)
    return [line for names in ordered for line in [f".SS {', '.join(names)}", *groups[names]]]


def methods(program: str, kind: str) -> list[str]:
    return [
        entry(method["name"], ", ".join(p["name"] for p in method["parameters"]), method["help"])
        for method in json.loads(ask(program, "methods", "--json"))[kind]
    ]


def main(program: str, template: str, output: str) -> None:
    program = os.path.abspath(program)
    parts: dict[str, Callable[[], list[str]]] = {
        "VERSION": lambda: ask(program, "--version").split()[-1:],
        "OPTIONS": lambda: options(program),
        "COMMANDS": lambda: [entry(name, "", text) for name, text in commands(program).items()],
        "COMMAND_OPTIONS": lambda: command_options(program),
        "SAMPLERS": lambda: methods(program, "samplers"),
        "MODELS": lambda: methods(program, "models"),
    }

    def fill(place: re.Match[str]) -> str:
        lines = parts[place[1]]()
        if not lines:
            sys.exit(f"The help of {program} has nothing for {place[0]}.")
        return "\n".join(lines)

    Path(output).write_text(re.sub(r"@([A-Z_]+)@", fill, Path(template).read_text()))


if __name__ == "__main__":
    main(*sys.argv[1:])
