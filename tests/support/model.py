"""An OpenAI-compatible server on loopback that answers as a test tells it to."""

import json
import select
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

BEATS = {
    "spotlight": {"creature": "tosh", "why": "Tosh has been quiet.", "reason_to_skip": ""},
    "complications": [{"kind": "deadline", "text": "The ferry is leaving with Oda’s pack.", "involves": ["Oda"]}],
    "pacing": {"call": "escalate", "energy": "high", "landing": "yes_but", "why": "The talk has stalled."},
    "questions": ["Tosh, what do you see?"],
    "delivery": "Speak quickly.",
}
RETHEME = {
    "diagnosis": {"state": "whiplash", "why": "The ogre is a joke in a grim tale."},
    "anchor": "Every crossing has a price.",
    "swaps": [],
    "energy": {"call": "lower", "level": "medium"},
    "opener": "The bridge smells of salt.",
}
HANG = "hang"


def completion(said, finish="stop", usage=(700, 200), refusal=None):
    text = said if said is None or isinstance(said, str) else json.dumps(said)
    message = {"role": "assistant", "content": text, "refusal": refusal}
    body = {"id": "1", "object": "chat.completion", "choices": [{"message": message, "finish_reason": finish}]}
    return 200, body | ({"usage": {"prompt_tokens": usage[0], "completion_tokens": usage[1]}} if usage else {}), {}


def error(status, message, code=None, **headers):
    return status, {"error": {"message": message, "code": code}}, headers


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(
            {"path": self.path, "headers": {k.title(): v for k, v in self.headers.items()}, "body": body}
        )
        answer = server.service(body) if server.service else server.answers.pop(0)
        server.asked.set()
        if answer == HANG:
            while not server.released.is_set():
                if select.select([self.connection], [], [], 0.02)[0]:
                    return server.hung_up.set()
            answer = server.answers.pop(0)
        if answer is None:
            return None
        status, reply, headers = answer
        data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json", "Content-Length": len(data)} | headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        return self.wfile.write(data)

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    """An answer is a status, a body and headers; None, to hang up; or HANG, to give the next once `released`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/v1"
        self.will()

    def will(self, *answers, service=None):
        """A service works out each answer from the request's body."""
        self.answers, self.requests, self.service = list(answers), [], service
        self.asked, self.released, self.hung_up = threading.Event(), threading.Event(), threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def set_at(self, hub, **more):
        status, reply = hub.call("PUT", "/api/model", hub.owner_key, {"address": self.address, "model": "tiny"} | more)
        assert status == 200, reply
        return reply
