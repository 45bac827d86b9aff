"""Who is calling, and how much one caller may ask. docs/limits.md states the same limits."""

import ipaddress
import time
from collections import Counter, OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from tablekeep.hub.engine.refusals import Forbidden, TooFast

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

MOST_SOCKETS, MOST_SOCKETS_EACH = 5000, 200


class Allowance:
    """`burst` at once for each caller, and then so many a second. It forgets a caller who has had time to refill."""

    def __init__(self, burst: int, per_second: float, refusal: str) -> None:
        self._burst, self._rate, self._refusal = burst, per_second, refusal
        self._used: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def used(self, caller: str) -> float:
        used, at = self._used.get(caller, (0, 0))
        return max(0, used - (time.monotonic() - at) * self._rate)

    def check(self, caller: str) -> None:
        if self.used(caller) + 1 > self._burst:
            raise TooFast(self._refusal)

    def forgive(self, caller: str) -> None:
        self._used.pop(caller, None)

    def spend(self, caller: str | None) -> None:
        """None stands for a caller who has no limit."""
        if caller is None:
            return
        self.check(caller)
        self._used[caller] = self.used(caller) + 1, time.monotonic()
        self._used.move_to_end(caller)
        while not self.used(oldest := next(iter(self._used))):
            del self._used[oldest]


class Callers:
    def __init__(self, proxies: Sequence[Network] = ()) -> None:
        self.proxies = proxies
        self.requests = Allowance(1000, 100, "Too many requests from this device. Slow down.")
        self.joins = Allowance(100, 1, "Too many joins from this device. Wait a minute.")
        self.wrong_codes = Allowance(20, 20 / 60, "Too many wrong codes. Wait a minute and try again.")
        self.all_wrong_codes = Allowance(300, 5, "Too many wrong codes. Wait a minute and try again.")
        self.sockets: Counter[str | None] = Counter()

    def is_proxy(self, address: str) -> bool:
        return (parsed := _parsed(address)) is not None and any(parsed in network for network in self.proxies)


CALLERS = web.AppKey("callers", Callers)


def _parsed(address: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with suppress(ValueError):
        parsed = ipaddress.ip_address(address)
        return getattr(parsed, "ipv4_mapped", None) or parsed
    return None


def address_of(request: web.Request) -> str:
    """One name for one caller: a device on IPv6 has a whole /64 to choose from."""
    parsed = _parsed(request.remote or "")
    return str(ipaddress.ip_network((int(parsed), 64), strict=False) if parsed and int(parsed) >> 64 else parsed)


def caller_of(request: web.Request) -> str | None:
    """None for the hub's own machine, whose scripts are not held back."""
    return None if request.remote in ("127.0.0.1", "::1") else address_of(request)


def _as_forwarded(request: web.Request, callers: Callers) -> web.Request:
    """A proxy appends the address it saw, so the caller is the last one that is not itself a trusted proxy."""
    chain = [hop.strip() for line in request.headers.getall("X-Forwarded-For", ()) for hop in line.split(",")]
    remote = next((hop for hop in reversed(chain) if not callers.is_proxy(hop)), request.remote or "")
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else request.scheme
    return request.clone(remote=remote, scheme=scheme, host=request.headers.get("X-Forwarded-Host", request.host))


def _check_origin(request: web.Request) -> None:
    """A browser names the page that made a request. Another site's page may not use this hub through it."""
    if origin := request.headers.get("Origin"):
        with suppress(ValueError):
            if urlsplit(origin).netloc.lower() == request.host.lower():
                return
        raise Forbidden("That request came from another site’s page. Behind a proxy, pass on the Host header.")


@web.middleware
async def admit(request: web.Request, handler: Handler) -> web.StreamResponse:
    callers = request.app[CALLERS]
    if callers.proxies and callers.is_proxy(request.remote or ""):
        request = _as_forwarded(request, callers)
    _check_origin(request)
    callers.requests.spend(caller := caller_of(request))
    if request.headers.get("Upgrade", "").lower() != "websocket":
        return await handler(request)
    if callers.sockets.total() >= MOST_SOCKETS or (caller and callers.sockets[caller] >= MOST_SOCKETS_EACH):
        raise TooFast(f"A hub holds {MOST_SOCKETS} connections, and {MOST_SOCKETS_EACH} from one device.")
    callers.sockets[caller] += 1
    try:
        return await handler(request)
    finally:
        callers.sockets[caller] -= 1
        if not callers.sockets[caller]:
            del callers.sockets[caller]
