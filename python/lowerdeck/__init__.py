"""Compile PyTorch, TFLite and ONNX models into ExecuTorch programs.

A setting is a flag of lowerdeck-cli: `keep_on_cpu=["head"]` is `--keep-on-cpu head`.
`settings("compile")` lists them.
"""

from .connection import Progress, use
from .errors import Error, MissingToolError, UsageError
from .functions import compile, evaluate, open_window, search, settings
from .model import Model
from .results import Program, Result, Run, Search

__version__ = "0.1.0"

__all__ = [
    "Error",
    "MissingToolError",
    "Model",
    "Program",
    "Progress",
    "Result",
    "Run",
    "Search",
    "UsageError",
    "compile",
    "evaluate",
    "open_window",
    "search",
    "settings",
    "use",
]
