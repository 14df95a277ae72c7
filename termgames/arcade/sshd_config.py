"""The file that an administrator puts in sshd's configuration."""

import os
import re
import shlex
import sys
from collections.abc import Sequence

from termgames.errors import BadInput
from termgames.i18n import _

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


def check_account(user: str) -> None:
    if not re.fullmatch(r"\w[\w.-]*", user, re.ASCII):
        raise BadInput(_("--user must be the name of an account"))


def block(user: str, flags: Sequence[str], home: str | None) -> str:
    check_account(user)
    config = _TEMPLATE.format(user=user, command=shlex.join([*_program(), "arcade", *flags]))
    if "--open" in flags:
        config += _ANY_KEY.format(
            echo="/usr/bin/echo" if os.path.exists("/usr/bin/echo") else "/bin/echo"
        )
    if home:
        quoted = re.sub(r'["\\]', r"\\\g<0>", home)
        config += f'\n    SetEnv "TERMGAMES_HOME={quoted}"'
    return config


def _program() -> list[str]:
    script = os.path.abspath(sys.argv[0])
    if os.path.basename(script) == "termgames":
        return [script]
    return [sys.executable, "-m", "termgames"]
