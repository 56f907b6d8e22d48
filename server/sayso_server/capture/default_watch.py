"""Notices that the default microphone has changed, where no sound server says so.

PortAudio lists devices only as it starts, and starting it again would close the stream. So another process looks.
"""

import subprocess
import sys
import threading

from sayso_server.capture.devices import find_microphone

LOOK_SECONDS = 5


class DefaultWatch:
    def __init__(self, name: str) -> None:
        self.has_changed = False
        self._closed = threading.Event()
        threading.Thread(target=self._watch, args=[name], daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _watch(self, name: str) -> None:
        command = [sys.executable, "-P", "-m", __name__]
        while not self.has_changed and not self._closed.wait(LOOK_SECONDS):
            look = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
            self.has_changed = look.returncode == 0 and look.stdout != name.encode()


if __name__ == "__main__":
    sys.stdout.buffer.write(find_microphone("").name.encode())
