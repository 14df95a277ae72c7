"""The file for sshd's configuration, and looking over an arcade's set-up without touching it."""

from __future__ import annotations

import grp
import os
import pwd
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from termgames.errors import BadInput, Failure
from termgames.i18n import _

assert sys.platform != "win32"

_TEMPLATE = """\
# Written by termgames. Replace this file to change it: of two blocks, sshd obeys the first.
Match User {user}
    ForceCommand {command}
    ExposeAuthInfo yes
    ClientAliveInterval 15
    ClientAliveCountMax 3
    PermitTTY yes
    DisableForwarding yes
    AllowAgentForwarding no
    AllowStreamLocalForwarding no
    AllowTcpForwarding no
    X11Forwarding no
    PermitTunnel no
    PermitUserRC no"""


_ANY_KEY = """
    AuthorizedKeysCommand {echo} restrict,pty %t %k
    AuthorizedKeysCommandUser nobody"""
FILE = "/etc/ssh/sshd_config.d/termgames.conf"
OLD_FILE = "/etc/ssh/sshd_config.d/startups.conf"  # The recipe of version 3 wrote this.
ECHO = "/usr/bin/echo" if os.path.exists("/usr/bin/echo") else "/bin/echo"
# With this as the account's login shell, nothing else runs if sshd's settings are lost.
SHELL = f"""\
#!/bin/sh
forced=$(sed -n 's/^ *ForceCommand //p' {FILE} 2>/dev/null)
[ -n "$forced" ] && [ "$2" = "$forced" ] && exec /bin/sh -c "$forced"
echo "The arcade is closed." >&2
exit 1"""


def check_account(user: str) -> None:
    if not re.fullmatch(r"\w[\w.-]*", user, re.ASCII):
        raise BadInput(_("--user must be the name of an account"))


def block(user: str, flags: Sequence[str], home: str | None) -> str:
    check_account(user)
    config = _TEMPLATE.format(user=user, command=shlex.join([*_program(), "arcade", *flags]))
    if "--open" in flags:
        config += _ANY_KEY.format(echo=ECHO)
    if home:
        quoted = re.sub(r'["\\]', r"\\\g<0>", home)
        config += f'\n    SetEnv "TERMGAMES_HOME={quoted}"'
    return config


def _program() -> list[str]:
    script = os.path.abspath(sys.argv[0])
    if os.path.basename(script) == "termgames":
        return [script]
    return [sys.executable, "-m", "termgames"]


_FORWARDING = (
    "allowtcpforwarding",
    "allowagentforwarding",
    "allowstreamlocalforwarding",
    "x11forwarding",
)


class Problem(NamedTuple):
    what: str
    remedy: str


class Setup(NamedTuple):
    """What is known about the host, for the checks to judge."""

    account: pwd.struct_passwd
    sshd: Mapping[str, str]  # sshd applies these settings to the account.
    password: str | None  # The entry comes from the shadow file, if that can be read.
    pam_admits: bool  # PAM lets the account in with no password.
    groups: Sequence[str] = ()

    @classmethod
    def read(cls, user: str, config: str | None) -> Setup:
        check_account(user)
        try:
            account = pwd.getpwnam(user)
        except KeyError:
            raise Failure(
                _("there is no account called {user}: make it with adduser", user=user)
            ) from None
        stored = re.search(rf"^{re.escape(user)}:([^:]*)", _text_of("/etc/shadow"), re.MULTILINE)
        if account.pw_passwd != "x":
            password = account.pw_passwd
        elif stored:
            password = stored[1]
        else:
            password = None
        rule = rf"^auth\s+sufficient\s+pam_succeed_if.*\buser = {re.escape(user)}\b"
        pam_admits = bool(re.search(rule, _text_of("/etc/pam.d/sshd"), re.MULTILINE))
        numbers = os.getgrouplist(user, account.pw_gid)
        groups = [group.gr_name for group in grp.getgrall() if group.gr_gid in numbers]
        return cls(account, _effective(user, config), password, pam_admits, groups)

    @property
    def data_folder(self) -> str:
        home = re.search(r"^TERMGAMES_HOME=(.*)", self.sshd.get("setenv", ""), re.MULTILINE)
        usual = ".local/share"
        if sys.platform == "darwin":
            usual = "Library/Application Support"
        if home:
            return home[1]
        return os.path.join(self.account.pw_dir, usual, "termgames")

    @property
    def has_password(self) -> bool:
        return self.password is not None and not self.password.startswith(("!", "*"))

    @property
    def admits_guests(self) -> bool:
        interactive = self.is_on("kbdinteractiveauthentication") and self.is_on("usepam")
        if self.sshd.get("authenticationmethods") == "publickey":
            return False
        by_password = self.has_password and (self.is_on("passwordauthentication") or interactive)
        return by_password or (self.pam_admits and interactive)

    def is_on(self, setting: str) -> bool:
        return self.sshd.get(setting, "no") not in ("no", "none")


def problems(setup: Setup) -> Iterator[Problem]:
    for kind in _of_the_command, _of_access, _of_logging_in, _of_the_folder:
        yield from kind(setup)


