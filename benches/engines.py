"""The engines that minivm is timed against, and how one run is measured."""

import os
import shlex
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

OPCACHE = ["opcache.enable_cli=1", "opcache.file_update_protection=0"]
INTERPRETING = ["opcache.jit=disable"]
TRACING = ["opcache.jit=tracing", "opcache.jit_buffer_size=128M"]
# Debian's tools and libraries look there, and are older than PHP 8.5's deprecations.
SETTINGS = ["memory_limit=-1", "include_path=.:/usr/share/php", "error_reporting=E_ALL&~E_DEPRECATED"]


@dataclass(frozen=True)
class Engine:
    name: str
    command: tuple[str, ...]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    status: int
    output: bytes


def defined(*settings: str) -> tuple[str, ...]:
    return tuple(word for setting in settings for word in ("-d", setting))


def minivm(command: str, *options: str) -> Engine:
    program, *own = shlex.split(command)
    return Engine("minivm", (str(Path(program).resolve()), *own, *options, *defined(*SETTINGS)))


def php(command: str, setup: str) -> Engine:
    """`setup` is `plain`, `opcache` or `jit`."""
    settings = {"plain": [], "opcache": OPCACHE + INTERPRETING, "jit": OPCACHE + TRACING}[setup]
    words = (*shlex.split(command), *defined(*SETTINGS, *settings))
    probe = "echo PHP_VERSION, function_exists('opcache_get_status') && @opcache_get_status()['jit']['on'] ? '' : '!';"
    version = subprocess.check_output([*words, "-r", probe], text=True)
    if setup == "jit" and version.endswith("!"):
        raise SystemExit(f"the JIT of {command} cannot be turned on")
    return Engine(f"PHP {version.rstrip('!')} ({setup})", words)


def measure(command: Sequence[str | Path]) -> Run:
    """Each run has an empty home, where some tools would keep a cache."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.DEVNULL, cwd=home, env=os.environ | {"HOME": home})
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, process.returncode, output.read())
