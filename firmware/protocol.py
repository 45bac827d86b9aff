"""The radio protocol, shared by hub and token. No I/O, clock or randomness, and no import of a sibling.

From the bottom up:

    frames     a length byte, then that many bytes, on a stream that may be cut into packets anywhere
    greetings  one frame each way, in the clear: versions, nonces and the token's id
    Channel    every later frame, encrypted and tagged under keys made for this connection alone
    messages   a kind, some values, then edits to the seat's view

Frames are numbered by counting, so one that is lost, repeated or altered fails its tag. Any Broken ends the
connection, and the next one starts clean. docs/radio.md is the reference. Version 1 is frozen: it may gain
message kinds and trailing fields, which older peers pass over, and nothing else.
"""

from binascii import hexlify
from hashlib import sha256

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1

# BlueZ caches a device's GATT table, so this layout never changes.
SERVICE_UUID = "7ab1e000-5ea7-4c1d-9b6e-d20d12d10d08"
TO_TOKEN_UUID = "7ab1e001-5ea7-4c1d-9b6e-d20d12d10d08"
TO_HUB_UUID = "7ab1e002-5ea7-4c1d-9b6e-d20d12d10d08"
COMPANY_ID = 0xFFFF  # assigned to no company; the advertisement carries the token's id under it

# What a press asks for. Each goes with a number.
HIT = 0  # hit points
HEAL = 1  # hit points
END_TURN = 2  # the round that it is meant for, or 0 for any
DELAY = 3  # the same
ACT_NOW = 4  # 0
ROLL = 5  # the die's sides
TAKE_BACK = 6  # 0
ACT = 7  # an action that the hub put in the view
VERBS = ("hit", "heal", "end_turn", "delay", "act_now", "roll", "take_back", "act")

# Messages from the token, with their fields.
INTRO = 0  # boot id, stamp of the view it holds, firmware version
STATUS = 1  # bytes read since the last STATUS, battery percent or None
PRESS = 2  # counter, seat, verb, number
ASK = 3  # as PRESS, for one too old to apply: was it applied?

# Messages from the hub. APPLIED, REFUSED and DROPPED each answer the oldest unanswered PRESS or ASK.
SEAT = 8  # seat, whether the edits start from the view it holds, signal, last applied [verb, number]; edits
VIEW = 9  # edits; with none it is a heartbeat
APPLIED = 10  # edits
REFUSED = 11  # reason
DROPPED = 12
BLINK = 13
REVOKED = 14
WHERE = 15  # the hub's address for phones; the name and password of its own Wi-Fi, or empty

STRANGER = b"\x00"  # an empty frame in place of SEAT: the hub does not know this id and key

WINDOW = 2048  # bytes that the hub may send beyond those the token has reported read
BEAT_MS = 2_000  # each side speaks at least this often
SILENCE_MS = 8_000  # and hangs up after hearing nothing valid for this long
PRESS_LIFE_MS = 30_000
LOW_BATTERY_PERCENT = 15

NONCE_BYTES = 16
TAG_BYTES = 8
MESSAGE_LIMIT = 262_144
_PART_BYTES = 255 - TAG_BYTES
_DEPTH_LIMIT = 12


class Broken(Exception):
    """The peer's bytes cannot be trusted or understood."""


def battery_is_low(percent: "int | None", was_low: bool) -> bool:
    """When token and console warn. Once given, the warning outlasts a reading that wavers."""
    return percent is not None and (percent < LOW_BATTERY_PERCENT + 10 if was_low else percent <= LOW_BATTERY_PERCENT)


# Frames and greetings


def frame(body: bytes) -> bytes:
    return bytes((len(body),)) + body


class Frames:
    """Gathers whole frames from a stream of packets."""

    def __init__(self) -> None:
        self._stream = b""

    def feed(self, packet: bytes) -> "list[bytes]":
        stream = self._stream + packet
        bodies = []
        start = 0
        while start < len(stream) and start + stream[start] < len(stream):
            end = start + 1 + stream[start]
            bodies.append(stream[start + 1 : end])
            start = end
        self._stream = stream[start:]
        return bodies


