"""Throw-away arcades on 127.0.0.1: by `termgames serve`, or by the recipe for a system's sshd."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness.helpers import ROOT, SCRIPT
from harness.referees import end_referees

# OPENSSH_FOLDER may name a folder with another sshd and ssh than the system's.
FOLDER = os.environ.get("OPENSSH_FOLDER")
SSHD, SSH = (f"{FOLDER}/sshd", f"{FOLDER}/ssh") if FOLDER else ("/usr/sbin/sshd", "ssh")
HAS_PAM = not FOLDER
EXEMPT = "PerSourcePenaltyExemptList 127.0.0.1"  # The tests fail to log in on purpose.
# The account exists only in sshd's own mount namespace. It is root under another name,
# so that it can run a command that was installed anywhere.
_START = """for file in passwd shadow pam.d/sshd
    do mount --bind "$1/${file#*/}" /etc/$file; done &&
    mount -t tmpfs -o mode=755 t /run && mkdir /run/sshd && shift && exec "$@" """
# PAM is on, as in Debian, and overrides the visitor's LANG. Guests come in as the manual says.
_PAM = """auth sufficient pam_succeed_if.so quiet user = play
auth required pam_unix.so
account required pam_unix.so
session required pam_env.so readenv=1 [envfile={folder}/locale]
"""


def why_not():
    """The reason that sshd cannot be started here, if there is one."""
    if sys.platform != "linux" or not (os.path.exists(SSHD) and shutil.which(SSH)):
        return "needs Linux with OpenSSH's server and client"
    if subprocess.run(["unshare", "-m", "true"], capture_output=True).returncode:
        return "needs root, to give sshd a throw-away account"
    return None


class Arcade:
    user = "play"

    def __init__(self, *flags, lifetime=300):
        self.folder = Path(tempfile.mkdtemp(prefix="arcade "))
        self.home = self.folder / "data"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._configure(flags)
        with open(self.folder / "log", "w") as log:
            sshd = "timeout", str(lifetime), SSHD, "-D", "-e", "-f", self.folder / "sshd_config"
            self._process = subprocess.Popen(self.inside(*sshd), stderr=log)
        self.pid = self._process.pid
        deadline = time.monotonic() + 30
        while "Server listening" not in (said := (self.folder / "log").read_text()):
            assert self._process.poll() is None, said
            assert time.monotonic() < deadline, said
            time.sleep(0.02)

    def inside(self, *command):
        """As the host's administrator would run it."""
        path = f"PATH={os.path.dirname(SSHD)}:{os.environ['PATH']}"
        return ["unshare", "-m", "sh", "-c", _START, "sh", self.folder, "env", path, *command]

    def key(self, name, kind="ed25519", registered=True):
        path = self.folder / name
        if not path.exists():
            bits = ["-b", "2048"] if kind == "rsa" else []  # the default takes seconds
            subprocess.run(
                ["ssh-keygen", "-q", "-t", kind, *bits, "-N", "", "-f", path], check=True
            )
            with open(self.folder / "authorized_keys", "a") as keys:
                keys.write(path.with_suffix(".pub").read_text() * registered)
        return path

    def ssh(self, name, *options):
        """The client's command line; with no name, a guest's."""
        login = (
            ["-i", str(self.key(name))] if name else ["-oPubkeyAuthentication=no", "-oBatchMode=no"]
        )
        return [
            SSH,
            "-F",
            "/dev/null",
            "-p",
            str(self.port),
            "-oIdentitiesOnly=yes",
            "-oIdentityAgent=none",
            "-oUserKnownHostsFile=/dev/null",
            "-oStrictHostKeyChecking=no",
            "-oLogLevel=ERROR",
            "-oKexAlgorithms=curve25519-sha256",
            *options,
            *login,
            "-oBatchMode=yes",
            f"{self.user}@127.0.0.1",
        ]

    def close(self):
        self._process.terminate()
        self._process.wait()
        end_referees(self.home)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _configure(self, flags):
        folder = self.folder
        accounts = f"play:x:0:0::{folder}:{folder}/shell\nother:x:0:0::{folder}:/bin/sh\n"
        shell = subprocess.check_output([SCRIPT, "arcade", "--print-shell"], text=True)
        own_file = f'"{folder}/termgames.conf"'
        (folder / "shell").write_text(
            shell.replace("/etc/ssh/sshd_config.d/termgames.conf", own_file)
        )
        (folder / "shell").chmod(0o755)
        (folder / "passwd").write_text(Path("/etc/passwd").read_text() + accounts)
        locked = "!" if HAS_PAM else "*"
        (folder / "shadow").write_text(f"play:{locked}:::::::\nother:{locked}:::::::\n")
        (folder / "sshd").write_text(_PAM.format(folder=folder) if HAS_PAM else "")
        (folder / "locale").write_text("LANG=C.UTF-8\n")
        self.write_arcades_file(*flags)
        (folder / "sshd_config").write_text(
            f'Include "{folder}/termgames.conf"\n'
            f'ListenAddress 127.0.0.1:{self.port}\nHostKey "{self.key("host")}"\n'
            f'AuthorizedKeysFile "{folder}/authorized_keys"\nPidFile none\nStrictModes no\n'
            f"{'UsePAM yes' if HAS_PAM else ''}\n"
            "PermitRootLogin yes\nMaxStartups 200\nSubsystem sftp internal-sftp\n"
            f"{'' if HAS_PAM else EXEMPT}\n"
            "AcceptEnv LANG\nPasswordAuthentication no\nKbdInteractiveAuthentication yes\n"
        )

    def write_arcades_file(self, *flags):
        env = {**os.environ, "TERMGAMES_HOME": str(self.home)}
        text = subprocess.check_output([SCRIPT, "arcade", "--print-sshd-config", *flags], env=env)
        (self.folder / "termgames.conf").write_bytes(text)


