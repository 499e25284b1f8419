"""HTTP and websockets, as far as a browser speaks them to this server.

The clients share the server's cores, and the libraries for these cost several times as much.
"""

import socket
import struct
import zlib
from typing import NamedTuple

HOST = "127.0.0.1"
_TEXT, _CLOSE = 1, 8
_IS_LAST, _IS_COMPRESSED, _IS_MASKED = 0x80, 0x40, 0x80
_DEFLATE_TAIL = b"\0\0\xff\xff"


class Response(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    def contents(self) -> bytes:
        is_zipped = self.headers.get("content-encoding") == "gzip"
        return zlib.decompress(self.body, 16 + zlib.MAX_WBITS) if is_zipped else self.body


class Connection:
    def __init__(self, port: int, patience: float | None) -> None:
        self._host, self._unread = f"{HOST}:{port}", bytearray()
        self._socket = socket.socket()
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.settimeout(patience)
        try:
            self._socket.connect((HOST, port))
        except BaseException:
            self.close()
            raise

    def request(self, path: str, headers: str, body: bytes = b"") -> Response:
        if body:
            headers += f"Content-Length: {len(body)}\r\n"
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: {self._host}\r\n{headers}\r\n"
        self._socket.sendall(head.encode() + body)
        first, *lines = self._read_to(b"\r\n\r\n").decode().split("\r\n")
        status = int(first.split()[1])
        fields = {name.lower(): it for name, _, it in (line.partition(": ") for line in lines)}
        if status in (101, 304):
            return Response(status, fields, b"")
        if "transfer-encoding" not in fields:
            return Response(status, fields, self._read(int(fields.get("content-length", 0))))
        chunks = []
        while size := int(self._read_to(b"\r\n"), 16):
            chunks.append(self._read(size + 2)[:-2])
        self._read(2)
        return Response(status, fields, b"".join(chunks))

    def close(self) -> None:
        self._socket.close()

    def _receive(self) -> None:
        if not (data := self._socket.recv(65536)):
            raise ConnectionResetError("The server closed the connection.")
        self._unread += data

    def _read(self, size: int) -> bytes:
        while len(self._unread) < size:
            self._receive()
        data = bytes(self._unread[:size])
        del self._unread[:size]
        return data

    def _read_to(self, end: bytes) -> bytes:
        while (at := self._unread.find(end)) < 0:
            self._receive()
        return self._read(at + len(end))[:at]


class WebSocket(Connection):
    def upgrade(self, path: str, headers: str) -> None:
        """It offers compression, as browsers do."""
        response = self.request(
            path,
            f"{headers}Origin: http://{self._host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n",
        )
        if response.status != 101:
            raise ConnectionRefusedError(f"The socket got status {response.status}.")
        is_compressed = "sec-websocket-extensions" in response.headers
        self._deflater = zlib.compressobj(1, wbits=-9, memLevel=1) if is_compressed else None
        self._inflater = zlib.decompressobj(-zlib.MAX_WBITS)

    def send(self, text: str) -> None:
        data, flags = text.encode(), _IS_LAST | _TEXT
        if deflater := self._deflater:
            data = deflater.compress(data) + deflater.flush(zlib.Z_FULL_FLUSH)
            data, flags = data.removesuffix(_DEFLATE_TAIL), flags | _IS_COMPRESSED
        head = bytes([flags, _IS_MASKED | min(len(data), 126)])
        if len(data) >= 126:
            head += struct.pack("!H", len(data))
        self._socket.sendall(head + bytes(4) + data)  # A mask of zeros changes nothing.

    def receive(self, seconds: float) -> str | None:
        """The next message, or None if the server is silent for so long."""
        self._socket.settimeout(seconds)
        try:
            while (frame := self._whole_frame()) is None:
                self._receive()
        except TimeoutError:
            return None
        flags, data = frame
        if flags & 15 == _CLOSE:
            raise ConnectionResetError("The server closed the socket.")
        assert flags & ~_IS_COMPRESSED == _IS_LAST | _TEXT, "a frame that is not a whole text"
        if flags & _IS_COMPRESSED:
            data = self._inflater.decompress(data + _DEFLATE_TAIL)
        return data.decode()

    def _whole_frame(self) -> tuple[int, bytes] | None:
        if len(unread := self._unread) < 2:
            return None
        flags, size = unread[:2]
        start = {126: 4, 127: 10}.get(size, 2)
        end = start + (int.from_bytes(unread[2:start]) if start > 2 else size)
        return (flags, self._read(end)[start:]) if len(unread) >= end else None
