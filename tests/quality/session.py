"""The program as a host runs it, and a relay that times the model behind it."""

import json
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]


class Session:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._process = process
        self._last_id = 0

    def send(self, message: Json) -> None:
        assert self._process.stdin
        self._process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self._process.stdin.flush()

    def request(self, method: str, params: Json) -> Json:
        self._last_id += 1
        self.send({"id": self._last_id, "method": method, "params": params})
        for line in self._process.stdout or []:
            if (reply := json.loads(line)).get("id") == self._last_id:
                return dict(reply["result"])
        raise ConnectionError("the program stopped; `jevcore-mcp doctor` checks its settings")

    def call(self, tool: str, arguments: Json) -> Json:
        """The tool's result, or `{"error": reason}`."""
        result = self.request("tools/call", {"name": tool, "arguments": arguments})
        return result.get("structuredContent") or {"error": result["content"][0]["text"]}


@contextmanager
def open_session(binary: str, env: Mapping[str, str]) -> Iterator[Session]:
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [binary], env=env, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
    ) as process:
        session = Session(process)
        client = {"name": "quality", "version": "1"}
        session.request(
            "initialize",
            {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client},
        )
        session.send({"method": "notifications/initialized"})
        yield session


class Relay(ThreadingHTTPServer):
    """Passes requests to a local server, and adds up the time in which it had any."""

    request_queue_size = 128

    def __init__(self, base_url: str) -> None:
        super().__init__(("127.0.0.1", 0), RelayHandler)
        self.target = urlsplit(base_url)
        self.url = f"http://127.0.0.1:{self.server_port}{self.target.path}"
        self.busy_seconds = 0.0
        self._lock = threading.Lock()
        self._waiting = 0
        self._busy_since = 0.0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    @contextmanager
    def busy(self) -> Iterator[None]:
        with self._lock:
            if self._waiting == 0:
                self._busy_since = time.monotonic()
            self._waiting += 1
        try:
            yield
        finally:
            with self._lock:
                self._waiting -= 1
                if self._waiting == 0:
                    self.busy_seconds += time.monotonic() - self._busy_since


class RelayHandler(BaseHTTPRequestHandler):
    server: Relay
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        self.pass_on(None)

    def do_POST(self) -> None:
        self.pass_on(self.rfile.read(int(self.headers["Content-Length"])))

    def pass_on(self, body: bytes | None) -> None:
        target = self.server.target
        connection = (HTTPSConnection if target.scheme == "https" else HTTPConnection)(
            target.netloc
        )
        try:
            with self.server.busy():
                headers = {"Content-Type": "application/json"}
                connection.request(self.command, self.path, body, headers)
                reply = connection.getresponse()
                content = reply.read()
        except (OSError, HTTPException) as error:
            self.send_error(502, f"{target.netloc} gave no reply: {type(error).__name__}")
            return
        finally:
            connection.close()
        self.send_response(reply.status)
        for name in ("Content-Type", "Retry-After"):
            if value := reply.getheader(name):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """A line for each request would bury the table."""
