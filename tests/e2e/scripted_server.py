"""An HTTP server on loopback that answers from a script, for the faults that MinIO cannot make."""

import contextlib
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest
from minio_server import environment_for


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    cut_at: int | None = None  # Hangs up after this much of the body.
    stalls: bool = False  # Goes silent there instead.


HANG_UP = b""


def error(status, code, more=""):
    return Reply(status, f"<Error><Code>{code}</Code>{more}</Error>".encode())


@dataclass
class Request:
    method: str
    target: str
    headers: dict
    body: bytes
    client_port: int

    @property
    def path(self):
        return unquote(urlsplit(self.target).path)

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query, keep_blank_values=True))


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def answer(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.command, self.path, headers, body, self.client_address[1])
        self.server.requests.append(request)
        reply = self.server.script.pop(0) if self.server.script else error(400, "Unscripted")
        reply = reply() if callable(reply) else reply
        self.close_connection = isinstance(reply, bytes) or reply.cut_at is not None
        if isinstance(reply, bytes):
            self.wfile.write(reply)
            return
        self.send_response(reply.status)
        for name, value in ({"Content-Length": len(reply.body)} | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            self.wfile.write(reply.body[: reply.cut_at])
        if reply.stalls:
            self.server.stalled.set()
            self.server.stopping.wait()

    do_GET = do_PUT = do_POST = do_DELETE = answer

    def log_message(self, *_):
        pass


class ScriptedServer(ThreadingHTTPServer):
    """Answers each request with the next of `script`.

    That is a Reply, a function that makes one, or bytes to send before hanging up.
    """

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.env = environment_for(self.url)
        self.script = []
        self.requests = []
        self.stalled = threading.Event()
        self.stopping = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()


@pytest.fixture
def server():
    with ScriptedServer() as running:
        yield running
