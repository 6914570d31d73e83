"""A mock of OpenAI's API on localhost.  It prints its port, and appends each request to a file.

The first part of the path picks how it answers.
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any


class Service(BaseHTTPRequestHandler):
    answered = 0

    def reply(self, status: int, body: Any) -> None:
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Location", "/elsewhere/chat/completions")
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self) -> None:
        self.reply(200, {"data": [{"id": "mock"}]})

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with open(sys.argv[1], "a") as log:
            print(self.path, json.dumps(request), file=log)
        manner = self.path.split("/")[1]
        Service.answered += manner == "tiring"
        if manner == "moved" or (manner == "tiring" and Service.answered > 1):
            return self.reply(307 if manner == "moved" else 401, {"error": {"message": "not here"}})
        phrase = json.loads(request["messages"][1]["content"])["key phrases"][0]
        if manner == "strict":
            return self.reply(400, {"error": {"message": "filtered"}})
        label = {"dull": "Things", "mute": "..."}.get(manner, f"It's\n{phrase}'); --\x1b")
        content = "Sure!" if manner == "chatty" else json.dumps({"label": label})
        self.reply(200, {"choices": [{"message": {"role": "assistant", "content": content}}]})


server = HTTPServer(("127.0.0.1", 0), Service)
print(server.server_port, flush=True)
server.serve_forever()
