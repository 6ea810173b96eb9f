import json
import os
from urllib.parse import parse_qs
from wsgiref.simple_server import make_server

from split import split_bill

PORT = os.getenv("PORT", "8080")


def application(environ, start_response):
    query = parse_qs(environ["QUERY_STRING"])
    try:
        cents = int(query.get("cents", ["0"])[0])
        people = int(query.get("people", ["1"])[0])
        status, answer = "200 OK", {"shares": split_bill(cents, people)}
    except ValueError as problem:
        status, answer = "400 Bad Request", {"error": str(problem)}
    start_response(status, [("Content-Type", "application/json")])
    return [json.dumps(answer).encode()]


if __name__ == "__main__":
    make_server("127.0.0.1", PORT, application).serve_forever()
