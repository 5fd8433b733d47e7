"""The MQTT connections of a table and of the hub.

Everything is sent at most once. The next report and reply make up for any that is lost.
"""

import logging
import re
import secrets
import ssl
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from tableside.common.errors import SettingsError
from tableside.floor.messages import TABLE_ID

_KEEPALIVE_SECONDS = 10
_LONGEST_RETRY_SECONDS = 4
_TOPIC = re.compile(f"tableside/({TABLE_ID})/(report|reply|gone)")

_log = logging.getLogger(__name__)


def topic(table: str, kind: str) -> str:
    return f"tableside/{table}/{kind}"


@dataclass(frozen=True)
class Broker:
    host: str
    port: int | None = None
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    tls: bool = False
    ca_file: Path | None = None

    @property
    def encrypted(self) -> bool:
        return self.tls or self.ca_file is not None

    @property
    def address(self) -> tuple[str, int]:
        return self.host, self.port or (8883 if self.encrypted else 1883)

    def __str__(self) -> str:
        return "{}, port {}".format(*self.address)


class Connection:
    """A connection that reconnects by itself. `trouble` says why it is down, or is None."""

    def __init__(self, broker: Broker, *topics: str, will: str | None = None) -> None:
        self.trouble: str | None = f"Connecting to the broker at {broker}."
        self.on_message: Callable[[str, str, bytes], None] = lambda table, kind, payload: None
        self.on_connect: Callable[[], None] = lambda: None
        self._broker, self._topics = broker, topics
        self._refusal: str | None = None
        self._client = client = Client(CallbackAPIVersion.VERSION2, f"ts{secrets.token_hex(10)}")
        if broker.username:
            client.username_pw_set(broker.username, broker.password)
        if broker.encrypted:
            try:
                client.tls_set_context(ssl.create_default_context(cafile=broker.ca_file))
            except OSError as error:
                raise SettingsError(
                    f"{broker.ca_file} cannot be read as a certificate ({error.strerror}). "
                    "Name the PEM file of the authority that signed the broker's."
                ) from error
        if will:
            client.will_set(will)
        client.reconnect_delay_set(1, _LONGEST_RETRY_SECONDS)
        client.enable_logger(_log.getChild("paho"))
        client.suppress_exceptions = True  # logged instead, so that the connection lives on
        client.on_connect, client.on_subscribe = self._connected, self._subscribed
        client.on_connect_fail, client.on_disconnect = self._failed, self._dropped
        client.on_message = self._received

    def _set_trouble(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            level = logging.WARNING if trouble else logging.INFO
            _log.log(level, "%s", trouble or f"Connected to the broker at {self._broker}.")
        self.trouble = trouble

    def _connected(self, client: Client, _: Any, flags: Any, reason: ReasonCode, __: Any) -> None:
        if reason.is_failure:
            self._refusal = f"refused the connection ({reason}). Check the user name and password"
        else:
            client.subscribe([(name, 0) for name in self._topics])

    def _subscribed(self, *_: Any) -> None:
        self._set_trouble(None)
        self.on_connect()

    def _failed(self, *_: Any) -> None:
        error = sys.exception()  # paho calls this while it handles the error
        if isinstance(error, ssl.SSLCertVerificationError):
            cause = f"is not trusted ({error.verify_message}). Check its name and the CA file"
        else:
            cause = "does not answer. Check that it is running, and the port and TLS settings"
        self._set_trouble(f"The broker at {self._broker} {cause}.")

    def _dropped(self, _: Client, __: Any, flags: Any, reason: ReasonCode, ___: Any) -> None:
        cause, self._refusal = self._refusal or "dropped the connection", None
        if reason.is_failure:
            self._set_trouble(f"The broker at {self._broker} {cause}.")

    def _received(self, _: Client, __: Any, message: MQTTMessage) -> None:
        # A retained message is an old one, and no part of Tableside sends any.
        if not message.retain and (parts := _TOPIC.fullmatch(message.topic)):
            self.on_message(parts[1], parts[2], bytes(message.payload))

    def send(self, table: str, kind: str, payload: bytes) -> None:
        if self.trouble is None:
            self._client.publish(topic(table, kind), payload)

    def start(self) -> None:
        self._client.connect_async(*self._broker.address, _KEEPALIVE_SECONDS)
        self._client.loop_start()

    def close(self) -> None:
        self._client.disconnect()
        self._client.loop_stop()
