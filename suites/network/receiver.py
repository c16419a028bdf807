"""Checks each POST with the reference library for Standard Webhooks, and answers 500 to a message's first attempt."""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

seen = set()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            answer = json.dumps(Webhook(sys.argv[1]).verify(body, dict(self.headers)))
            status = 200 if self.headers["Webhook-Id"] in seen else 500
            seen.add(self.headers["Webhook-Id"])
        except WebhookVerificationError as error:
            status, answer = 401, str(error)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(answer.encode())


server = HTTPServer(("11.0.0.1", 8080), Handler)
print("listening", flush=True)
server.serve_forever()
