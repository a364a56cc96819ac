"""Ways to stop the command halfway: at a system call, or after some bytes of a connection."""

import contextlib
import re
import select
import socket
import socketserver
import threading
from collections import Counter
from dataclasses import dataclass
from urllib.parse import urlsplit

from harness import COMMAND, need, run

# Patterns, since the calls' names differ from one processor to the next.
RENAMES = "rename|unlink|rmdir"
WRITES = "write|fsync|mkdir|link|symlink"
KILL = "signal=KILL"
FULL_DISK = "error=ENOSPC"


@dataclass
class Step:
    """The command's `number`th use of a system call. Those of its children do not count."""

    call: str
    number: int
    text: str


def traced(words, calls, *flags, log, **options):
    strace = [need("strace"), "-qq", "-y", "-o", log, "-e", f"trace=/^({calls})", *flags]
    # LeakSanitizer cannot work in a traced process.
    options["env"] = options.get("env", {}) | {"LSAN_OPTIONS": "detect_leaks=0"}
    return run(*strace, COMMAND, *words, **options)


def steps_of(words, calls, log, **options):
    """Runs the command, and lists those of `calls` that changed a file."""
    traced(words, calls, log=log, **options)
    steps, counts = [], Counter()
    for line in log.read_text().splitlines():
        if found := re.match(r"(\w+)\(", line):
            counts[found[1]] += 1
            if not re.search(r"^\w+\(\d+<(pipe|anon_inode)| = -1 ", line):
                steps.append(Step(found[1], counts[found[1]], line))
    return steps


def run_until(step, fault, words, log, **options):
    injection = f"inject={step.call}:{fault}:when={step.number}"
    result = traced(words, f"{step.call}$", "-e", injection, log=log, status=None, **options)
    assert re.search("INJECTED|killed by SIGKILL", log.read_text()), f"never came to {step.text}"
    return result


class Relay(socketserver.ThreadingTCPServer):
    """Passes `budget` bytes to and from a server, then calls `on_cut` and hangs up."""

    daemon_threads = True

    def __init__(self, endpoint, budget):
        super().__init__(("127.0.0.1", 0), None)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.target = ("127.0.0.1", urlsplit(endpoint).port)
        self.budget = budget
        self.on_cut = lambda: None
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def finish_request(self, request, _):
        with contextlib.suppress(ConnectionError), socket.create_connection(self.target) as server:
            while self.budget > 0:
                source = select.select([request, server], [], [])[0][0]
                data = source.recv(min(self.budget, 1 << 16))
                if not data:
                    return
                self.budget -= len(data)
                (server if source is request else request).sendall(data)
            self.on_cut()
