"""`termgames serve`: this computer's own OpenSSH, run as a child with settings of its own."""

import errno
import grp
import ipaddress
import os
import pwd
import re
import select
import shlex
import shutil
import site
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

from termgames import confine
from termgames.arcade.check import ECHO, find_sshd
from termgames.arcade.door import DoorCode, new_door_code, serve_folder
from termgames.arcade.news import news_in_log, news_pipe
from termgames.arcade.visitor import SERVED
from termgames.errors import Failure
from termgames.files import cause_of, write_file
from termgames.i18n import _
from termgames.rooms.shared.adverts import is_locked
from termgames.rooms.shared.listener import listen_on_network
from termgames.rooms.shared.network import is_hidden_by_wsl, reachable_at
from termgames.session import Session
from termgames.text import fit

assert sys.platform != "win32"

MOST_ADDRESSES = 3
LAST_WORDS = 3  # If sshd ends, this many lines of its log say why.
LONGEST_NEWS = 200
PIPE_BYTES = 2**16

# sshd lets any key through, and the forced command then decides who may play. HOME is an empty
# folder, so that the account's shell reads no start-up file, and fish has a place for its own.
_SETTINGS = """\
# termgames serve writes this file afresh at each start.
{listen}
HostKey "{folder}/host_key"
Banner "{folder}/banner"
PidFile none
UsePAM no
StrictModes no
AllowUsers {pattern}
PermitRootLogin prohibit-password
AuthenticationMethods publickey
AuthorizedKeysFile none
AuthorizedKeysCommand {echo} restrict,pty %t %k
AuthorizedKeysCommandUser "{user}"
ForceCommand {command}
SetEnv "HOME={folder}/home"
AcceptEnv LANG
ExposeAuthInfo yes
DisableForwarding yes
PermitUserRC no
PrintMotd no
ClientAliveInterval 15
LoginGraceTime 60
MaxStartups 100:30:200
"""
_UNIT = """\
# Save this as /etc/systemd/system/termgames.service, and run: systemctl enable --now termgames
[Unit]
Description=termgames arcade
After=network.target

[Service]
User={user}
Environment={home}
ExecStart={command}
KillMode=mixed
SuccessExitStatus=143
Restart=on-failure

[Install]
WantedBy=multi-user.target"""


def service_unit(home: str, words: Sequence[str]) -> str:
    """A systemd unit that runs `serve` with those flags."""

    def quoted(word: str) -> str:
        return shlex.quote(word.replace("\\", "\\\\").replace("%", "%%"))

    command = " ".join(map(quoted, [sys.executable, "-m", "termgames", "serve", *words]))
    return _UNIT.format(
        user=_account().pw_name, home=quoted(f"TERMGAMES_HOME={home}"), command=command
    )


def serve(
    session: Session, listen: tuple[str, int], words: Sequence[str], is_confined: bool
) -> None:
    """Serve until Ctrl-C. `words` are the flags of `termgames arcade` for each visitor."""
    sshd = find_sshd()
    user = _account().pw_name
    home = session.library.home
    if _account().pw_shell.endswith(("nologin", "false")):
        raise Failure(_("The account's shell runs no command."))
    if _is_locked_account(user):
        raise Failure(_("OpenSSH admits nobody to a locked root: serve from another account"))
    try:
        if is_confined:
            confine.check()
    except Failure as error:
        message = _("{cause}: serve from an account of its own, or add --unconfined")
        raise Failure(message.format(cause=error)) from None
    # Visitors find the database made or migrated. While it is open here, its journal stays.
    session.database.check_writable()
    session.database.prepare()
    folder = serve_folder(home)
    folder.mkdir(0o700, exist_ok=True)
    with open(folder / "lock", "ab") as lock:
        if is_locked(lock.fileno()):
            raise Failure(_("this data folder is being served already"))
        address, port = _free_place(*listen)
        fingerprint = _host_key(folder / "host_key")
        write_file(str(folder / "banner"), _("No SSH key yet? Run: ssh-keygen -t ed25519") + "\n")
        command = _forced_command(home, words, is_confined)
        _write_settings(sshd, folder, user, command, address, port)
        shutil.rmtree(folder / "home", ignore_errors=True)
        (folder / "home").mkdir(exist_ok=True)
        lines = [*_directions(user, address, port), "", _("Host key: {key}", key=fingerprint)]
        if "--open" not in words:
            with closing(DoorCode(home)) as code:
                lines.append(_("Door code: {code}", code=code.read() or new_door_code(home)))
        if not _can_give_terminals():
            lines.append(_("Visitors will get no screen until /dev/pts is mounted with gid=5."))
        _run(sshd, home, user, "\n".join([*lines, _("Ctrl-C closes the arcade."), ""]))


def _directions(user: str, address: str, port: int) -> list[str]:
    """How visitors get here."""

    def ssh_to(host: str) -> str:
        return f"ssh -p {port} {shlex.quote(f'{user}@{host}')}"

    addresses = [each.ip for each in reachable_at(address)[:MOST_ADDRESSES]]
    if not is_hidden_by_wsl() or ipaddress.ip_address(addresses[0]).is_loopback:
        return [_("Visitors type:"), *map(ssh_to, addresses)]
    return [
        _("WSL2 hides this port from other computers. As Windows' administrator, run:"),
        f"netsh interface portproxy add v4tov4 listenport={port} "
        f"connectaddress={addresses[0]} connectport={port}",
        "netsh advfirewall firewall add rule name=termgames dir=in action=allow "
        f"protocol=TCP localport={port}",
        "",
        _("Visitors then type this, with the address that Windows' ipconfig shows:"),
        ssh_to(_("ADDRESS")),
    ]


