"""What a failed call raises."""

from typing import Any


class Error(RuntimeError):
    """`node` is the model's node that it concerns, and `result` what was found before it failed."""

    def __init__(
        self, message: str, node: str | None = None, result: dict[str, Any] | None = None
    ) -> None:
        super().__init__(message)
        self.node = node
        self.result = result


class UsageError(Error, ValueError):
    """A setting or an argument is wrong."""


class MissingToolError(Error):
    """lowerdeck-cli or a vendor's tool is not installed."""


def error_of(json: dict[str, Any], result: dict[str, Any] | None = None) -> Error:
    kind = {"wrong-call": UsageError, "missing-tool": MissingToolError}.get(json["kind"], Error)
    return kind(json["message"], json["origin"], result)
