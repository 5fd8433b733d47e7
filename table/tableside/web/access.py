"""Who may use which route: roles, sign-in, and the checks against other sites."""

import socket
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import ip_address
from typing import TypeVar
from urllib.parse import urlsplit

from flask import (
    Blueprint,
    Flask,
    Response,
    abort,
    after_this_request,
    current_app,
    g,
    jsonify,
    make_response,
    render_template,
    request,
)
from werkzeug.exceptions import TooManyRequests

from tableside.web.pins import (
    ROLES,
    SIGNED_IN_SECONDS,
    VISIT_SECONDS,
    Pins,
    Role,
    TooManyTriesError,
)

PIN_HEADER = "Tableside-Pin"
_OPEN_ASSETS = ("shared/", "vendor/", "phone/")

View = TypeVar("View", bound=Callable[..., object])
_ROLE_NEEDED: dict[Callable[..., object], Role | None] = {}
_FOR_DEVICES: set[Callable[..., object]] = set()


@dataclass(frozen=True)
class Access:
    """Whom a server lets in. With no PIN set, only this computer is served, as the floor.

    `names` are host names to answer to, besides the computer's own.
    """

    pins: Pins | None = None
    local_only: bool = True
    names: tuple[str, ...] = ()

    @property
    def locked(self) -> bool:
        return not self.local_only or bool(self.pins and self.pins.roles)

    def answers_to(self, host: str, *, over_https: bool = False) -> bool:
        if is_loopback(host) or host in self.names:
            return True
        own = socket.gethostname().lower()
        # Another site can point its name at this computer, but it cannot take over an address.
        on_network = over_https or not self.local_only
        return on_network and (_is_address(host) or host in (own, f"{own}.local"))


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ip_address(host).is_loopback)


def needs(role: Role | None) -> Callable[[View], View]:
    """The least role for a route, or None for anyone. A route that names none is the floor's."""

    def mark(view: View) -> View:
        _ROLE_NEEDED[view] = role
        return view

    return mark


def for_devices(view: View) -> View:
    """Open a route to the network with no PIN. It must check the device's code or key itself."""
    _FOR_DEVICES.add(view)
    return view


def is_this_computer() -> bool:
    """HTTPS is the way in from the network, so what comes by it never counts as this computer."""
    return is_loopback(request.remote_addr or "") and not request.is_secure


def current_access() -> Access:
    access: Access = current_app.extensions["access"]
    return access


def _includes(held: Role | None, role: Role) -> bool:
    return held is not None and ROLES.index(held) >= ROLES.index(role)


def may(role: Role) -> bool:
    """Whether this request has that role, or a higher one."""
    return _includes(g.get("role"), role)


def _opens_a_page() -> bool:
    return request.method == "GET" and "text/html" in request.headers.get("Accept", "")


def require(role: Role) -> None:
    """Refuse this request unless it has the role. A browser gets the sign-in page in its place."""
    if may(role):
        return
    status = 403 if g.role else 401
    if _opens_a_page():
        abort(make_response(render_template("sign-in.html", wanted=role), status))
    error = f"That needs the {role}'s PIN." if g.role else "Sign in with a PIN first."
    abort(make_response(jsonify(error=error, needs=role), status))


def still_signed_in() -> Callable[[], bool]:
    """A check that a stream repeats as it runs, so that it ends when its sign-in does."""
    access, ticket = current_access(), request.cookies.get(cookie_name(), "")
    pins, by_pin, here = access.pins, PIN_HEADER in request.headers, is_this_computer()
    if pins and by_pin:
        ticket = pins.ticket(g.role) if access.locked else ""
    return lambda: (here and not access.locked) or bool(pins and pins.holder(ticket))


def cookie_name() -> str:
    # Browsers share cookies among ports, and a hub may run on a table's computer.
    pins = current_access().pins
    name = f"tableside-{zlib.crc32(bytes(pins.path.absolute()) if pins else b''):x}"
    return f"{name}-https" if request.is_secure else name  # HTTP may not replace a secure cookie


def _visit_cookie_name() -> str:
    return f"{cookie_name()}-visit"


def _floor_is_visiting() -> bool:
    pins, ticket = current_access().pins, request.cookies.get(_visit_cookie_name())
    return bool(g.role and pins and ticket and pins.is_visit(ticket))


