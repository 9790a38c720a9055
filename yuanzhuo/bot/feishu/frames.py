"""The long connection's frames. They are one flat protobuf message, which is too little for a library."""

from collections.abc import Iterator
from dataclasses import dataclass, field

CONTROL, DATA = 0, 1
_SEQUENCE, _LOG, _SERVICE, _METHOD, _HEADER, _PAYLOAD = 1, 2, 3, 4, 5, 8
_VARINT, _BYTES = 0, 2
_FIXED_WIDTHS = {1: 8, 5: 4}


@dataclass(frozen=True, slots=True)
class Frame:
    method: int
    headers: dict[str, str]
    payload: bytes = b""
    service: int = 0
    rest: dict[int, int | bytes] = field(default_factory=dict)  # an acknowledgement returns these untouched

    def encoded(self) -> bytes:
        # The first four fields are required, even when they are zero.
        fields = {_SEQUENCE: 0, _LOG: 0, _SERVICE: self.service, _METHOD: self.method}
        headers = (_field(1, name.encode()) + _field(2, text.encode()) for name, text in self.headers.items())
        return b"".join(
            [
                *(_field(*each) for each in (fields | self.rest).items()),
                *(_field(_HEADER, header) for header in headers),
                _field(_PAYLOAD, self.payload),
            ]
        )


def decoded(data: bytes) -> Frame:
    """Raises ValueError."""
    headers, rest = {}, {}
    for number, value in _fields(data):
        if number == _HEADER and isinstance(value, bytes):
            pair = {key: text.decode() for key, text in _fields(value) if isinstance(text, bytes)}
            headers[pair.get(1, "")] = pair.get(2, "")
        else:
            rest[number] = value
    method, service, payload = rest.pop(_METHOD, None), rest.pop(_SERVICE, 0), rest.pop(_PAYLOAD, b"")
    if not (isinstance(method, int) and isinstance(service, int) and isinstance(payload, bytes)):
        raise ValueError("this is no frame")
    return Frame(method, headers, payload, service, rest)


def _field(number: int, value: int | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3 | _VARINT) + _varint(value)
    return _varint(number << 3 | _BYTES) + _varint(len(value)) + value


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _fields(data: bytes) -> Iterator[tuple[int, int | bytes]]:
    at = 0
    while at < len(data):
        tag, at = _number_at(data, at)
        if tag & 7 in _FIXED_WIDTHS:
            at += _FIXED_WIDTHS[tag & 7]
            continue
        number, at = _number_at(data, at)
        if tag & 7 == _VARINT:
            yield tag >> 3, number
        elif tag & 7 == _BYTES and at + number <= len(data):
            yield tag >> 3, data[at : at + number]
            at += number
        else:
            raise ValueError("a field is broken")


def _number_at(data: bytes, at: int) -> tuple[int, int]:
    number = 0
    for index, byte in enumerate(data[at : at + 10]):
        number |= (byte & 127) << 7 * index
        if byte < 128:
            return number, at + index + 1
    raise ValueError("a number is cut off")
