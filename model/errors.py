"""The one error that users are meant to see."""


class RefusalError(Exception):
    """Bad input or settings. The message is one sentence that names the cause; `code` is for programs."""

    def __init__(self, message: str, code: str = "invalid_input") -> None:
        super().__init__(message)
        self.code = code


def require(condition: object, message: str, code: str = "invalid_input") -> None:
    if not condition:
        raise RefusalError(message, code)