def _of_the_command(setup: Setup) -> Iterator[Problem]:
    rewrite = _("Write --print-sshd-config to {file}, and reload sshd.", file=FILE)
    try:
        command = shlex.split(setup.sshd.get("forcecommand", ""))
    except ValueError:
        command = []
    if "arcade" not in command:
        yield Problem(_("The arcade is not the forced command, so visitors get a shell."), rewrite)
    elif not shutil.which(command[0]):
        yield Problem(
            _("The forced command {command} does not exist.", command=command[0]), rewrite
        )
    forwards = any(map(setup.is_on, _FORWARDING)) and not setup.is_on("disableforwarding")
    if forwards or setup.is_on("permittunnel") or setup.is_on("permituserrc"):
        yield Problem(_("Forwarding, tunnels or user rc files are left on."), rewrite)
    if not (setup.is_on("exposeauthinfo") and setup.is_on("permittty")):
        yield Problem(_("ExposeAuthInfo or PermitTTY is off: keys and screens need them."), rewrite)
    own_shell = _("Write --print-shell to a file, and make that the account's shell with chsh.")
    if setup.account.pw_shell.endswith(("nologin", "false")):
        yield Problem(_("The account's shell runs no command."), own_shell)
    elif "ForceCommand" not in _text_of(setup.account.pw_shell):
        yield Problem(_("If sshd's settings are ever lost, visitors get a shell."), own_shell)
    if "MaxStartups 100:30:200" in _text_of(OLD_FILE):
        what = _("{file} loosens the limits of the whole server.", file=OLD_FILE)
        yield Problem(what, _("Delete it, and reload sshd."))


def _of_access(setup: Setup) -> Iterator[Problem]:
    user = setup.account.pw_name
    for kind, names in ("Users", [user]), ("Groups", setup.groups):
        allowed = setup.sshd.get(f"allow{kind.lower()}", "").split()
        denied = setup.sshd.get(f"deny{kind.lower()}", "").split()
        # A pattern such as play@10.* allows some visitors, and denies only some.
        if allowed and not _any_fits(names, [each.partition("@")[0] for each in allowed]):
            what = _("{setting} shuts {user} out.", setting=f"Allow{kind}", user=user)
            yield Problem(what, _("Add the account, or one of its groups, and reload sshd."))
        if _any_fits(names, [each.removesuffix("@*") for each in denied]):
            what = _("{setting} shuts {user} out.", setting=f"Deny{kind}", user=user)
            yield Problem(what, _("Take the account, or its group, out of it, and reload sshd."))


def _any_fits(names: Sequence[str], patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for name in names for pattern in patterns)


def _of_logging_in(setup: Setup) -> Iterator[Problem]:
    user = setup.account.pw_name
    if (setup.has_password or setup.pam_admits) and not setup.admits_guests:
        yield Problem(
            _("Guests cannot log in: sshd offers them no way."),
            _("Turn on PasswordAuthentication, or KbdInteractiveAuthentication with UsePAM."),
        )
    if (
        setup.password == ""
        and setup.is_on("permitemptypasswords")
        and setup.is_on("passwordauthentication")
    ):
        yield Problem(
            _("The empty password makes guests of those with a key too."), f"passwd -l {user}"
        )
    if (setup.password or "").startswith("!") and not setup.is_on("usepam"):
        yield Problem(
            _("The account is locked, and without PAM even keys are refused."),
            f"usermod -p '*' {user}",
        )
    if setup.is_on("authorizedkeyscommand"):
        program = Path(setup.sshd["authorizedkeyscommand"].split()[0]).resolve()
        for path in program, *program.parents:
            if not path.exists() or path.stat().st_uid or path.stat().st_mode & 0o022:
                what = _(
                    "sshd will not run {command}, because of {path}.", command=program, path=path
                )
                yield Problem(
                    what, _("It must exist, belong to root, and be closed to others' writes.")
                )
                break


def _of_the_folder(setup: Setup) -> Iterator[Problem]:
    folder = Path(setup.data_folder)
    user = setup.account.pw_name
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
    inside = [
        *folder.glob("termgames.db"),
        *folder.glob("termgames.db-*"),
        *folder.glob("*.lock"),
        *folder.glob("live"),
    ]
    for path in nearest, *inside:
        if path.stat().st_uid != setup.account.pw_uid or not path.stat().st_mode & 0o200:
            quoted = shlex.quote(str(folder))
            what = _("{user} cannot write to {path}, so nothing is saved.", user=user, path=path)
            yield Problem(
                what, f"mkdir -p {quoted} && chown -R {user} {quoted} && chmod -R u+w {quoted}"
            )
            return


def find_sshd() -> str:
    program = shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")
    if not program:
        raise Failure(_("OpenSSH's server is missing: install openssh-server"))
    return os.path.abspath(program)


def _effective(user: str, config: str | None) -> dict[str, str]:
    connection = f"user={user},host=localhost,addr=127.0.0.1"
    command = [find_sshd(), "-T", "-C", connection, *(["-f", config] if config else [])]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        cause = " ".join(done.stderr.split())
        raise Failure(_("sshd cannot show its settings, which takes root: {cause}", cause=cause))
    settings: dict[str, str] = {}
    for name, _space, value in (line.partition(" ") for line in done.stdout.splitlines()):
        name = name.lower()  # From OpenSSH 10.4 on, names come in mixed case.
        settings[name] = f"{settings[name]}\n{value}" if name in settings else value
    return settings


def _text_of(path: str) -> str:
    with suppress(OSError):
        return Path(path).read_text(errors="replace")
    return ""
