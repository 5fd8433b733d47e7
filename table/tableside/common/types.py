"""Types that several layers share."""

from typing import Any

Json = dict[str, Any]
