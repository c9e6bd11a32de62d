"""An AT-SPI client. Its argument is a script, which may call what is defined here."""

import sys
import time

from gi.repository import Gio, GLib

# Long enough for a busy machine. A test that passes never waits it out.
TIMEOUT = 120


def eventually(what, look):
    """Looks again and again until there is something to find."""
    deadline = time.monotonic() + TIMEOUT
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if found := look():
                return found
        except GLib.Error:
            # A node went away while it was read.
            pass
        time.sleep(0.025)
    sys.exit(f"gave up waiting for {what}, in:\n{outline(desktop())}")


def call(name, path, interface, method, arguments):
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    return bus.call_sync(name, path, interface, method, arguments, None, 0, -1).unpack()


def has_launcher():
    bus = "org.freedesktop.DBus"
    return call(bus, "/", bus, "NameHasOwner", GLib.Variant("(s)", ["org.a11y.Bus"]))[0]


def switch_on():
    """As a screen reader does when it starts."""
    setting = GLib.Variant("(ssv)", ["org.a11y.Status", "IsEnabled", GLib.Variant("b", True)])
    call("org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties", "Set", setting)


# To ask for the accessibility bus any sooner would start a second launcher.
eventually("the launcher", has_launcher)
import pyatspi


def desktop():
    return pyatspi.Registry.getDesktop(0)


def family(node):
    node.clearCache()
    yield node
    for child in filter(None, node):
        yield from family(child)


def outline(node, depth=0):
    line = f"{'  ' * depth}{node.getRoleName()} {node.name!r}\n"
    return line + "".join(outline(child, depth + 1) for child in filter(None, node))


def search(role, name):
    matches = (it for it in family(desktop()) if it.name == name and it.getRoleName() == role)
    # An object with no children is false, and a list that holds it is not.
    return [it for it in [next(matches, None)] if it is not None]


def find(role, name):
    return eventually(f"the {role} {name}", lambda: search(role, name))[0]


def gone(role, name):
    eventually(f"the end of the {role} {name}", lambda: not search(role, name))


def click(role, name):
    find(role, name).queryAction().doAction(0)


def has_state(node, state):
    node.clearCache()
    return node.getState().contains(getattr(pyatspi, f"STATE_{state}"))


def await_state(role, name, state):
    eventually(f"{name} to be {state}", lambda: has_state(find(role, name), state))


def text_of(node):
    return node.queryText().getText(0, -1)


def set_text(role, name, text, shown=None):
    field = find(role, name)
    field.queryEditableText().setTextContents(text)
    eventually(f"the text of {name}", lambda: text_of(field) == (shown or text))


def set_value(role, name, number):
    value = find(role, name).queryValue()
    value.currentValue = number
    eventually(f"the value of {name}", lambda: value.currentValue == number)


exec(sys.argv[1])
