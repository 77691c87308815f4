"""The ASGI application, for `uvicorn app.main:app`, and the settings of the process that runs it."""

import ctypes
import gc
import platform
import sys

from inkdigit.app.api.service import create_app
from inkdigit.app.api.settings import from_environment
from inkdigit.common.cores import exit_with_parent, use_one_thread
from inkdigit.common.terminal import plain_errors

M_ARENA_MAX = -8  # from glibc's malloc.h

exit_with_parent()
use_one_thread()
# A thread that is busy with a photo hands the interpreter back this soon; the default is ten times longer.
sys.setswitchinterval(0.0005)
if platform.libc_ver()[0] == "glibc":  # each thread would get a heap of its own, and keep what it freed
    ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
with plain_errors():
    app = create_app(from_environment())
gc.freeze()  # a full collection would walk all that is loaded, and hold requests up meanwhile
