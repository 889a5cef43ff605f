"""`watchword serve` over HTTP in a process of its own, which can have one guard patched out."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import watchword

_IMPORT_ROOTS = (Path(__file__).parents[1], Path(watchword.__file__).parents[1])


class ServerProcess:
    """`program` is the module to run, and its arguments before `serve`."""

    def __init__(self, env, log, program=("watchword",)):
        # Nothing of the developer's environment or home goes along: it could name a real tenant.
        self.env = env | {
            **{name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ},
            **dict.fromkeys(("HOME", "USERPROFILE"), str(log.parent)),
            "PYTHONPATH": os.pathsep.join(map(str, _IMPORT_ROOTS)),
        }
        self.url, self._log, self._program = None, log, program

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self._log.open("ab") as output:
            self._log_start = output.tell()
            command = [sys.executable, "-m", *self._program, "serve", "--transport", "http", "--port", "0"]
            self._process = subprocess.Popen(
                command, env=self.env, cwd=self._log.parent, stdout=output, stderr=output
            )

    def wait_until_listening(self):
        deadline = time.monotonic() + 60
        while not (listening := re.search(r"Listening on (http://[\w.:/]+)", self._output())):
            assert self._process.poll() is None and time.monotonic() < deadline, self._output()
            time.sleep(0.05)
        self.url = listening[1]

    def stop(self):
        self.url = None
        self._process.terminate()
        assert self._process.wait(60) == 0, self._output()[-2000:]

    def kill(self):
        self.url = None
        self._process.kill()
        self._process.wait()

    def _output(self):
        return self._log.read_bytes()[self._log_start :].decode(errors="replace")
