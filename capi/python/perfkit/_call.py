"""One long call: its settings, its callbacks, and Ctrl-C."""

import contextvars
import ctypes
import difflib
import math
import os
import threading
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _abi
from ._library import H, check, encode, functions, make, natural


class CancelToken:
    """Stops the calls that got it as `cancel`, with CancelledError. It stays cancelled.

    Ctrl-C and an exception from a callback cancel the token of the call that they end.
    """

    def __init__(self) -> None:
        self._handle = make(_abi.Token, "token_new")

    def cancel(self) -> None:
        """Safe from any thread, and from a signal handler."""
        functions["token_cancel"](self._handle)


def checked(given: Mapping[str, object], allowed: type) -> dict[str, Any]:
    """The keyword arguments that are not None, once all are known to the TypedDict `allowed`."""
    known = allowed.__annotations__
    for name in given:
        if name not in known:
            close = difflib.get_close_matches(name, known, n=1)
            hint = f"did you mean '{close[0]}'?" if close else f"choose from {', '.join(known)}"
            raise TypeError(f"unexpected keyword argument '{name}'; {hint}")
    return {name: value for name, value in given.items() if value is not None}


def lasting(settings: Mapping[str, object]) -> dict[str, Any]:
    """The settings that still mean something in another process."""
    return {name: value for name, value in settings.items() if name not in ("progress", "cancel")}


def _word(item: Any) -> bytes:
    return encode(str(item) if isinstance(item, int | float) else item)


def _words(value: Any) -> Iterable[bytes]:
    if isinstance(value, Mapping):
        return (encode(name) + b"=" + _word(item) for name, item in value.items())
    if isinstance(value, str | bytes | os.PathLike | int | float):
        return [_word(value)]
    return map(_word, value)


class Call:
    """Keeps alive the callbacks that the library holds, so it must outlive their use."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.options = make(_abi.Options, "options_new")
        self._token = settings.get("cancel") or CancelToken()
        self._callbacks: list[object] = []
        self._raised: list[BaseException] = []
        if not isinstance(self._token, CancelToken):
            raise TypeError("`cancel` must be a perfkit.CancelToken")
        check("options_set_token", self.options, self._token._handle)
        for name, value in settings.items():
            try:
                self._set(name, value)
            except TypeError as error:
                raise TypeError(f"`{name}` has the wrong type: {error}") from None

    def _set(self, name: str, value: Any) -> None:
        if value is None or name == "cancel":
            return
        if name == "progress":
            report = self.callback(
                _abi.PROGRESS_FN, lambda task, done, total: value(task.decode(), done, total)
            )
            check("options_set_progress", self.options, report, None, _abi.DESTROY_FN())
        elif name == "output":
            relay = self.callback(
                _abi.OUTPUT_FN, lambda stream, at, size: value(stream, ctypes.string_at(at, size))
            )
            check("options_set_output", self.options, relay, None, _abi.DESTROY_FN())
        else:
            self._set_numbered(name, value)

    def _set_numbered(self, name: str, value: Any) -> None:
        number, kind = _abi.OPTIONS[name]
        if kind == "duration":
            value = math.ceil(ctypes.c_double(value).value * 1000)
        match kind:
            case "flag":
                check("options_set_flag", self.options, number, bool(value))
            case "integer" | "duration":
                check("options_set_integer", self.options, number, natural(value, name))
            case "real":
                check("options_set_real", self.options, number, ctypes.c_double(value))
            case "text" | "path" | "word":
                check("options_set_text", self.options, number, encode(value))
            case "list" | "pairs":
                for word in _words(value):
                    check("options_add_text", self.options, number, word)

    def callback(self, kind: Any, function: Callable[..., object]) -> object:
        """ctypes would swallow an exception, so it stops the call instead, and `run` raises it."""
        raised = self._raised

        def guarded(_context: object, *arguments: object) -> int:
            try:
                if not raised:
                    function(*arguments)
            except BaseException as exception:
                raised.append(exception)
            return len(raised)

        self._callbacks.append(kind(guarded))
        return self._callbacks[-1]

    def make(self, kind: type[H], name: str, *arguments: object) -> H:
        return make(kind, name, *arguments, run=self.run)

    def run(self, name: str, *arguments: object) -> None:
        finished = threading.Event()

        def work() -> None:
            try:
                check(name, *arguments)
            except BaseException as exception:
                self._raised.append(exception)
            finally:
                finished.set()

        if threading.current_thread() is threading.main_thread():
            self._run_beside(work, finished)
        else:
            work()
        if self._raised:
            try:
                raise self._raised[0]
            finally:
                self._raised.clear()

    def _run_beside(self, work: Callable[[], None], finished: threading.Event) -> None:
        """Python handles signals only between the main thread's bytecodes, so that one waits."""
        worker = threading.Thread(
            target=contextvars.copy_context().run, args=[work], name="perfkit", daemon=True
        )
        try:
            try:
                worker.start()
            except RuntimeError:  # No thread can start while the interpreter exits.
                work()
            # In steps, since a signal that lands on another thread does not wake this one.
            while not finished.wait(0.1):
                pass
        except BaseException:
            self._token.cancel()
            # The call reaps its children and removes its files first. A second Ctrl-C leaves it.
            if worker.ident is not None:
                finished.wait()
            raise
