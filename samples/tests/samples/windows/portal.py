"""A stand-in for the desktop portal's file chooser.

Each argument answers one request: a path, `cancel`, or `die`. Each request is printed.
"""

import os
import signal
import sys

from gi.repository import Gio, GLib

METHOD = """<method name="{}">
    <arg type="s"/><arg type="s"/><arg type="a{{sv}}"/><arg type="o" direction="out"/>
</method>"""
INTERFACE = f"""<node><interface name="org.freedesktop.portal.FileChooser">
    {METHOD.format("OpenFile")}{METHOD.format("SaveFile")}
    <property name="version" type="u" access="read"/>
</interface></node>"""
ROOT = "/org/freedesktop/portal/desktop"

answers = iter(sys.argv[1:])


def on_call(bus, sender, _path, _interface, method, arguments, invocation):
    parent, title, options = arguments.unpack()
    print(method, parent.split(":")[0], repr(title), options.get("filters"), flush=True)
    request = f"{ROOT}/request/{sender[1:].replace('.', '_')}/{options['handle_token']}"
    invocation.return_value(GLib.Variant("(o)", (request,)))

    answer = next(answers)
    if answer == "die":
        bus.flush_sync()
        os._exit(0)
    if answer == "cancel":
        response = (1, {})
    else:
        response = (0, {"uris": GLib.Variant("as", [GLib.filename_to_uri(answer)])})
    body = GLib.Variant("(ua{sv})", response)
    bus.emit_signal(sender, request, "org.freedesktop.portal.Request", "Response", body)


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
interface = Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0]
bus.register_object(ROOT, interface, on_call, lambda *_: GLib.Variant("u", 3))
Gio.bus_own_name_on_connection(
    bus,
    "org.freedesktop.portal.Desktop",
    Gio.BusNameOwnerFlags.NONE,
    lambda *_: print("ready", flush=True),
)
# Tests that were started in the background pass on an interrupt that is ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
GLib.MainLoop().run()
