"""Exports a model for Lowerdeck, which runs this in a child process.

It writes report.json and, unless that names an error, model.pt2. Any Python from 3.10 on with
PyTorch will do.
"""

import argparse
import json
from pathlib import Path

from lowerdeck_export.errors import explain

REPORT_FORMAT = 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--model", required=True, help="a .py file, or example:, hf:, timm: or torchvision:NAME"
    )
    parser.add_argument("--folder", required=True, type=Path, help="where to write")
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--inputs", type=Path, help="example inputs, saved by torch.save")
    parser.add_argument("--operator-library", action="append", default=[], type=Path)
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()  # the user's code may change the working folder
    try:
        from lowerdeck_export.export import export  # a missing PyTorch is reported like any error

        weights = arguments.weights and arguments.weights.resolve()
        inputs = arguments.inputs and arguments.inputs.resolve()
        archive = folder / "model.pt2"
        report = export(arguments.model, weights, arguments.operator_library, archive, inputs)
    except (Exception, SystemExit) as error:
        report = {"error": explain(error)}
    (folder / "report.json").write_text(json.dumps({"format": REPORT_FORMAT, **report}))


if __name__ == "__main__":
    main()
