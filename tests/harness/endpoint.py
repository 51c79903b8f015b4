"""A scripted OpenAI-compatible endpoint, over real HTTP on loopback. It counts for itself what it is sent."""

import asyncio
import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

MODELS = {"model": "solver", "verifier_model": "verifier", "auditor_model": "auditor"}
"""With these names, a request's model tells its role."""

GOOD_AUDIT = "STEP 1: VALID\nVERDICT: AGREE\nPROCESS: VALID\nCOMPUTED: N/A\nNOTE: Sound."


@dataclass
class Request:
    body: dict
    headers: dict
    at: float

    @property
    def model(self):
        return self.body["model"]

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])


@dataclass
class Reply:
    """A script returns one of these, or just the text."""

    text: str | None = ""
    finish_reason: str = "stop"
    delay: float = 0
    status: int = 200
    headers: dict = field(default_factory=dict)
    message: dict = field(default_factory=dict)
    """More fields of the assistant's message."""
    raw: bytes | None = None
    """The whole body, in place of a completion."""
    drip: bool = False
    """Send blank lines for ever, as some servers do while a request waits."""
    gate: threading.Event | None = None
    """Hold the reply until this is set."""

    def body(self):
        if self.raw is not None:
            return self.raw
        if self.status != 200:
            return json.dumps({"error": {"message": self.text, **self.message}}).encode()
        choice = {"message": {"role": "assistant", "content": self.text, **self.message}}
        usage = {"prompt_tokens": 100, "completion_tokens": 50, "total_tokens": 150}
        return json.dumps({"choices": [choice | {"finish_reason": self.finish_reason}], "usage": usage}).encode()


class Endpoint:
    """Replace `script` at any time. A request whose caller has hung up stops counting as in flight."""

    def __init__(self, script=None, *, host="127.0.0.1", port=0, keep_requests=True):
        self.script, self.requests, self.count, self.in_flight, self.peak = script, [], 0, 0, 0
        self.errors, self._keep = [], keep_requests
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._serve, host, port, backlog=4096))
        self.url = f"http://{host}:{self._server.sockets[0].getsockname()[1]}/v1"
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        async def stop():
            self._server.close()
            others = asyncio.all_tasks() - {asyncio.current_task()}
            for task in others:
                task.cancel()
            await asyncio.gather(*others, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        if self.errors:
            raise self.errors[0]

    def reset(self, script):
        self.script, self.requests, self.count, self.peak = script, [], 0, self.in_flight

    def sent_to(self, model):
        return [request for request in self.requests if request.model == model]

    async def _serve(self, reader, writer):
        with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            while True:
                lines = (await reader.readuntil(b"\r\n\r\n")).decode().split("\r\n")[1:-2]
                headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
                body = json.loads(await reader.readexactly(int(headers["content-length"])))
                await self._answer(Request(body, headers, time.monotonic()), reader, writer)
        writer.close()

    async def _answer(self, request, reader, writer):
        self.count += 1
        self.in_flight += 1
        self.peak = max(self.peak, self.in_flight)
        if self._keep:
            self.requests.append(request)
        try:
            try:
                reply = self.script(request)
            except Exception as error:
                self.errors.append(error)
                reply = Reply("the script failed", status=401)
            reply = reply if isinstance(reply, Reply) else Reply(reply)
            if reply.drip:
                writer.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n")
            await _wait(reader, reply.delay)
            while reply.drip or (reply.gate and not reply.gate.is_set()):
                writer.write(b"1\r\n\n\r\n" * reply.drip)
                await _wait(reader, 0.02)
        finally:
            self.in_flight -= 1
        body = reply.body()
        headers = {"Content-Type": "application/json", "Content-Length": len(body), **reply.headers}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        writer.write(f"HTTP/1.1 {reply.status} X\r\n{head}\r\n".encode() + body)


async def _wait(reader, seconds):
    if seconds:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await reader.read(1)
                raise ConnectionError("the caller hung up")


def in_turn(**replies):
    """A script that gives each model's replies in order, and then its last one again and again."""
    left = {"auditor": [GOOD_AUDIT]} | {model: list(texts) for model, texts in replies.items()}
    return lambda request: left[request.model].pop(0) if len(left[request.model]) > 1 else left[request.model][0]


def program(expression, unit=""):
    return f'```python\nresult = {expression}\nprint("COMPUTED:", result, "{unit}")\n```'


def audit(verdict="AGREE", process="VALID", steps="STEP 1: VALID", computed="N/A", note="As stated."):
    return f"{steps}\nVERDICT: {verdict}\nPROCESS: {process}\nCOMPUTED: {computed}\nNOTE: {note}"
