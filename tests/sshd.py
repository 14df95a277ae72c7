"""A throw-away OpenSSH server on 127.0.0.1, configured by --print-sshd-config."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.helpers import SCRIPT

SSHD = "/usr/sbin/sshd"
# The account exists only in sshd's own mount namespace. It is root under another name,
# so that it can run a command that was installed anywhere.
_START = """mount --bind "$1/passwd" /etc/passwd && mount -t tmpfs -o mode=755 t /run &&
    mkdir /run/sshd && exec timeout "$2" /usr/sbin/sshd -D -e -f "$1/sshd_config" """


def why_not():
    """The reason that sshd cannot be started here, if there is one."""
    if sys.platform != "linux" or not (os.path.exists(SSHD) and shutil.which("ssh")):
        return "needs Linux with OpenSSH's server and client"
    if subprocess.run(["unshare", "-m", "true"], capture_output=True).returncode:
        return "needs root, to give sshd a throw-away account"
    return None


class Arcade:
    def __init__(self, *flags, lifetime=300):
        self.folder = Path(tempfile.mkdtemp(prefix="arcade "))
        self.home = self.folder / "data"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._configure(flags)
        with open(self.folder / "log", "w") as log:
            command = ["unshare", "-m", "sh", "-c", _START, "sh", self.folder, str(lifetime)]
            self._process = subprocess.Popen(command, stderr=log)
        self.pid = self._process.pid
        deadline = time.monotonic() + 30
        while "Server listening" not in (said := (self.folder / "log").read_text()):
            assert self._process.poll() is None and time.monotonic() < deadline, said
            time.sleep(0.02)

    def key(self, name):
        path = self.folder / name
        if not path.exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
            with open(self.folder / "authorized_keys", "a") as keys:
                keys.write(path.with_suffix(".pub").read_text())
        return path

    def ssh(self, name, *options):
        """The client's command line; with no name, a guest's."""
        login = ["-i", str(self.key(name)), "play@127.0.0.1"] if name else ["guest@127.0.0.1"]
        return [
            "ssh", "-F", "/dev/null", "-p", str(self.port), "-oIdentitiesOnly=yes",
            "-oIdentityAgent=none", "-oBatchMode=yes", "-oUserKnownHostsFile=/dev/null",
            "-oStrictHostKeyChecking=no", "-oLogLevel=ERROR", "-oKexAlgorithms=curve25519-sha256",
            *options, *login,
        ]  # fmt: skip

    def close(self):
        self._process.terminate()
        self._process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _configure(self, flags):
        folder = self.folder
        accounts = f"play:x:0:0::{folder}:/bin/sh\nguest::0:0::{folder}:/bin/sh\n"
        (folder / "passwd").write_text(Path("/etc/passwd").read_text() + accounts)
        play, guest = (
            subprocess.check_output(
                [SCRIPT, "arcade", "--print-sshd-config", "--user", user, *flags],
                env={**os.environ, "TERMGAMES_HOME": str(self.home)},
                text=True,
            )
            for user in ("play", "guest")
        )
        (folder / "sshd_config").write_text(
            f'ListenAddress 127.0.0.1:{self.port}\nHostKey "{self.key("host")}"\n'
            f'AuthorizedKeysFile "{folder}/authorized_keys"\nPidFile none\nStrictModes no\n'
            "UsePAM no\nPermitRootLogin yes\nMaxStartups 200\nSubsystem sftp internal-sftp\n"
            f"{play}{guest}    PermitEmptyPasswords yes\n"
        )
