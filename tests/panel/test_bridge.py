"""Finding and keeping a serial port, on real pseudo-terminals."""

import os
import select
import termios
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
import serial
from serial import serialposix

from firmware.emulator.driver import EmulatedPanel
from tableside.panel import ports
from tableside.panel.check import check_panel
from tableside.panel.messages import Key, Lamps, Status
from tableside.panel.ports import PortFinder, likely_ports, open_port
from tableside.panel.protocol import bridge
from tableside.panel.protocol.bridge import Bridge
from tableside.panel.protocol.link import PanelError
from tableside.panel.virtual.panel import VirtualPanel
from tests.panel.rig import Host, connected, lit, uids
from tests.support import until


@contextmanager
def silent_port():
    master, slave = os.openpty()
    try:
        yield os.ttyname(slave)
    finally:
        os.close(master)
        os.close(slave)


def on_usb(monkeypatch, find):
    """A pty is on no USB bus, so `find` stands in for the bus: it gives each device's vendor."""

    def comports():
        return [SimpleNamespace(device=d, vid=vid, description="USB") for d, vid in find().items()]

    monkeypatch.setattr(ports.list_ports, "comports", comports)


def test_only_likely_boards_are_listed_and_arduinos_come_first(monkeypatch):
    on_usb(monkeypatch, lambda: {"modem": 0x1199, "built-in": None, "copy": 0x1A86, "mega": 0x2341})
    assert [port.device for port in likely_ports()] == ["mega", "copy"]


def test_auto_passes_over_a_port_that_is_not_the_panel(monkeypatch, virtual):
    monkeypatch.setattr(bridge, "SILENT_SECONDS", 1)
    with silent_port() as other:
        on_usb(monkeypatch, lambda: {other: 0x2341, virtual.port: 0x1A86})
        with connected(PortFinder("Auto")) as host:
            assert host.bridge.port == virtual.port


def test_a_named_port_is_followed_when_it_comes_back_under_another_name(
    monkeypatch, virtual, tmp_path
):
    """pyserial#36. Links stand in for ttyACM0 and for what udev keeps in /dev/serial/by-id."""
    acm0, by_id = tmp_path / "ttyACM0", tmp_path / "by-id" / "usb-Arduino_Mega"
    monkeypatch.setattr(ports, "BY_ID", by_id.parent)
    by_id.parent.mkdir()
    for link in (acm0, by_id):
        link.symlink_to(virtual.port)
    with connected(PortFinder(str(acm0))) as host:
        host.wanted_lamps = Lamps((4,))
        for link in (acm0, by_id):
            link.unlink()
        virtual.unplug()
        until(lambda: host.losses and "not plugged in" in host.losses[-1])
        virtual.plug()
        by_id.symlink_to(virtual.port)
        until(lambda: lit(virtual) == {4})


def test_a_second_program_is_refused_and_the_first_goes_on(virtual):
    """pyserial#378."""
    with connected(virtual.ports) as host:
        with pytest.raises(PanelError, match="Another program is using the panel"):
            open_port(virtual.port)
        virtual.press("call")
        assert (until(lambda: host.keys), host.losses) == (["call"], [])


