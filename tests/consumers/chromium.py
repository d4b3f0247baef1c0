"""Headless Chromium, driven through the pipe of its DevTools protocol."""

import fcntl
import json
import os
import shutil
import signal
from base64 import b64decode
from itertools import count

_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
)


class Chromium:
    """One tab. `events` are those since the last page was opened."""

    def __init__(self, profile):
        program = shutil.which("chromium")
        command = [program, *_FLAGS.split(), f"--user-data-dir={profile}", "about:blank"]
        command += ["--no-sandbox"] if os.geteuid() == 0 else []
        (its_input, self._out), (self._in, its_output) = os.pipe(), os.pipe()
        # It listens on descriptor 3 and answers on 4, so its ends must not have those numbers yet.
        ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (its_input, its_output)]
        actions = [(os.POSIX_SPAWN_DUP2, end, number) for number, end in enumerate(ends, 3)]
        self._pid = os.posix_spawn(program, command, os.environ, file_actions=actions, setsid=True)
        for end in (its_input, its_output, *ends):
            os.close(end)
        self._numbers, self._unread, self._session, self.events = count(1), b"", {}, []
        target = self.ask("Target.createTarget", url="about:blank")
        self._session = self.ask("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Network", "Log"):
            self.ask(f"{domain}.enable")

    def close(self):
        os.killpg(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)
        os.close(self._in)
        os.close(self._out)

    def open(self, path, width=390):
        """By default, on a phone."""
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 700}
        self.ask("Emulation.setDeviceMetricsOverride", **screen)
        self.events.clear()
        self.ask("Page.navigate", url=path.as_uri())
        while not self.heard("Page.loadEventFired"):
            self.events.append(self._receive())

    def heard(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def value(self, expression):
        answer = self.ask(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def click(self, selector):
        x, y = self.value(
            f"{{const it = document.querySelector({selector!r}); it.scrollIntoView();"
            "const box = it.getBoundingClientRect(); [box.x + 20, box.y + box.height / 2]}"
        )
        for kind in ("mousePressed", "mouseReleased"):
            self.ask("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def pdf(self, width=8.27, height=11.69):
        """By default on A4, in inches."""
        return b64decode(self.ask("Page.printToPDF", paperWidth=width, paperHeight=height)["data"])

    def ask(self, method, **params):
        number = next(self._numbers)
        request = {"id": number, "method": method, "params": params, **self._session}
        os.write(self._out, json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != number:
            self.events.append(message)
        assert "error" not in message, message
        return message["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            chunk = os.read(self._in, 1 << 20)
            assert chunk, "Chromium has ended"
            self._unread += chunk
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)
