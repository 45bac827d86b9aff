"""A real WebKit, which is Safari's engine: WebKitGTK on a virtual display, driven over plain WebDriver."""

import base64
import http.client
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

from tests.support.browser import DELIBERATE_MS

PATIENCE_S = 40  # only a failing test waits this long
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the standard's name for an element's reference
_SHOWN = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find((found) => found.getClientRects().length && !found.disabled
    && (found.getAttribute("aria-label") === text || found.innerText.includes(text))) ?? null"""


class DriverError(Exception):
    pass


def _eventually(attempt, complaint):
    until, cause = time.monotonic() + PATIENCE_S, None
    while time.monotonic() < until:
        try:
            if found := attempt():
                return found
        except (DriverError, ConnectionError) as error:
            cause = error
        time.sleep(0.05)
    raise AssertionError(complaint()) from cause


class WebKit:
    def __init__(self, port):
        self._port, self._session = port, ""
        _eventually(lambda: self._call("GET", "/status"), lambda: "WebKitWebDriver did not start")
        self._session = "/session/" + self._call("POST", "/session", {"capabilities": {}})["sessionId"]

    def _call(self, method, path, body=None):
        driver = http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_S)
        try:
            driver.request(method, self._session + path, None if body is None else json.dumps(body))
            reply = driver.getresponse()
            value = json.load(reply)["value"]
        finally:
            driver.close()
        if reply.status != 200:
            raise DriverError(value)
        return value

    def open(self, address, width, height):
        self._call("POST", "/url", {"url": "about:blank"})  # a new fragment alone loads nothing
        self._call("POST", "/window/rect", {"width": width, "height": height})
        self._call("POST", "/url", {"url": address})

    def run(self, script, *arguments):
        return self._call("POST", "/execute/sync", {"script": script, "args": arguments})

    def _with(self, selector, text, act):
        def attempt():
            return (found := self.run(_SHOWN, selector, text)) and (act(f"/element/{found[_ELEMENT]}") or True)

        _eventually(attempt, lambda: f"no {selector} says {text!r} in:\n{self.run('return document.body.innerText')}")

    def see(self, selector, text=""):
        """Waits until an element is shown that has this label, or whose text holds this."""
        self._with(selector, text, lambda element: None)

    def tap(self, selector, text=""):
        self._with(selector, text, lambda element: self._call("POST", f"{element}/click", {}))
        time.sleep(DELIBERATE_MS / 1000)

    def type(self, selector, text):
        self._with(selector, "", lambda element: self._call("POST", f"{element}/value", {"text": text}))

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self._call("GET", "/screenshot")))


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)  # with the browser that it started


@contextmanager
def webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as running:
        screen = ("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp")
        display = running.enter_context(_running(*screen, stdout=subprocess.PIPE, text=True)).stdout.readline()
        settings = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": f":{display.strip()}", "LANG": "C.UTF-8"}
        settings["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no GPU
        running.enter_context(_running("WebKitWebDriver", f"--port={port}", env=settings))
        yield WebKit(port)