def _is_locked_account(user: str) -> bool:
    """Whether sshd would call the account locked. Only root's sshd can tell."""
    with suppress(OSError), open("/etc/shadow", errors="replace") as shadow:
        return os.getuid() == 0 and any(line.startswith(f"{user}:!") for line in shadow)
    return False


def _account() -> pwd.struct_passwd:
    try:
        return pwd.getpwuid(os.getuid())
    except KeyError:
        raise Failure(_("this account has no name, which OpenSSH needs")) from None


def _can_give_terminals() -> bool:
    """Whether sshd can give a visitor's terminal to the group tty, as it insists on doing."""
    with suppress(KeyError):
        group = grp.getgrnam("tty").gr_gid
        ends = os.openpty()
        try:
            os.fchown(ends[1], -1, group)
        except PermissionError:
            return False
        finally:
            for end in ends:
                os.close(end)
    return True


def _free_place(address: str, port: int) -> tuple[str, int]:
    """The address and the port that sshd will get. Port 0 takes a free one."""
    try:
        with listen_on_network(address, port) as sock:
            return sock.getsockname()[0], sock.getsockname()[1]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = _("it is in use")
        else:
            cause = cause_of(error)
        message = _("port {port} cannot be opened ({cause}): choose another with --listen")
        raise Failure(message.format(port=port, cause=cause)) from None


def _host_key(path: Path) -> str:
    """The fingerprint of the arcade's own key, which is made at the first start."""
    if not (keygen := shutil.which("ssh-keygen")):
        raise Failure(_("ssh-keygen is missing: install openssh-client"))
    if not path.exists():
        _output_of(keygen, "-q", "-t", "ed25519", "-N", "", "-C", "termgames", "-f", str(path))
    return _output_of(keygen, "-l", "-f", str(path)).split()[1]


def _output_of(*command: str) -> str:
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise Failure(f"{os.path.basename(command[0])}: {' '.join(done.stderr.split())}")
    return done.stdout


def _forced_command(home: str, words: Sequence[str], is_confined: bool) -> str:
    variables = {name: os.environ[name] for name in ("PYTHONPATH", "TZ") if name in os.environ}
    variables |= {"TERMGAMES_HOME": home, "PYTHONUSERBASE": site.getuserbase()}
    variables[SERVED] = "confined" if is_confined else "unconfined"
    settings = (f"{name}={value}" for name, value in variables.items())
    game = "/usr/bin/env", *settings, sys.executable, "-m", "termgames", "arcade", *words
    return f"cd / && exec {shlex.join(game)}"  # Python would import from the folder that it is in.


def _write_settings(
    sshd: str, folder: Path, user: str, command: str, address: str, port: int
) -> None:
    if not set('"\\\n').isdisjoint(str(folder)):
        raise Failure(_("OpenSSH cannot use a data folder with a quote or a backslash in its path"))
    listen = f"Port {port}" + ("" if address == "::" else f"\nListenAddress {address}")
    settings = _SETTINGS.format(
        listen=listen,
        folder=folder,
        user=user.replace("\\", "\\\\"),
        # sshd would take what follows an @ for a host. A ? stands for any one character.
        pattern=re.sub(r"[^\w.-]", "?", user),
        echo=ECHO,
        command=command,
    )
    path = str(folder / "sshd_config")
    write_file(path, settings)
    # From OpenSSH 9.8 on, a few failed logins would shut out a whole class behind one address.
    if "persourcepenalties" in _settings_in_effect(sshd, path).lower():
        write_file(path, f"{settings}PerSourcePenalties no\n")


def _settings_in_effect(sshd: str, path: str) -> str:
    """What sshd makes of its settings. Root's needs an empty folder, which only a boot makes."""
    try:
        return _output_of(sshd, "-T", "-f", path)
    except Failure as error:
        if not (found := re.search(r"Missing privilege separation directory: (/\S+)", str(error))):
            raise
    try:
        os.makedirs(found[1], 0o755)
    except OSError:
        message = _("root's sshd needs the folder {folder}: make it, or serve from another account")
        raise Failure(message.format(folder=found[1])) from None
    return _output_of(sshd, "-T", "-f", path)


def _run(sshd: str, home: str, user: str, greeting: str) -> None:
    """Run sshd, and print the visitors' news until it or this process is ended."""
    news_pipe(home).unlink(missing_ok=True)
    os.mkfifo(news_pipe(home), 0o600)
    command = sys.executable, "-m", "termgames.arcade.keeper", sshd, "-D", "-e"
    with (
        open(news_pipe(home), "r+b", buffering=0) as news,
        subprocess.Popen(
            [*command, "-f", serve_folder(home) / "sshd_config"],
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        ) as keeper,
    ):
        assert keeper.stdin
        assert keeper.stderr
        last_words = deque[str](maxlen=LAST_WORDS)
        try:
            while True:
                ready = select.select([news, keeper.stderr], [], [])[0]
                if news in ready:
                    _print_news(_lines_from(news))
                if keeper.stderr not in ready:
                    continue
                if not (log := _lines_from(keeper.stderr)):
                    raise Failure(f"sshd: {' '.join(last_words)}")
                last_words += log
                _print_news(news_in_log(line, user) for line in log)
                if greeting and any("Server listening" in line for line in log):
                    print(greeting, flush=True)
                    greeting = ""
        finally:
            keeper.stdin.close()
            keeper.wait()


def _lines_from(pipe: IO[bytes]) -> list[str]:
    """All that a pipe holds now. Each line was written whole."""
    return pipe.read(PIPE_BYTES).decode(errors="replace").splitlines()


def _print_news(lines: Iterable[str]) -> None:
    for line in filter(None, lines):
        print(time.strftime("%H:%M"), fit(line, LONGEST_NEWS), flush=True)