def test_a_reader_that_takes_no_lock_is_named_and_outlived(monkeypatch, virtual):
    """pyserial#341: another program takes the bytes between "ready" and the read."""

    def ready_and_then_taken(*arguments):
        ready = select.select(*arguments)
        with suppress(BlockingIOError):
            os.read(other, 4096)
        return ready

    with connected(virtual.ports) as host:
        other = os.open(virtual.port, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
        with monkeypatch.context() as patch:
            racing = SimpleNamespace(select=ready_and_then_taken, error=OSError)
            patch.setattr(serialposix, "select", racing)
            assert "another program is reading it" in until(lambda: host.losses)[0]
        host.wanted_lamps = Lamps((2,))
        until(lambda: lit(virtual) == {2})
    os.close(other)


def test_a_fault_in_the_listener_does_not_end_the_bridge(virtual, caplog):
    class Fragile(Host):
        def hear(self, news):
            assert news != Key("9")
            super().hear(news)

    host = Fragile()
    with Bridge(virtual.ports, host):
        host.wait_for_connections(1)
        virtual.press("9")
        host.wait_for_connections(2)
        virtual.press("1")
        assert until(lambda: host.keys) == ["1"]
    assert "bridge failed" in caplog.text


def test_the_check_names_a_bad_reader(virtual):
    assert check_panel(virtual.port, range(1, 9)) == (True, "Panel connected.")
    virtual.break_reader(3, Status.FAULT)
    text = "Panel: the reader has failed at seat 3. Check the wiring."
    assert check_panel(virtual.port, range(1, 9)) == (False, text)


def test_the_check_does_not_call_an_incomplete_scan_ok(virtual):
    virtual.place(2, uids(31, seed=1))
    ok, text = check_panel(virtual.port, range(1, 9))
    assert (ok, "incomplete at seat 2" in text) == (False, True)


@pytest.mark.parametrize("new_glibc", [False, True])
def test_a_panel_flashed_for_250000_baud_still_works(built, monkeypatch, new_glibc):
    """pyserial#805: from glibc 2.42, tcsetattr refuses pyserial's code for an odd rate."""
    set_attributes = termios.tcsetattr

    def refusing_odd_rates(descriptor, when, attributes):
        if new_glibc and attributes[4] == serialposix.BOTHER:
            raise termios.error(22, "Invalid argument")
        set_attributes(descriptor, when, attributes)

    monkeypatch.setattr(termios, "tcsetattr", refusing_odd_rates)
    stack = uids(3, seed=1)
    with EmulatedPanel(Path(__file__).with_name("firmware-250000-baud.hex")) as panel:
        panel.place(2, stack)
        with connected(panel.ports) as host:
            panel.press("fold")
            host.wait_for_scan(2, stack)
            assert (until(lambda: host.keys), host.losses) == (["fold"], [])


@pytest.mark.parametrize(
    ("cause", "advice"),
    [
        ("PermissionError(13, 'Zugriff verweigert', None, 5)", "Another program is using"),
        ("FileNotFoundError(2, 'The system cannot find the file', None, 2)", "not plugged in"),
    ],
)
def test_a_com_port_that_will_not_open_is_explained(monkeypatch, cause, advice):
    """The errors are made as pyserial makes them on Windows, with no errno."""

    def refuse(name, *_, **__):
        raise serial.SerialException(f"could not open port {name!r}: {cause}")

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    with pytest.raises(PanelError, match=advice):
        open_port("COM3")


def test_the_virtual_panel_needs_no_pseudo_terminal(monkeypatch):
    monkeypatch.delattr(os, "openpty")
    monkeypatch.delattr(select, "poll")
    with VirtualPanel() as panel, connected(panel.ports) as host:
        panel.place(3, stack := uids(30, seed=1))
        host.wait_for_scan(3, stack)
        assert not check_panel(panel.port, [1]).ok  # a second host is turned away
        panel.unplug()
        until(lambda: host.losses)
        panel.plug()
        host.wait_for_connections(2)
        panel.press("call")
        assert until(lambda: host.keys) == ["call"]


def test_the_check_says_why_there_is_no_panel(monkeypatch, tmp_path):
    monkeypatch.setattr(bridge, "SILENT_SECONDS", 0)
    on_usb(monkeypatch, dict)
    (tmp_path / "notes").touch()
    with silent_port() as silent:
        for port, cause in [
            ("auto", "No panel found"),
            (tmp_path / "ttyACM0", "not plugged in"),
            (tmp_path / "notes", "cannot be opened as a serial port"),
            (silent, "No panel answers"),
        ]:
            ok, text = check_panel(str(port), [1])
            assert (ok, cause in text) == (False, True), text
