"""The one error that users are meant to see."""

from collections.abc import Callable


class InputError(ValueError):
    """Bad input or settings. The message is one sentence that names the cause; `code` is for programs.

    A message names a setting in backticks, as `zero_sum` or `batch=0`, and the commands show it as an option.
    """

    def __init__(self, message: str, code: str = "invalid_input") -> None:
        super().__init__(message)
        self.code = code


def require(condition: object, message: str, code: str = "invalid_input") -> None:
    if not condition:
        raise InputError(message, code)


def attempt[A, B](work: Callable[[A], B], item: A) -> B | InputError:
    """For batches, where one bad item must not stop the rest."""
    try:
        return work(item)
    except InputError as error:
        return InputError(str(error), error.code)  # without the traceback, which holds on to the input


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
