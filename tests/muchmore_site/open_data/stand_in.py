"""A server on loopback that behaves as the publishers' servers are documented to."""

import hashlib
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl


@dataclass
class Seen:
    path: str
    headers: dict
    form: dict


def article(pmid):
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article>"
        f"<ArticleTitle>Asthma in cohort {pmid}.</ArticleTitle><Language>eng</Language>"
        "</Article></MedlineCitation></PubmedArticle>"
    )


class StandIn(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        # PMID to entry date, as YYYY/MM/DD.
        self.entered = {}
        self.withheld = set()
        # What the next requests get instead: a status, a body, "cut", or None for no fault.
        self.faults = []
        self.seen = []


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append(Seen(self.path, dict(self.headers), {}))
        body = self.server.files.get(self.path.lstrip("/"))
        if body is None:
            return self.answer(404, b"")
        tag = f'"{hashlib.sha256(body).hexdigest()}"'
        if self.headers["If-Range"] != tag:
            return self.answer(200, body, {"ETag": tag})
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
        if start >= len(body):
            return self.answer(416, b"")
        span = f"bytes {start}-{len(body) - 1}/{len(body)}"
        return self.answer(206, body[start:], {"ETag": tag, "Content-Range": span})

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.server.seen.append(Seen(self.path, dict(self.headers), form))
        reply = self.search(form) if self.path == "/esearch.fcgi" else self.fetch(form)
        self.answer(200, reply.encode())

    def search(self, form):
        first, last = form.get("mindate", "0"), form.get("maxdate", "9")
        found = [pmid for pmid, day in self.server.entered.items() if first <= day <= last]
        ids = "".join(f"<Id>{pmid}</Id>" for pmid in found[: min(int(form["retmax"]), 9999)])
        return f"<eSearchResult><Count>{len(found)}</Count><IdList>{ids}</IdList></eSearchResult>"

    def fetch(self, form):
        ids = [pmid for pmid in form["id"].split(",") if int(pmid) not in self.server.withheld]
        return (
            '<?xml version="1.0" ?>\n<!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd">\n'
            f"<PubmedArticleSet>{''.join(map(article, ids))}</PubmedArticleSet>"
        )

    def answer(self, status, body, headers=None):
        fault = self.server.faults.pop(0) if self.server.faults else None
        if isinstance(fault, int):
            status, body, headers = fault, b"", {}
        elif isinstance(fault, bytes):
            status, body, headers = 200, fault, {}
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    def log_message(self, *arguments):
        pass
