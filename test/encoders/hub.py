"""Serve a folder of encoders on localhost, at the addresses that Hugging Face has, and print the port.

The owner in a model's name picks a fault: "cut" breaks the weights off, and "changed" damages them.
"""

import hashlib
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


class Hub(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        _, owner, name, _, _, file = self.path.split("/", 5)
        path = Path(sys.argv[1], name, file)
        if not path.is_file():
            return self.send_error(404)
        data = path.read_bytes()
        self.send_response(200)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("ETag", f'"{hashlib.sha256(data).hexdigest()}"')
        self.end_headers()
        if file == "model.safetensors":
            data = {"cut": data[:1000], "changed": data[::-1]}.get(owner, data)
        self.wfile.write(data)


server = HTTPServer(("127.0.0.1", 0), Hub)
print(server.server_port, flush=True)
server.serve_forever()
