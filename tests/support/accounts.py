"""A browser's cookie jar without the browser. A hub that trusts loopback as its proxy tells each from the others."""

import itertools
import json
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie

from tests.support.hub import RemoteTable

PASSWORD = "sju sjösjuka sjömän"
_numbers = itertools.count(1)


class Device:
    def __init__(self, hub, **headers):
        self.hub, self.number, self.jar = hub, next(_numbers), SimpleCookie()
        self.headers = {"X-Forwarded-For": f"fd00:{self.number:x}::1"} | headers

    def fetch(self, method, path, body=None, key=None, **headers):
        """The status and the bytes."""
        headers = self.headers | headers | ({"Authorization": f"Bearer {key}"} if key else {})
        headers["Cookie"] = "; ".join(f"{name}={cookie.value}" for name, cookie in self.jar.items())
        with closing(HTTPConnection("127.0.0.1", self.hub.port, timeout=60)) as wire:
            wire.request(method, path, None if body is None else json.dumps(body), headers)
            reply = wire.getresponse()
            self.jar.load(reply.getheader("Set-Cookie", ""))
            return reply.status, reply.read()

    def status(self, *request, **more):
        return self.fetch(*request, **more)[0]

    def ask(self, *request, **more):
        status, reply = self.fetch(*request, **more)
        assert status < 300, reply
        return json.loads(reply)

    def sign_up(self, name="Ann", hosts=False):
        self.email = f"mailbox{self.number}@example.org"
        body = {"email": self.email, "name": name, "password": PASSWORD}
        self.ask("POST", "/api/account", body, self.hub.owner_key if hosts else None)
        return self

    def sign_in(self, email, password=PASSWORD):
        self.email = email
        return self.status("POST", "/api/account/sign-in", {"email": email, "password": password})

    def another(self):
        device = Device(self.hub)
        assert device.sign_in(self.email) == 200
        return device

    def own(self):
        return self.ask("GET", "/api/account")

    def as_listed(self):
        """The account's path among the owner's."""
        listed = self.ask("GET", "/api/accounts", key=self.hub.owner_key)
        return next(f"/api/accounts/{account['id']}" for account in listed if account["email"] == self.email)

    def new_table(self):
        return RemoteTable(self.hub, **self.ask("POST", "/api/tables", {"name": "Friday"}))

    def join(self, table, name="Ann"):
        return self.ask("POST", "/api/join", {"code": table.code, "name": name})

    def key(self, table, role):
        return self.ask("POST", f"/api/account/tables/{table.id}/key", {"role": role})["key"]
