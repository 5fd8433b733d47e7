"""Phones and tablets: the set-up page's QR codes and PINs, and the pages that a code opens."""

import math
from dataclasses import dataclass
from typing import Protocol

import segno
from flask import Blueprint, Flask, Response, abort, current_app, jsonify, render_template, request

from tableside.common.errors import InputError, SettingsError
from tableside.common.types import Json
from tableside.web.access import (
    cookie_name,
    current_access,
    for_devices,
    is_this_computer,
    signed_in,
)
from tableside.web.dashboard import current_dashboard, current_video
from tableside.web.pairing import CODE_SECONDS, PURPOSES, Pairing
from tableside.web.pins import ROLES, Pins
from tableside.web.setup import save_settings
from tableside.web.shell import takes_upload

MOST_FRAME_BYTES = 4 * 2**20
_PHONE_SECONDS = 400 * 86400  # the longest that browsers keep a cookie
_NOT_PAIRED = "This phone is not paired. Scan a new code on the table's set-up page."
_STALE_CODE = "This code has been used, or is too old. Show a new one on the table's set-up page."

# The routes under /api name no role, so they are the floor's.
pages = Blueprint("devices", __name__)


class Network(Protocol):
    """The table's HTTPS server."""

    @property
    def urls(self) -> list[str]: ...
    @property
    def fingerprint(self) -> str | None: ...
    def open(self) -> None: ...
    def close(self) -> None: ...


@dataclass(frozen=True)
class _Devices:
    network: Network
    pairing: Pairing
    pins: Pins


def _devices() -> _Devices:
    devices: _Devices = current_app.extensions["devices"]
    return devices


def _body() -> Json:
    body = request.get_json()
    return body if isinstance(body, dict) else abort(400, "Send a JSON object.")


def _phone_cookie() -> str:
    return f"{cookie_name()}-phone"


def _is_phone() -> bool:
    return _devices().pairing.is_phone(request.cookies.get(_phone_cookie(), ""))


@pages.get("/api/devices")
def describe() -> Response:
    network, pairing = _devices().network, _devices().pairing
    return jsonify(
        urls=network.urls,
        fingerprint=network.fingerprint,
        pins=_devices().pins.roles,
        is_this_computer=is_this_computer(),
        has_phone=pairing.has_phone,
        waiting_for=pairing.waiting_for,
        devices_paired=pairing.devices_paired,
    )


@pages.post("/api/devices/code")
def new_code() -> Response:
    """Open the table to the network, and give a QR code for each of its addresses."""
    purpose, devices, dashboard = _body().get("for"), _devices(), current_dashboard()
    if purpose not in PURPOSES:
        abort(400, 'Send {"for": "camera"}, {"for": "dealer"} or {"for": "view"}.')
    if purpose == "camera" and (dashboard.demo or not dashboard.config):
        abort(409, "A demo watches its recording. To use a phone, run `tableside setup`.")
    if purpose != "camera" and purpose not in devices.pins.roles:
        abort(409, f"Set the floor's PIN and a {purpose} PIN first.")
    try:
        devices.network.open()
    except InputError as error:
        abort(409, str(error))
    code = devices.pairing.new_code(purpose)
    # After the #, the code is not sent until the page runs, so a link's preview cannot use it up.
    links = [f"{url}/pair#{code}" for url in devices.network.urls]
    pictures = [segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True) for link in links]
    return jsonify(
        links=[{"url": url, "qr": qr} for url, qr in zip(links, pictures, strict=True)],
        seconds=CODE_SECONDS,
        devices_paired=devices.pairing.devices_paired,
    )


@pages.post("/api/devices/cancel-code")
def cancel_code() -> Response:
    _body()
    _devices().pairing.cancel_code()
    return describe()


@pages.post("/api/devices/forget-phone")
def forget_phone() -> Response:
    _body()
    _devices().pairing.forget_phone()
    return describe()


@pages.post("/api/devices/close-network")
def close_network() -> Response:
    _body()
    if request.is_secure:
        abort(409, "That would shut this screen out. Do it at the table's own computer.")
    _devices().pairing.cancel_code()
    try:
        _devices().network.close()
    except InputError as error:
        abort(409, str(error))
    return describe()


@pages.post("/api/devices/pins")
def set_pins() -> Response:
    """Null removes a role's PIN. The screen that sets them stays signed in as the floor."""
    if not is_this_computer():
        abort(403, "PINs can be set only at the table's own computer.")
    body, pins = _body(), _devices().pins
    if not all(role in ROLES and isinstance(pin, str | None) for role, pin in body.items()):
        abort(400, 'Send PINs by role, such as {"floor": "246810", "dealer": "1357"}.')
    if body.get("floor", "") is None and not current_access().local_only:
        abort(409, "This table listens on a network with --host, so it needs the floor's PIN.")
    try:
        pins.change({role: body[role] for role in ROLES if role in body})
    except SettingsError as error:
        abort(400, str(error))
    return signed_in(describe(), pins, "floor") if pins.roles else describe()


@pages.get("/pair")
@for_devices
def pair_page() -> str:
    return render_template("pair.html")


@pages.post("/pair")
@for_devices
def pair() -> Response:
    code, devices = _body().get("code"), _devices()
    purpose = devices.pairing.redeem(code) if isinstance(code, str) else None
    if purpose is None:
        return jsonify(page="/camera") if _is_phone() else abort(403, _STALE_CODE)
    if purpose != "camera":
        if purpose not in devices.pins.roles:  # the PIN was removed while the code was shown
            abort(403, _STALE_CODE)
        return signed_in(jsonify(page="/"), devices.pins, purpose)
    save_settings({"camera": {"source": "phone"}})
    response, key = jsonify(page="/camera"), devices.pairing.pair_phone()
    response.set_cookie(
        _phone_cookie(), key, _PHONE_SECONDS, secure=True, httponly=True, samesite="Strict"
    )
    return response


@pages.get("/camera")
@for_devices
def camera_page() -> str:
    return render_template("camera.html")


@pages.post("/camera/frame")
@for_devices
@takes_upload(MOST_FRAME_BYTES)
def frame() -> Response:
    """One JPEG from the paired phone. `at` is when it was taken, in seconds."""
    if not _is_phone():
        abort(401, _NOT_PAIRED)
    if request.mimetype != "image/jpeg":
        abort(415, "Send the frame as image/jpeg.")
    taken_at = request.args.get("at", 0.0, float)
    try:
        accepted = current_video().receive(
            request.get_data(), taken_at if math.isfinite(taken_at) else 0.0
        )
    except InputError as error:
        abort(400, str(error))
    except SettingsError as error:
        abort(409, str(error))
    return Response(status=204) if accepted else abort(429, "The frames come too fast.")


def add_device_pages(app: Flask, network: Network, pairing: Pairing) -> None:
    app.extensions["devices"] = _Devices(network, pairing, app.extensions["access"].pins)
    app.register_blueprint(pages)
