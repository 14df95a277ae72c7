"""Confining a process with Landlock and seccomp, which need neither root nor namespaces.

A confined process reads only the paths that it is given, and writes only in its own folders. It has
no network, and cannot signal, trace or change any other process. It is never run with less than
that: where the kernel cannot do it, `check` says why.
"""

import ctypes
import errno
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from glob import glob

from termgames.errors import Failure
from termgames.i18n import _

_LIBRARIES = "lib", "lib32", "lib64", "libexec", "include", "conf", "pyvenv.cfg", "ssl/openssl.cnf"
_SYSTEM = (
    *(f"{top}/{name}" for top in ("", "/usr", "/usr/local") for name in ("*bin", "lib*")),
    *(f"{top}/{name}" for top in ("/usr", "/usr/local") for name in ("include", "share")),
    "/etc/ld.so.cache", "/etc/localtime", "/etc/java*", "/etc/python*", "/etc/ssl/openssl.cnf",
    "/dev/zero", "/dev/random", "/dev/urandom", "/sys/devices/system/cpu",
)  # fmt: skip
# Landlock decides which files these calls may use. Any call that is not listed fails.
_CALLS = """
    access alarm arch_prctl brk chdir clock_getres clock_gettime clock_nanosleep clone close
    close_range copy_file_range dup dup2 dup3 epoll_create epoll_create1 epoll_ctl epoll_pwait
    epoll_wait eventfd eventfd2 execve exit exit_group faccessat fadvise64 fchdir fdatasync fork
    fstat fstatfs fsync ftruncate futex get_robust_list getcpu getcwd getdents getdents64 getegid
    geteuid getgid getgroups getitimer getpeername getpgid getpgrp getpid getppid getpriority
    getrandom getresgid getresuid getrlimit getrusage getsid getsockname getsockopt gettid
    gettimeofday getuid link linkat lseek lstat madvise membarrier mincore mkdir mkdirat mmap
    mprotect mremap msync munmap nanosleep newfstatat pause pipe pipe2 poll ppoll prctl pread64
    preadv pselect6 pwrite64 pwritev read readlink readlinkat readv recvfrom recvmsg rename
    renameat renameat2 restart_syscall rmdir rseq rt_sigaction rt_sigpending rt_sigprocmask
    rt_sigreturn rt_sigsuspend rt_sigtimedwait sched_getaffinity sched_getparam sched_getscheduler
    sched_yield select sendfile set_robust_list set_tid_address setitimer setrlimit shutdown
    sigaltstack stat statfs statx sysinfo time timer_create timer_delete
    timer_settime timerfd_create timerfd_settime times umask uname unlink unlinkat vfork wait4
    waitid write writev
"""
_CALLS_OF_A_GAME = "accept accept4 bind connect flock listen sendto setsid setsockopt"
_CONNECT_TO_SOCKETS = 1 << 16
_PR_SET_PDEATHSIG = 1
_TERMIOS2 = 0x802C542A, 0x402C542B, 0x402C542C, 0x402C542D  # glibc 2.42 sets a terminal with these.
_CAPABILITY_VERSION = 0x20080522
_FIRST_TO_GUARD_SOCKETS = 9  # Landlock has that right from this version on.


def check() -> None:
    """Raises Failure if this computer cannot confine a process."""
    if sys.platform != "linux":
        raise Failure(_("only Linux can confine a program"))
    from py_landlock import LandlockError, get_abi_version

    try:
        get_abi_version()
    except LandlockError:
        raise Failure(_("this kernel or container offers no Landlock")) from None
    try:
        _system_call_filter(is_game=False)
    except (RuntimeError, OSError):
        raise Failure(_("libseccomp is not installed")) from None


def needed_by(programs: Iterable[str]) -> list[str]:
    """The paths that programs need to read: the system's, and the libraries beside each program."""
    paths = [*_system_paths()]
    for program in (each for given in programs for each in (given, os.path.realpath(given))):
        paths.append(program)
        folder = os.path.dirname(program)
        if os.path.basename(folder) == "bin":
            paths += (os.path.join(os.path.dirname(folder), name) for name in _LIBRARIES)
    return paths


@contextmanager
def confinement(
    readable: Iterable[str],
    writable: Iterable[str],
    memory_mb: int,
    file_mb: int,
    is_game: bool = False,
    hidden: str | None = None,
) -> Iterator[Callable[[], None]]:
    """Give the function that confines whichever process calls it, as `preexec_fn` does.

    One that `is_game` may also use its terminal, locks and Unix sockets, and outlive its parent.
    No file in the folder `hidden` can be read, though a readable folder may hold it.
    """
    assert sys.platform == "linux"
    import resource

    from py_landlock import RulesetFd, restrict_self
    from py_landlock.prctl import set_no_new_privs

    libc = ctypes.CDLL(None)
    load_filter = _system_call_filter(is_game)
    limits = {resource.RLIMIT_DATA: memory_mb, resource.RLIMIT_FSIZE: file_mb}
    limits[resource.RLIMIT_CORE] = 0

    def confine() -> None:
        for kind, megabytes in limits.items():
            with suppress(ValueError):  # The account's own limit is lower still.
                resource.setrlimit(kind, (megabytes * 2**20,) * 2)
        if not is_game:
            libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        set_no_new_privs()
        # In a container the account is often root, so its capabilities are dropped.
        if libc.capset((ctypes.c_uint32 * 2)(_CAPABILITY_VERSION), (ctypes.c_uint32 * 6)()):
            raise PermissionError
        restrict_self(RulesetFd(rules), None)
        load_filter()

    rules = _file_rules(readable, writable, hidden)
    try:
        yield confine
    finally:
        os.close(rules)


