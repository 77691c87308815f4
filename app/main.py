"""The ASGI application, for `uvicorn app.main:app`."""

import sys

from app.service import create_app
from app.settings import from_environment
from model.cores import use_one_thread
from model.terminal import plain_errors

use_one_thread()
# A thread that is busy with a photo hands the interpreter back this soon; the default is ten times longer.
sys.setswitchinterval(0.0005)
with plain_errors():
    app = create_app(from_environment())
