"""Finding the panel's serial port, and opening it."""

import errno
import sys
from dataclasses import dataclass
from pathlib import Path

import serial
from serial.tools import list_ports

from tableside.panel.protocol.link import PanelError

if sys.platform == "win32":
    PORT_ERRORS = (OSError,)
else:
    import termios

    PORT_ERRORS = (OSError, termios.error)

AUTO, VIRTUAL = "auto", "virtual"
BAUD_RATES = (500_000, 250_000)  # the firmware's, and that of panels flashed before it changed
BY_ID = Path("/dev/serial/by-id")

_READ_SECONDS = 0.02
_WRITE_SECONDS = 2.0
# USB vendors: Arduino's two, then WCH, whose CH340 is on most copies of the Mega.
_LIKELY_VENDORS = (0x2341, 0x2A03, 0x1A86)
# On Windows, pyserial gives the cause only within its message. A port in use is "denied" there.
_WINDOWS_CAUSES = {"PermissionError(": errno.EBUSY, "FileNotFoundError(": errno.ENOENT}


@dataclass(frozen=True, slots=True)
class Port:
    device: str
    description: str


def lasting_name(device: str) -> str:
    """A name that follows the board when ttyACM0 comes back as ttyACM1, where there is one."""
    links = (link for link in sorted(BY_ID.glob("*")) if link.resolve() == Path(device).resolve())
    return str(next(links, device))


def likely_ports() -> list[Port]:
    """The ports that could be a Mega's. No other is tried, as opening one resets what is on it."""
    found = [port for port in list_ports.comports() if port.vid in _LIKELY_VENDORS]
    found.sort(key=lambda port: (_LIKELY_VENDORS.index(port.vid or 0), port.device))
    return [Port(lasting_name(port.device), port.description) for port in found]


class PortFinder:
    """Gives the ports to try now, for a setting: "auto", a device or a pyserial URL."""

    def __init__(self, setting: str) -> None:
        self._name = setting

    def __call__(self) -> list[str]:
        if self._name.lower() == AUTO:
            return [port.device for port in likely_ports()]
        self._name = lasting_name(self._name)
        return [self._name]


def set_baud_rate(port: serial.Serial, rate: int) -> None:
    try:
        port.baudrate = rate
    except PORT_ERRORS:
        if sys.platform != "linux":
            raise
        # With glibc 2.42, pyserial 3.5 fails just before the step that sets an odd rate.
        port._set_special_baudrate(rate)  # type: ignore[attr-defined]


def open_port(name: str) -> serial.Serial:
    try:
        return serial.serial_for_url(
            name, BAUD_RATES[0], timeout=_READ_SECONDS, write_timeout=_WRITE_SECONDS, exclusive=True
        )
    except (*PORT_ERRORS, ValueError) as error:
        on_windows = (code for sign, code in _WINDOWS_CAUSES.items() if sign in str(error))
        code = getattr(error, "errno", None) or next(on_windows, None)
        if code in (errno.EAGAIN, errno.EBUSY):
            why = (
                f"Another program is using the panel on {name}. Close it: often it is a running "
                "table, or the Arduino serial monitor."
            )
        elif code == errno.EACCES:
            why = f"You may not open {name}. Join the group dialout, then log in again."
        elif code == errno.ENOENT:
            why = f"The panel is not plugged in: there is no {name}. Check its USB cable."
        else:
            why = f"{name} cannot be opened as a serial port ({error}). Check the port's name."
        raise PanelError(why) from error