class Served(Arcade):
    """`termgames serve`, run by an ordinary account that exists only in its own mount namespace."""

    UID = 54321

    def __init__(self, *flags, lifetime=300, prepare=lambda home: None, user="play", shell="bash"):
        self.user = user
        self.folder = folder = Path(tempfile.mkdtemp(prefix="serve "))
        self.home = folder / "data"
        prepare(self.home)
        account = f"{user}:x:{self.UID}:{self.UID}::{folder}:{shutil.which(shell)}\n"
        (folder / "passwd").write_text(Path("/etc/passwd").read_text() + account)
        subprocess.run(["chown", "-R", f"{self.UID}:{self.UID}", folder], check=True)
        serve = "timeout", str(lifetime), SCRIPT, "serve", "--listen", "127.0.0.1:0", *flags
        with open(folder / "log", "w") as log:
            self._process = subprocess.Popen(self.inside(*serve), stdout=log, stderr=log)
        self.pid = self._process.pid
        deadline = time.monotonic() + 30
        while "Ctrl-C" not in self.said:
            assert self._process.poll() is None, self.said
            assert time.monotonic() < deadline, self.said
            time.sleep(0.02)
        self.port = int(re.search(rf"ssh -p (\d+) '?{re.escape(user)}@127.0.0.1'?\n", self.said)[1])

    @property
    def said(self):
        return (self.folder / "log").read_text()

    def inside(self, *command):
        """As the host would run it. A folder of root's on the way to Python is opened up."""
        openssh = Path(FOLDER or "/").parent  # Its helpers lie beside the folder of its programs.
        needed = {Path(each).resolve() for each in (sys.prefix, sys.base_prefix, ROOT, openssh)}
        steps = [["mount", "--bind", self.folder / "passwd", "/etc/passwd"]]
        closed = {up for path in needed for up in path.parents if not up.stat().st_mode & 1}
        for number, folder in enumerate(sorted(closed)):
            stash = f"/run/{number}"
            steps += ["mkdir", stash], ["mount", "--rbind", folder, stash]
            steps.append(["mount", "-t", "tmpfs", "-o", "mode=755", "t", folder])
            for path in sorted(each for each in needed if folder in each.parents):
                steps += (
                    ["mkdir", "-p", path],
                    ["mount", "--bind", stash / path.relative_to(folder), path],
                )
        steps.insert(0, ["mount", "-t", "tmpfs", "t", "/run"])
        # An ordinary account's sshd needs the usual group on its terminals.
        steps.append(
            ["mount", "-t", "devpts", "-o", "gid=5,mode=620,ptmxmode=666", "t", "/dev/pts"]
        )
        script = " && ".join(shlex.join(map(str, step)) for step in steps) + ' && cd / && exec "$@"'
        account = "setpriv", f"--reuid={self.UID}", f"--regid={self.UID}", "--clear-groups"
        variables = f"PATH={os.path.dirname(SSHD)}:/usr/bin:/bin", f"TERMGAMES_HOME={self.home}"
        environment = "env", "-i", "LANG=C.UTF-8", f"HOME={self.folder}", *variables
        return ["unshare", "-m", "sh", "-c", script, "sh", *account, *environment, *command]

    def run(self, *words):
        """Run a command of the host's."""
        return subprocess.run(
            self.inside(SCRIPT, *words), capture_output=True, text=True, timeout=60
        )
