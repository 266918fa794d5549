"""Odds are weighed in other processes, so that play never waits for the interpreter, and a question can be dropped."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from collections import OrderedDict
from contextlib import suppress
from hashlib import sha256
from queue import SimpleQueue
from threading import BoundedSemaphore, Thread

import msgspec
from starlette.requests import Request

from zerohp.errors import ZerohpError
from zerohp.web.workshop.questions import Asked, Weighed, answer

MOST_AT_ONCE = 2
MOST_SECONDS = 120
_REMEMBERED = 16
_GLANCE = 0.05
_START = f"from {__name__} import serve; serve()"

Reply = Weighed | tuple[str, str | None] | str
"""The answer, a refusal with its field, or the traceback of a fault."""


def serve() -> None:
    """The worker's side. It ends the moment that the server does, even in the middle of a question."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    questions: SimpleQueue[Asked] = SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                questions.put(pickle.load(sys.stdin.buffer))
        os._exit(0)

    Thread(target=listen, daemon=True).start()
    while True:
        reply: Reply
        try:
            reply = answer(questions.get())
        except ZerohpError as error:
            reply = str(error), error.field
        except Exception:
            reply = traceback.format_exc()
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()


class _Worker:
    def __init__(self) -> None:
        pipe = subprocess.PIPE
        command = [sys.executable, "-P", "-c", _START]
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)

    def ask(self, asked: Asked) -> Reply:
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump(asked, self.process.stdin)
            self.process.stdin.flush()
            reply: Reply = pickle.load(self.process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.stop()
            return "The odds were stopped before they were done. Ask again.", None
        return reply

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:
            pass


_turns = BoundedSemaphore(MOST_AT_ONCE)
_spare: list[_Worker] = []
_answers: OrderedDict[bytes, Weighed] = OrderedDict()


async def weighed(request: Request, asked: Asked) -> Weighed:
    """Recent answers are kept, so that a download does not weigh its page again."""
    key = sha256(msgspec.json.encode(asked, enc_hook=repr)).digest()
    if key not in _answers:
        reply = await _in_turn(request, asked)
        if isinstance(reply, str):
            raise RuntimeError(reply)
        if isinstance(reply, tuple):
            raise ZerohpError(reply[0], field=reply[1])
        _answers[key] = reply
        while len(_answers) > _REMEMBERED:
            _answers.popitem(last=False)
    return _answers[key]


async def _in_turn(request: Request, asked: Asked) -> Reply:
    deadline = time.monotonic() + MOST_SECONDS

    async def still_wanted() -> None:
        if request.app.state.live.closed or await request.is_disconnected():
            raise ZerohpError("The odds were stopped before they were done. Ask again.")
        if time.monotonic() > deadline:
            raise ZerohpError(f"That took over {MOST_SECONDS} seconds. Narrow it, or ask zerohp odds in a terminal.")

    while not _turns.acquire(blocking=False):
        await asyncio.sleep(_GLANCE)
        await still_wanted()
    try:
        worker = _spare.pop() if _spare and _spare[-1].process.poll() is None else _Worker()
        reply = asyncio.ensure_future(asyncio.to_thread(worker.ask, asked))
        try:
            while not (await asyncio.wait([reply], timeout=_GLANCE))[0]:
                await still_wanted()
        finally:
            if not reply.done():
                worker.process.kill()
        for other in _spare:
            other.stop()
        _spare[:] = [worker]
        return reply.result()
    finally:
        _turns.release()
