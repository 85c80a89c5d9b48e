"""ExecuTorch's own Python flow for the HTP at 8a8w, as its Qualcomm examples run it.

Runs in the peer's environment, with QNN_SDK_ROOT and LD_LIBRARY_PATH set. It builds one program;
with --edit it then lowers the same model again with each numbered convolution kept off the
delegate, and writes the seconds of each to --times as a JSON list.
"""

import argparse
import json
import time
from pathlib import Path

import executorch.kernels.quantized  # noqa: F401  (for conversions left outside the delegate)
import numpy as np
import torch
from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer, QuantDtype
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from executorch.backends.qualcomm.utils.utils import (
    generate_htp_compiler_spec,
    generate_qnn_executorch_compiler_spec,
    to_edge_transform_and_lower_to_qnn,
)
from torchao.quantization.pt2e import MovingAverageMinMaxObserver
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

CHIP = QcomChipset.SM8650


def quantize(model: torch.nn.Module, samples: torch.Tensor) -> torch.nn.Module:
    """With the defaults of the examples' make_quantizer."""
    quantizer = QnnQuantizer(soc_model=CHIP)
    quantizer.set_default_quant_config(
        QuantDtype.use_8a8w, is_conv_per_channel=True, act_observer=MovingAverageMinMaxObserver
    )
    observed = prepare_pt2e(model, quantizer)
    with torch.no_grad():
        for sample in samples:
            observed(sample[None])
    return convert_pt2e(observed)


def lower(model: torch.nn.Module, example: torch.Tensor, skipped: set[str], to: Path) -> int:
    """Returns the number of partitions."""
    spec = generate_qnn_executorch_compiler_spec(CHIP, generate_htp_compiler_spec(use_fp16=False))
    edge = to_edge_transform_and_lower_to_qnn(model, (example,), spec, skip_node_id_set=skipped)
    program = edge.to_executorch()
    unfinished = to.with_suffix(".part")
    unfinished.write_bytes(program.buffer)
    unfinished.replace(to)
    return len(program.executorch_program.execution_plan[0].delegates)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("calibration", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--edit", nargs="*", default=[], type=int, metavar="NUMBER")
    parser.add_argument("--times", type=Path)
    options = parser.parse_args()

    samples = torch.from_numpy(np.load(options.calibration)["x"]).float()
    model = quantize(torch.export.load(options.model).module(), samples)
    whole = lower(model, samples[:1], set(), options.output)

    seconds = []
    for number in options.edit:
        node = f"aten_convolution_default_{number}"
        start = time.perf_counter()
        parts = lower(model, samples[:1], {node}, options.output.with_suffix(".edited.pte"))
        seconds.append(time.perf_counter() - start)
        if parts == whole:
            raise RuntimeError(f"keeping {node} off the delegate had no effect")
    if options.times:
        options.times.write_text(json.dumps(seconds))


if __name__ == "__main__":
    main()