def _end_visit(response: Response) -> Response:
    response.delete_cookie(_visit_cookie_name())
    return response


def _role_for(pin: str) -> Role:
    pins = current_access().pins
    try:
        role = pins and pins.check(pin, request.remote_addr or "")
    except TooManyTriesError as error:
        raise TooManyRequests(str(error), retry_after=error.seconds) from error
    return role or abort(403, "That is not a PIN here.")


def _role_of_request() -> Role | None:
    access = current_access()
    if not access.locked:
        if not is_this_computer():
            abort(403, "Only the table's own computer is served until PINs are set there.")
        return "floor"
    if PIN_HEADER in request.headers:
        return _role_for(request.headers[PIN_HEADER])
    return access.pins.holder(request.cookies.get(cookie_name(), "")) if access.pins else None


def _refuse_other_sites() -> None:
    try:
        host = urlsplit(f"//{request.host}").hostname or ""
    except ValueError:
        host = ""
    if not current_access().answers_to(host, over_https=request.is_secure):
        abort(403, "Tableside does not answer to that name. See --host and --allow-host.")
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") or (
        request.origin is not None and request.origin.partition("://")[2] != request.host
    )
    # A link from elsewhere may open a page, but no other site may write, or spend tries.
    if foreign and (request.method not in ("GET", "HEAD") or PIN_HEADER in request.headers):
        abort(403, "That request came from another site.")


def _is_open_asset() -> bool:
    """The scripts and styles of the pages that come before a sign-in. They hold no table's data."""
    name = (request.view_args or {}).get("filename", "") if request.endpoint == "static" else ""
    return ".." not in name and name.startswith(_OPEN_ASSETS)


def _admit() -> None:
    _refuse_other_sites()
    view = current_app.view_functions.get(request.endpoint or "")
    if view in _FOR_DEVICES or _is_open_asset():
        return
    g.role = _role_of_request()
    is_asset = (request.endpoint or "").rpartition(".")[2] == "static"
    role = "view" if is_asset or view is None else _ROLE_NEEDED.get(view, "floor")
    if role is None:
        return
    # A visit opens only what the screen's own role cannot, and ends back on that role's pages.
    if not may(role) and _floor_is_visiting():
        g.role = "floor"
    elif view and _opens_a_page() and _visit_cookie_name() in request.cookies:
        after_this_request(_end_visit)
    require(role)


def _set_cookie(response: Response, name: str, ticket: str, seconds: int) -> Response:
    response.set_cookie(
        name, ticket, seconds, secure=request.is_secure, httponly=True, samesite="Lax"
    )
    return response


def signed_in(response: Response, pins: Pins, role: Role) -> Response:
    """The response, with the cookie that signs its screen in."""
    return _set_cookie(response, cookie_name(), pins.ticket(role), SIGNED_IN_SECONDS[role])


_sign_in_pages = Blueprint("access", __name__)


@_sign_in_pages.get("/sign-in")
@needs(None)
def sign_in_page() -> str:
    return render_template("sign-in.html", wanted=None)


@_sign_in_pages.post("/sign-in")
@needs(None)
def sign_in() -> Response:
    body, pins = request.get_json(), current_access().pins
    if not (pins and pins.roles):
        abort(409, "No PIN is set here. Set them on the set-up page.")
    if not (isinstance(body, dict) and isinstance(body.get("pin"), str)):
        abort(400, 'Send {"pin": "1234"}.')
    role = _role_for(body["pin"])
    response = jsonify(role=role)
    if body.get("visit") and g.role in ("view", "dealer") and role == "floor":
        return _set_cookie(response, _visit_cookie_name(), pins.visit_ticket(), VISIT_SECONDS)
    return signed_in(response, pins, role)


@_sign_in_pages.post("/sign-out")
@needs("view")
def sign_out() -> Response:
    if _floor_is_visiting():
        return _end_visit(jsonify(role=g.role))
    response = jsonify(role=None)
    response.delete_cookie(cookie_name())
    return response


def protect(app: Flask, access: Access) -> None:
    """Check the role of every request. Templates get `may(role)`, `role` and `locked`."""
    app.extensions["access"] = access
    app.before_request(_admit)
    app.register_blueprint(_sign_in_pages)
    app.context_processor(lambda: {"may": may, "role": g.get("role"), "locked": access.locked})