@cache
def _system_paths() -> list[str]:
    return [path for pattern in _SYSTEM for path in glob(pattern)]


@cache  # An arena asks the same for each of a bot's rounds.
def _around(hidden: str, paths: frozenset[str]) -> tuple[set[str], set[str]]:
    """The paths that reach all that these do but for `hidden`, and the folders on the way to it.

    Landlock can only allow, so a folder that holds `hidden` gives way to its other entries.
    """
    hidden = os.path.join(os.path.realpath(hidden), "")
    reached = set()
    on_the_way = set()
    waiting = list(map(os.path.realpath, paths))
    while waiting:
        path = waiting.pop()
        as_folder = os.path.join(path, "")
        if as_folder.startswith(hidden) or path in on_the_way:
            continue
        if hidden.startswith(as_folder):
            on_the_way.add(path)
            waiting += (entry.path for entry in os.scandir(path) if not entry.is_symlink())
        else:
            reached.add(path)
    return reached, on_the_way


def _file_rules(readable: Iterable[str], writable: Iterable[str], hidden: str | None) -> int:
    """A Landlock ruleset, as a file descriptor."""
    assert sys.platform == "linux"
    import py_landlock as landlock
    from py_landlock.abi import get_supported_fs, get_supported_scope

    access = landlock.AccessFs
    version = landlock.get_abi_version()
    everything = int(get_supported_fs(version)) | (
        _CONNECT_TO_SOCKETS if version >= _FIRST_TO_GUARD_SOCKETS else 0
    )
    reading = access.READ_FILE | access.READ_DIR | access.EXECUTE
    of_a_file = access.READ_FILE | access.WRITE_FILE | access.EXECUTE | access.TRUNCATE
    rules = landlock.create_ruleset(
        landlock.RulesetAttr(everything, 0, get_supported_scope(version))
    )
    listed: set[str] = set()
    if hidden:
        readable, listed = _around(hidden, frozenset(readable))
    grants = (readable, reading), (listed, access.READ_DIR), ([*writable, os.devnull], everything)
    for paths, allowed in grants:
        for path in filter(os.path.exists, set(paths)):
            descriptor = os.open(path, os.O_PATH)
            rights = allowed if os.path.isdir(path) else allowed & of_a_file
            landlock.add_rule(rules, landlock.PathBeneathAttr(rights, descriptor))
            os.close(descriptor)
    return rules


@cache
def _system_call_filter(is_game: bool) -> Callable[[], None]:
    """The function that loads the seccomp filter."""
    assert sys.platform == "linux"
    import fcntl
    import socket
    import termios

    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg, SyscallFilter

    # The C library takes ENOSYS to mean an older kernel, and makes an older call in its place.
    rules = SyscallFilter(ERRNO(errno.ENOSYS))

    def allow(call: str, *conditions: object) -> None:
        with suppress(OSError, ValueError):  # An older libseccomp does not know every call.
            rules.add_rule(ALLOW, call, *conditions)

    for call in _CALLS.split():
        allow(call)
    for call, flags in ("open", 1), ("openat", 2):
        # Before Linux 6.2, Landlock lets a file that is opened only to read be truncated.
        for mask, value in (os.O_TRUNC, 0), (3, os.O_WRONLY), (3, os.O_RDWR):
            allow(call, Arg(flags, MASKED_EQ, mask, value))
    for name in "DUPFD", "DUPFD_CLOEXEC", "GETFD", "SETFD", "GETFL", "SETFL":
        allow("fcntl", Arg(1, EQ, getattr(fcntl, f"F_{name}")))
    for request in termios.TCGETS, termios.FIONREAD, termios.FIONBIO, termios.FIOCLEX:
        allow("ioctl", Arg(1, EQ, request))
    allow("prlimit64", Arg(0, EQ, 0))
    allow("socketpair", Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM))
    if is_game:
        for call in _CALLS_OF_A_GAME.split():
            allow(call)
        for name in "GETLK", "SETLK", "SETLKW":
            allow("fcntl", Arg(1, EQ, getattr(fcntl, f"F_{name}")))
        for request in (
            termios.TCSETS,
            termios.TCSETSW,
            termios.TCSETSF,
            termios.TCFLSH,
            termios.TIOCGWINSZ,
            termios.TIOCGPGRP,
            *_TERMIOS2,
        ):
            allow("ioctl", Arg(1, EQ, request))
        allow("socket", Arg(0, EQ, socket.AF_UNIX))
    else:  # A game may make no link, as sshd would follow one in the data folder.
        allow("symlink")
        allow("symlinkat")
    # A game's files are private from the start, so a change of mode is skipped and does not fail.
    for call in "chmod", "fchmod", "fchmodat":
        rules.add_rule(ERRNO(0 if is_game else errno.EPERM), call)
    for call in "kill", "tgkill", "setpgid", *(() if is_game else ("socket", "setsid")):
        rules.add_rule(ERRNO(errno.EPERM), call)
    load: Callable[[], None] = rules.load
    return load