def hub_greeting(oldest: int, newest: int, nonce: bytes) -> bytes:
    return bytes((oldest, newest)) + nonce


def read_hub_greeting(greeting: bytes) -> "tuple[int, int]":
    """The oldest and newest version that the hub speaks."""
    if len(greeting) < 2 + NONCE_BYTES:
        raise Broken("not a hub's greeting")
    return greeting[0], greeting[1]


def token_greeting(version: int, token: bytes, nonce: bytes) -> bytes:
    return bytes((version,)) + token + nonce


def read_token_greeting(greeting: bytes) -> "tuple[int, str]":
    """The token's version and id."""
    if len(greeting) < 5 + NONCE_BYTES:
        raise Broken("not a token's greeting")
    return greeting[0], hexlify(greeting[1:5]).decode()


# Encryption


class Hmac:
    """HMAC-SHA-256 (RFC 2104) for a key of at most 64 bytes. MicroPython has no hmac module."""

    def __init__(self, key: bytes) -> None:
        key += bytes(64 - len(key))
        self._inner = bytes(byte ^ 0x36 for byte in key)
        self._outer = bytes(byte ^ 0x5C for byte in key)

    def of(self, data: bytes) -> bytes:
        return sha256(self._outer + sha256(self._inner + data).digest()).digest()


