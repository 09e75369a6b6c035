"""A service for alerts, on loopback. The first word of an address's path says how it behaves."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.web.live import until


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        if self.path.startswith("/hang"):
            self.server.closing.wait()
            return
        self.send_response(500 if self.path.startswith("/fail") else 200)
        self.end_headers()

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.received, self.closing = [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def address(self, path):
        return f"json://127.0.0.1:{self.server_port}/{path}"

    def alerts(self, path):
        return [alert for to, alert in self.received if to == f"/{path}"]

    def alert(self, path, number=1):
        """Wait for it."""
        return until(lambda: self.alerts(path)[number - 1 :])[0]
