"""The ASGI application, for `uvicorn app.main:app`."""

from app.service import create_app
from app.settings import from_environment
from model.cores import use_one_thread
from model.terminal import plain_errors

use_one_thread()
with plain_errors():
    app = create_app(from_environment())