class _Direction:
    """Encrypt-then-MAC for the frames going one way, with HMAC in counter mode as the cipher."""

    def __init__(self, cipher_key: bytes, tag_key: bytes) -> None:
        self._cipher = Hmac(cipher_key)
        self._tagger = Hmac(tag_key)
        self._count = 0

    def seal(self, plain: bytes) -> bytes:
        number = self._next_number()
        secret = self._mask(number, plain)
        return secret + self._tagger.of(number + secret)[:TAG_BYTES]

    def open(self, body: bytes) -> bytes:
        number = self._next_number()
        secret = body[:-TAG_BYTES]
        # The time this comparison takes gives nothing away: the keys are thrown out at the first wrong tag.
        if self._tagger.of(number + secret)[:TAG_BYTES] != body[-TAG_BYTES:]:
            raise Broken("a frame failed its tag")
        return self._mask(number, secret)

    def _next_number(self) -> bytes:
        self._count += 1
        return self._count.to_bytes(8, "big")

    def _mask(self, number: bytes, data: bytes) -> bytes:
        stream = b"".join([self._cipher.of(number + bytes((block,))) for block in range((len(data) + 31) // 32)])
        return bytes([data[index] ^ stream[index] for index in range(len(data))])


class Channel:
    """One end of one connection. Opening the peer's first frame proves that the peer holds the token's key."""

    def __init__(self, key: bytes, from_hub: bytes, from_token: bytes, is_hub: bool) -> None:
        # HKDF (RFC 5869), salted with both greetings so that neither can be altered or reused.
        expand = Hmac(Hmac(sha256(frame(from_hub) + frame(from_token)).digest()).of(key))
        keys = [b""]
        for index in range(1, 5):
            keys.append(expand.of(keys[-1] + b"tablekeep radio 1" + bytes((index,))))
        to_token, to_hub = _Direction(keys[1], keys[2]), _Direction(keys[3], keys[4])
        self._outgoing, self._incoming = (to_token, to_hub) if is_hub else (to_hub, to_token)
        self._parts = b""

    def seal(self, message: bytes) -> bytes:
        """The frames that carry a message. A frame of the greatest length means that another follows."""
        starts = range(0, len(message) + 1, _PART_BYTES)
        return b"".join([frame(self._outgoing.seal(message[start : start + _PART_BYTES])) for start in starts])

    def open(self, body: bytes) -> "bytes | None":
        """The message that this frame completes, if it completes one."""
        part = self._incoming.open(body)
        self._parts += part
        if len(self._parts) > MESSAGE_LIMIT:
            raise Broken("a message is too long")
        if len(part) == _PART_BYTES:
            return None
        message, self._parts = self._parts, b""
        return message


# Values. Each starts with a varint: three bits of type under a number, length or index.

_POSITIVE, _NEGATIVE, _TEXT, _WORD, _LIST, _DICT, _ATOM, _SPLICE = range(8)
_ATOMS = (None, False, True)
# Text that travels as its index here; the first sixteen take one byte. Any other text is spelt out.
# fmt: off
_WORDS = (
    "name", "label", "value", "action", "side", "down", "hp", "max_hp", "status", "amount", "source", "you",
    "the GM", "up", "foe", "hero", "ally", "dying", "stable", "dead", "temp_hp", "ac", "initiative", "away",
    "change", "party", "turn", "round", "order", "acting", "next", "delayed", "ready", "conditions", "turns", "rule",
    "stats", "skills", "spells", "roll", "expr", "total", "conc", "spell", "check", "death", "successes", "failures",
    "whisper", "text", "delve", "call", "prompt", "rows", "empty", "mark", "meter", "an undo",
)
# fmt: on
_WORD_INDEX = {word: index for index, word in enumerate(_WORDS)}


def _put_varint(out: bytearray, number: int) -> None:
    while number > 0x7F:
        out.append(number & 0x7F | 0x80)
        number >>= 7
    out.append(number)


def _put(out: bytearray, value: "Any") -> None:
    if value is None or isinstance(value, bool):
        _put_varint(out, _ATOMS.index(value) << 3 | _ATOM)
    elif isinstance(value, int):
        _put_varint(out, value << 3 | _POSITIVE if value >= 0 else -value << 3 | _NEGATIVE)
    elif isinstance(value, list):
        _put_varint(out, len(value) << 3 | _LIST)
        for item in value:
            _put(out, item)
    elif isinstance(value, dict):
        _put_varint(out, len(value) << 3 | _DICT)
        for key in sorted(value):
            _put(out, key)
            _put(out, value[key])
    elif not isinstance(value, str):
        raise TypeError(f"the radio cannot carry {value!r}")
    elif value in _WORD_INDEX:
        _put_varint(out, _WORD_INDEX[value] << 3 | _WORD)
    else:
        text = value.encode()
        _put_varint(out, len(text) << 3 | _TEXT)
        out.extend(text)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def varint(self) -> int:
        number = 0
        for shift in range(0, 70, 7):
            if self.at == len(self.data):
                break
            byte = self.data[self.at]
            self.at += 1
            number |= (byte & 0x7F) << shift
            if byte < 0x80:
                return number
        raise Broken("a number does not end")

    def value(self, depth: int = 0) -> "Any":
        return self.value_after(self.varint(), depth)

    def value_after(self, head: int, depth: int) -> "Any":
        kind, number = head & 7, head >> 3
        if kind == _POSITIVE:
            return number
        if kind == _NEGATIVE:
            return -number
        if kind == _WORD and number < len(_WORDS):
            return _WORDS[number]
        if kind == _ATOM and number < len(_ATOMS):
            return _ATOMS[number]
        if number <= len(self.data) - self.at and depth < _DEPTH_LIMIT:
            if kind == _TEXT:
                return self._text(number)
            if kind == _LIST:
                return [self.value(depth + 1) for _ in range(number)]
            if kind == _DICT:
                return self._dict(number, depth + 1)
        raise Broken("not a value")

    def _text(self, length: int) -> str:
        self.at += length
        try:
            return self.data[self.at - length : self.at].decode()
        except UnicodeError:
            raise Broken("text is not UTF-8") from None

    def _dict(self, length: int, depth: int) -> "dict[str, Any]":
        pairs = {}
        for _ in range(length):
            key = self.value(depth)
            if not isinstance(key, str):
                raise Broken("a key is not text")
            pairs[key] = self.value(depth)
        return pairs


# Messages


def compose(kind: int, *fields: "Any", edits: bytes = b"") -> bytes:
    out = bytearray((kind << 3 | len(fields),))
    for field in fields:
        _put(out, field)
    return bytes(out) + edits


def parse(message: bytes) -> "tuple[int, list[Any], bytes]":
    """A message's kind, fields and edits."""
    reader = _Reader(message[1:])
    if not message:
        raise Broken("an empty message")
    fields = [reader.value() for _ in range(message[0] & 7)]
    return message[0] >> 3, fields, reader.data[reader.at :]


def expect(fields: "list[Any]", *types: "Any") -> "list[Any]":
    """The leading fields, each checked against its type or tuple of types."""
    if len(fields) < len(types) or not all(isinstance(fields[index], kind) for index, kind in enumerate(types)):
        raise Broken("a message has the wrong fields")
    return fields[: len(types)]


# Edits. Both ends walk the old view depth first, keys sorted. An edit is the count of nodes to pass over,
# then the next node's new value, or a splice if it is a list that changed length.


def _places(node: "Any") -> "Any":
    if isinstance(node, dict):
        return sorted(node)
    return range(len(node)) if isinstance(node, list) else ()


def diff(old: "Any", new: "Any") -> bytes:
    """The edits that turn one view into another: none if they are equal."""
    out = bytearray()
    _diff(out, old, new, 0)
    return bytes(out)


def _diff(out: bytearray, old: "Any", new: "Any", passed: int) -> int:
    alike = type(old) is type(new)
    places = _places(old)
    if alike and (places == _places(new) if isinstance(old, (dict, list)) else old == new):
        passed += 1
        for place in places:
            passed = _diff(out, old[place], new[place], passed)
        return passed
    _put_varint(out, passed)
    if alike and isinstance(old, list):
        _put_splice(out, old, new)
    else:
        _put(out, new)
    return 0


def _put_splice(out: bytearray, old: "list[Any]", new: "list[Any]") -> None:
    shorter = min(len(old), len(new))
    head = tail = 0
    while head < shorter and not diff(old[head], new[head]):
        head += 1
    while head + tail < shorter and not diff(old[-1 - tail], new[-1 - tail]):
        tail += 1
    _put_varint(out, head << 3 | _SPLICE)
    _put_varint(out, tail)
    _put(out, new[head : len(new) - tail])


def patch(view: "Any", edits: bytes) -> "Any":
    """The view after some edits. The old view is left as it was, and shares its unchanged parts with the new."""
    patcher = _Patcher(edits)
    view = patcher.visit(view, 0)
    if patcher.to_pass is not None:
        raise Broken("an edit lies outside the view")
    return view


class _Patcher:
    def __init__(self, edits: bytes) -> None:
        self._reader = _Reader(edits)
        self.to_pass = self._next_edit()

    def _next_edit(self) -> "int | None":
        return self._reader.varint() if self._reader.at < len(self._reader.data) else None

    def visit(self, node: "Any", depth: int) -> "Any":
        if self.to_pass is None:
            return node
        if self.to_pass == 0:
            node = self._edited(node, depth)
            self.to_pass = self._next_edit()
            return node
        self.to_pass -= 1
        result = node
        for place in _places(node):
            child = self.visit(node[place], depth + 1)
            if child is not node[place]:
                if result is node:
                    result = node.copy()
                result[place] = child
        return result

    def _edited(self, node: "Any", depth: int) -> "Any":
        first = self._reader.varint()
        if first & 7 != _SPLICE:
            return self._reader.value_after(first, depth)
        head, tail, middle = first >> 3, self._reader.varint(), self._reader.value(depth)
        if not (isinstance(node, list) and isinstance(middle, list) and head + tail <= len(node)):
            raise Broken("a splice does not fit")
        return node[:head] + middle + node[len(node) - tail :]


def restamp(stamp: str, edits: bytes) -> str:
    """Names a view by the edits that made it, so that after a break the hub can go on from the one a token holds."""
    return hexlify(sha256(stamp.encode() + edits).digest()[:6]).decode() if edits else stamp
