"""A TCP proxy on loopback that stands for the Wi-Fi: it can stop passing bytes without closing anything."""

import socket
import threading
import time
from contextlib import suppress

BOTH_WAYS = ("to hub", "to screen")


class Link:
    """What is sent during a stall is kept and arrives afterwards, even if its sender has given up and closed."""

    def __init__(self, hub_port):
        self._hub_port, self._ends = hub_port, []
        self._passing = {way: threading.Event() for way in BOTH_WAYS}
        self._trap = None
        self.delays = {}  # seconds, for a request that holds these bytes
        self.held = b""  # all that has waited in a stall on its way to the hub
        self.resume()

    def __enter__(self):
        self._door = socket.create_server(("127.0.0.1", 0))
        self.port = self._door.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.resume()
        for end in (self._door, *self._ends):
            with end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def stall(self, *ways):
        for way in ways or BOTH_WAYS:
            self._passing[way].clear()

    def stall_at(self, text, *ways):
        """Stalls when a screen next sends these bytes."""
        self._trap = text, ways

    def resume(self):
        for passing in self._passing.values():
            passing.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                self._ends.append(screen := self._door.accept()[0])
                try:
                    self._ends.append(hub := socket.create_connection(("127.0.0.1", self._hub_port)))
                except ConnectionError:
                    screen.close()
                    continue
                for ends in ((screen, hub, "to hub"), (hub, screen, "to screen")):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, way):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while piece := source.recv(2**16):
                if way == "to hub":
                    self._inspect(piece)
                self._passing[way].wait()
                sink.sendall(piece)
        self._passing[way].wait()
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)

    def _inspect(self, piece):
        if (trap := self._trap) and trap[0] in piece:
            self._trap = None
            self.stall(*trap[1])
        if not self._passing["to hub"].is_set():
            self.held += piece
        time.sleep(sum(seconds for text, seconds in self.delays.items() if text in piece))
