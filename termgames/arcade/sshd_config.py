"""The block that an administrator adds to sshd's configuration."""

import os
import re
import shlex
import sys
from collections.abc import Sequence

from termgames.errors import BadInput
from termgames.i18n import _

_TEMPLATE = """\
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


def block(user: str, flags: Sequence[str], home: str | None) -> str:
    if not re.fullmatch(r"\w[\w.-]*", user, re.ASCII):
        raise BadInput(_("--user must be the name of an account"))
    config = _TEMPLATE.format(user=user, command=shlex.join([*_program(), "arcade", *flags]))
    if home:
        quoted = re.sub(r'["\\]', r"\\\g<0>", home)
        config += f'\n    SetEnv "TERMGAMES_HOME={quoted}"'
    return config


def _program() -> list[str]:
    script = os.path.abspath(sys.argv[0])
    if os.path.basename(script) == "termgames":
        return [script]
    return [sys.executable, "-m", "termgames"]
