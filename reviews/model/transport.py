"""One HTTP attempt through the openai client, under a wall-clock deadline.

The client's own timeout is for each read, so a server that drips blank lines outlasts it. A coroutine can
be cancelled at any point, so every thread hands its request to one event loop and waits.
"""

import asyncio
import os
import threading
from functools import lru_cache
from typing import Any

import httpx2
import openai

from reviews.model.endpoint import Endpoint
from reviews.model.response import Hiccup, Response
from values.messages import say

CONNECT_SECONDS = 10
LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Transport:
    def __init__(self, endpoint: Endpoint) -> None:
        self._host = endpoint.host
        self._key = endpoint.api_key.get_secret_value()
        self._loop = _running_loop(os.getpid())
        self._client = openai.AsyncOpenAI(
            base_url=endpoint.base_url,
            api_key=self._key or "none",
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
            http_client=openai.DefaultAsyncHttpxClient(
                follow_redirects=False, trust_env=endpoint.host not in LOOPBACK
            ),
        )
        # The client fills these from OPENAI_* variables, which belong to some other program.
        self._client.organization = self._client.project = None
        self._client._custom_headers = {}

    def post(self, body: dict[str, Any], seconds: float) -> Response:
        """Raises TimeoutError once `seconds` have passed, and closes the connection."""
        sending = asyncio.wait_for(self._send(body), seconds)
        response = asyncio.run_coroutine_threadsafe(sending, self._loop).result()
        text = response.text
        if len(self._key) >= 8:  # a shorter one is a placeholder, such as "ollama"
            text = text.replace(self._key, "[key]")
        return Response(response.status_code, text, response.headers.get("retry-after", ""))

    async def _send(self, body: dict[str, Any]) -> httpx2.Response:
        try:
            return await self._client.post("/chat/completions", body=body, cast_to=httpx2.Response)
        except openai.APIStatusError as error:
            return error.response
        except (openai.APIConnectionError, httpx2.HTTPError):
            message = say("The model's endpoint at %(host)s could not be reached.", host=self._host)
            raise Hiccup(message) from None


@lru_cache(maxsize=8)
def transport_to(endpoint: Endpoint, process: int) -> Transport:
    """Connections are shared within a process, and never across a fork."""
    return Transport(endpoint)


@lru_cache(maxsize=1)
def _running_loop(process: int) -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="model-calls", daemon=True).start()
    return loop
