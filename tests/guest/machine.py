"""One boot of the guest, with a root shell on a serial port."""

import os
import re
import select
import shlex
import subprocess
import time

# Emulation is slow, and slower on a busy host. Only a failure ever waits this long.
PATIENCE_S = 300


class Machine:
    def __init__(self, folder, kernel, initrd):
        self.bus_log = folder / "i2c.bin"
        self.bus_log.touch()
        self._kernel_log = folder / "console.log"
        self._shell_log = folder / "shell.log"
        self._command = [
            *("qemu-system-x86_64", "-accel", "tcg", "-m", "512", "-nodefaults", "-no-reboot"),
            *("-cpu", "Nehalem"),  # lgpio's wheel uses instructions that the default CPU lacks
            *("-nic", "none", "-display", "none", "-kernel", kernel, "-initrd", initrd),
            *("-append", "console=ttyS0 quiet panic=1 systemd.getty_auto=no"),
            *("-drive", f"file={folder / 'card.img'},format=raw,if=virtio"),
            *("-serial", f"file:{self._kernel_log}", "-serial", "stdio"),
            *("-debugcon", f"file:{self.bus_log}"),
        ]
        self._qemu = None
        self._unread = b""

    def plug_in(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self._qemu = subprocess.Popen(self._command, bufsize=0, **pipes)
        self._unread = b""
        self._read_until(rb"CONSOLE-READY\n", 2 * PATIENCE_S)

    def pull_the_plug(self):
        """Whatever the guest has not yet written to its card is lost."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.communicate()
            self._qemu = None

    def wait_until_off(self):
        """The kernel's last words, once the guest has stopped by itself."""
        self._qemu.communicate(timeout=PATIENCE_S)
        self._qemu = None
        return self._kernel_log.read_text(errors="replace")

    def send(self, command):
        self._qemu.stdin.write(f"{command}\n".encode())

    def attempt(self, command, patience_s=PATIENCE_S):
        """The exit status and the output of a shell command."""
        self.send(f'(eval {shlex.quote(command)}) </dev/null 2>&1; echo "<exit $?>"')
        match = self._read_until(rb"<exit (\d+)>\n", patience_s)
        output = match.string[: match.start()].decode(errors="replace").strip()
        with self._shell_log.open("a") as log:
            print(f"# {command}\n{output}", file=log)
        return int(match[1]), output

    def run(self, command, patience_s=PATIENCE_S):
        status, output = self.attempt(command, patience_s)
        assert status == 0, f"{command} exited with {status}:\n{output}"
        return output

    def _read_until(self, pattern, patience_s):
        deadline = time.monotonic() + patience_s
        while not (match := re.search(pattern, self._unread)):
            left = max(0, deadline - time.monotonic())
            ready, _, _ = select.select([self._qemu.stdout], [], [], left)
            assert ready, f"the guest fell silent after: {self._unread[-2000:]}"
            more = os.read(self._qemu.stdout.fileno(), 65536)
            assert more, f"the guest stopped after: {self._unread[-2000:]}"
            self._unread += more
        self._unread = self._unread[match.end() :]
        return match


def wait_for(condition, what):
    """The first true result of `condition`."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return result
