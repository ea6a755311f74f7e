"""Runs a command as systemd's SystemCallFilter=@system-service would: any other system call kills it."""

import ctypes
import os
import subprocess
import sys

KILL_PROCESS, ALLOW = ctypes.c_uint32(0x80000000), ctypes.c_uint32(0x7FFF0000)


def calls_of(name):
    if not name.startswith("@"):
        return [name]
    listing = subprocess.check_output(["systemd-analyze", "syscall-filter", name], text=True).splitlines()[1:]
    return [call for line in listing if line.strip() and "#" not in line for call in calls_of(line.strip())]


seccomp = ctypes.CDLL("libseccomp.so.2")
seccomp.seccomp_init.restype = ctypes.c_void_p
rules = ctypes.c_void_p(seccomp.seccomp_init(KILL_PROCESS))
# Node.js itself needs @pkey.
for call in calls_of("@system-service") + calls_of("@pkey"):
    seccomp.seccomp_rule_add(rules, ALLOW, seccomp.seccomp_syscall_resolve_name(call.encode()), 0)
assert seccomp.seccomp_load(rules) == 0
os.execvp(sys.argv[1], sys.argv[1:])
