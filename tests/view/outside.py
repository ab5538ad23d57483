"""The window from outside: its actions over D-Bus, and its widgets through AT-SPI."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import pyatspi
from gi.repository import Gio, GLib

PATIENCE = 120  # seconds


class Window:
    def __init__(self, application_id: str, process: subprocess.Popen[bytes]) -> None:
        def actions_at(path: str) -> Any:
            return Gio.DBusProxy.new_for_bus_sync(
                Gio.BusType.SESSION, Gio.DBusProxyFlags.DO_NOT_AUTO_START, None, application_id,
                f"/{application_id.replace('.', '/')}{path}", "org.gtk.Actions", None)

        self.process = process
        self.actions, self.application_actions = actions_at("/window/1"), actions_at("")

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
            assert self.process.poll() is None, "the program ended"
            assert time.monotonic() < deadline, "the window stayed busy"
            time.sleep(0.05)
            quiet = quiet + 1 if self.is_idle() else 0

    def set(self, action: str, state: str) -> None:
        self.actions.SetState("(sva{sv})", action, GLib.Variant("s", state), {})
        self.settle()

    def press(self, action: str) -> None:
        self.actions.Activate("(sava{sv})", action, [], {})
        self.settle()

    def quit(self) -> None:
        self.application_actions.Activate("(sava{sv})", "quit", [], {})


class Node(NamedTuple):
    """Every question to `accessible` crosses the bus, so the usual two are asked once."""

    role: str
    name: str
    accessible: Any


def _walk(accessible: Any) -> Iterator[Node]:
    if accessible is not None:
        node = Node(accessible.getRoleName(), accessible.name, accessible)
        yield node
        if node.role != "tree table":
            for index in range(accessible.childCount):
                yield from _walk(accessible.getChildAtIndex(index))


def read_screen() -> list[Node]:
    """What a screen reader finds, but for the insides of tables, whose rows come and go."""
    return list(_walk(pyatspi.Registry.getDesktop(0)))


@contextmanager
def open_window(command: list[str], application_id: str) -> Iterator[Window]:
    """The program must close when asked to, and without an error."""
    with subprocess.Popen(command) as process:
        try:
            window = Window(application_id, process)
            window.settle()
            yield window
            window.quit()
            assert process.wait(PATIENCE) == 0
        finally:
            process.terminate()
