"""The limits that Linux enforces, even on compiled code: see landlock(7) and seccomp(2)."""

from __future__ import annotations

import errno
import os
import struct
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

SET_PARENT_DEATH_SIGNAL, SET_SECCOMP, SET_NO_NEW_PRIVILEGES = 1, 22, 38  # options of prctl
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # Landlock's system calls
WRITE_FILE, READ_FILE, READ_FOLDER = 2, 4, 8
CLONE3, CLONE_THREAD = 435, 0x10000

# For each processor: its code, the number of `clone`, and the calls to refuse. Those are socket,
# io_uring_setup, fork and vfork, and the ones that change a file's mode or owner, which Landlock
# does not cover.
SYSTEM_CALLS = {
    "x86_64": (0xC000003E, 56, (41, 425, 57, 58, 90, 91, 92, 93, 94, 260, 268, 452)),
    "aarch64": (0xC00000B7, 220, (198, 425, 52, 53, 54, 55, 452)),
}


def restrict(scratch: Path, readable: Sequence[Path], hidden: Sequence[Path]) -> None:
    """Apply whatever this system offers. Nothing can lift it afterward."""
    if sys.platform == "linux":
        with suppress(ImportError):  # Python can be built without ctypes
            import ctypes

            libc = ctypes.CDLL(None)
            _call(libc.prctl, SET_PARENT_DEATH_SIGNAL, 9, 0, 0, 0)
            _call(libc.prctl, SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
            _landlock(libc, scratch, readable, hidden)
            if os.uname().machine in SYSTEM_CALLS and sys.maxsize > 2**32:
                program = _seccomp_program(*SYSTEM_CALLS[os.uname().machine])
                buffer = ctypes.create_string_buffer(program)
                header = struct.pack("HP", len(program) // 8, ctypes.addressof(buffer))
                _call(libc.prctl, SET_SECCOMP, 2, header, 0, 0)


def _call(function: Any, *arguments: int | bytes) -> int:
    """Call C, with every number as wide as the kernel expects."""
    from ctypes import c_long

    return int(function(*(c_long(a) if isinstance(a, int) else a for a in arguments)))


def _landlock(libc: Any, scratch: Path, readable: Sequence[Path], hidden: Sequence[Path]) -> None:
    """Allow anything in the scratch folder, reading in the readable ones, and nothing else."""
    version = _call(libc.syscall, CREATE_RULESET, 0, 0, 1)
    if version < 1:
        return
    all_rights = 2 ** {1: 13, 2: 14}.get(version, 15) - 1
    tcp = 3 if version >= 4 else 0
    signals = 3 if version >= 6 else 0
    attributes = struct.pack("3Q", all_rights, tcp, signals)
    ruleset = _call(libc.syscall, CREATE_RULESET, attributes, len(attributes), 0)
    rules = [(scratch, all_rights), (Path(os.devnull), READ_FILE | WRITE_FILE)]
    rules += [rule for path in readable for rule in _read_rules(path, hidden)]
    for path, rights in rules:
        with suppress(OSError):
            target = os.open(path, getattr(os, "O_PATH", 0o10000000))
            _call(libc.syscall, ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, target), 0)
            os.close(target)
    _call(libc.syscall, RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _read_rules(path: Path, hidden: Sequence[Path]) -> Iterator[tuple[Path, int]]:
    """Landlock can only allow, so to hide a folder we allow each of its siblings."""
    inside = [secret for secret in hidden if secret.is_relative_to(path)]
    if not inside:
        yield path, (READ_FILE | READ_FOLDER if os.path.isdir(path) else READ_FILE)
    elif path not in inside:
        yield path, READ_FOLDER
        for entry in path.iterdir():
            if not entry.is_symlink():  # a rule for a link would allow whatever it points to
                yield from _read_rules(entry, inside)


def _seccomp_program(processor: int, clone: int, refused: Sequence[int]) -> bytes:
    """A filter that allows threads, but no new process and no socket."""
    load, if_equal, if_any_bit, finish = 0x20, 0x15, 0x45, 0x06
    allow, fail = 0x7FFF0000, 0x50000
    refuse = (finish, 0, 0, fail | errno.EPERM)
    # A step is: operation, steps to skip if true, steps to skip if false, operand.
    steps = [(load, 0, 0, 4), (if_equal, 1, 0, processor), refuse]
    steps += [(load, 0, 0, 0), (if_any_bit, 0, 1, 0x40000000), refuse]  # the x32 numbering
    for number in refused:
        steps += [(if_equal, 0, 1, number), refuse]
    # A filter cannot see the flags of clone3. If it seems absent, the C library uses clone.
    steps += [(if_equal, 0, 1, CLONE3), (finish, 0, 0, fail | errno.ENOSYS)]
    steps += [(if_equal, 0, 3, clone), (load, 0, 0, 16), (if_any_bit, 1, 0, CLONE_THREAD), refuse]
    steps += [(finish, 0, 0, allow)]
    return b"".join(struct.pack("HBBI", *step) for step in steps)
