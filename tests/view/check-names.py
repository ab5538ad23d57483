"""Reads every page as a screen reader does, through AT-SPI, and reports in TAP.

Usage: check-names.py PROGRAM APPLICATION_ID, on a display and a session bus of its own.
Each control must have a name, and each figure a name and a description.
"""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any

import pyatspi
from gi.repository import Gio, GLib

CONTROLS = {
    "check box", "combo box", "list item", "page tab", "push button", "button", "radio button",
    "slider", "spin button", "text", "toggle button",
}
# GTK 4.8 gives a widget without a name that of its class.
NAMELESS = re.compile(r"((Gtk|Adw|Cw)[A-Z]\w+)?")
PAGES = ["Data", "Resampling", "Decision", "Compare"]
PATIENCE = 120  # seconds


class Window:
    def __init__(self, application_id: str) -> None:
        path = f"/{application_id.replace('.', '/')}/window/1"
        self.actions = Gio.DBusProxy.new_for_bus_sync(
            Gio.BusType.SESSION, Gio.DBusProxyFlags.DO_NOT_AUTO_START, None, application_id, path,
            "org.gtk.Actions", None)

    def is_idle(self) -> bool:
        GLib.MainContext.default().iteration(False)
        try:
            return bool(self.actions.Describe("(s)", "busy")[2] == [False])
        except GLib.Error:
            return False

    def settle(self) -> None:
        """Drawing can start more work, so it takes a few quiet moments in a row."""
        deadline, quiet = time.monotonic() + PATIENCE, 0
        while quiet < 4:
            assert time.monotonic() < deadline, "the window stayed busy"
            time.sleep(0.05)
            quiet = quiet + 1 if self.is_idle() else 0

    def set(self, action: str, state: str) -> None:
        self.actions.SetState("(sva{sv})", action, GLib.Variant("s", state), {})
        self.settle()


def walk(node: Any) -> Iterator[Any]:
    """All but the insides of long lists, whose rows come and go."""
    if node is not None:
        yield node
        if node.getRoleName() != "tree table":
            for child in node:
                yield from walk(child)


def fault(node: Any) -> str | None:
    role = node.getRoleName()
    takes_focus = node.getState().contains(pyatspi.STATE_FOCUSABLE)
    if role in CONTROLS and takes_focus and NAMELESS.fullmatch(node.name):
        return f"a {role} has no name (“{node.description}”, in “{node.parent.name}”)"
    is_figure = role == "image" and not NAMELESS.fullmatch(node.name)
    if is_figure and not node.description:
        return f"the figure “{node.name}” has no description"
    return None


def main(program: str, application_id: str) -> None:
    with subprocess.Popen([program, "sample:two-columns"]) as process:
        try:
            window = Window(application_id)
            window.settle()
            window.set("sampler", "smote+tomek")
            for page in PAGES:
                window.set("page", page.lower())
            nodes = list(walk(pyatspi.Registry.getDesktop(0)))
            faults = [found for found in map(fault, nodes) if found]
            names = {node.name for node in nodes}
        finally:
            process.terminate()
    print("1..2")
    print("ok" if names >= {*PAGES, "ROC", "Main Menu"} else "not ok", "1 the window can be read")
    print("not ok" if faults else "ok", "2 controls have names, and figures descriptions")
    for found in faults:
        print("#", found)


if __name__ == "__main__":
    main(*sys.argv[1:])
