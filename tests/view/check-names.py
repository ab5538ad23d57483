"""Reads every page and the slides as a screen reader does, through AT-SPI, and reports in TAP.

Usage: check-names.py PROGRAM APPLICATION_ID FILE, on a display and a session bus of its own.
Each control must have a name, and each figure a name and a description.
"""

import re
import sys

import pyatspi
from outside import Node, open_window, read_screen

CONTROLS = {
    "check box", "combo box", "list item", "page tab", "push button", "button", "radio button",
    "slider", "spin button", "text", "toggle button",
}
# GTK 4.8 gives a widget without a name that of its class.
NAMELESS = re.compile(r"((Gtk|Adw|Cw)[A-Z]\w+)?")
PAGES = ["Data", "Resampling", "Decision", "Reasons", "Compare"]


def fault(node: Node) -> str | None:
    role, name, widget = node
    if NAMELESS.fullmatch(name):
        if role in CONTROLS and widget.getState().contains(pyatspi.STATE_FOCUSABLE):
            return f"a {role} has no name (“{widget.description}”, in “{widget.parent.name}”)"
    elif role == "image" and not widget.description:
        return f"the figure “{name}” has no description"
    return None


def main(program: str, application_id: str, file: str) -> None:
    names: set[str] = set()
    faults: set[str] = set()

    def survey() -> None:
        nodes = read_screen()
        names.update(node.name for node in nodes)
        faults.update(found for found in map(fault, nodes) if found)

    with open_window([program, file], application_id) as window:
        window.set("sampler", "smote+tomek")
        for page in PAGES:
            window.set("page", page.lower())
            survey()
        window.press("organise-slides")
        window.press("present")
        survey()
        window.press("present")
        window.press("undo")
    print("1..2")
    print("ok" if names >= {*PAGES, "ROC", "Main Menu"} else "not ok", "1 the window can be read")
    print("not ok" if faults else "ok", "2 controls have names, and figures descriptions")
    for found in faults:
        print("#", found)


if __name__ == "__main__":
    main(*sys.argv[1:])
