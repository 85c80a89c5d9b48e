"""ExecuTorch's quantizer and partitioner on a model of the sweep, without the vendor's compiler.

    partitions_peer.py MODEL_FOLDER TARGET

Runs in the peer's environment. Writes executorch.TARGET.json into the folder: how many partitions
it tags and how many operators it leaves, or the error that stops it.
"""

import gc
import json
import operator
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch


class PartitionedError(Exception):
    """Ends the lowering, and carries the tagged graph."""


def stop_after_tagging(partitioner: Any) -> None:
    partition = partitioner.partition

    def stop(self: Any, program: torch.export.ExportedProgram) -> None:
        raise PartitionedError(partition(self, program).tagged_exported_program.graph)

    partitioner.partition = stop


def counts(graph: torch.fx.Graph) -> dict[str, int]:
    calls = [node for node in graph.nodes if node.op == "call_function"]
    tags = {node.meta.get("delegation_tag") for node in calls} - {None}
    left = [node.target for node in calls if not node.meta.get("delegation_tag")]
    operators = [op for op in left if op is not operator.getitem and "quantize" not in op.__name__]
    return {"partitions": len(tags), "left": len(operators)}


def main(folder: Path, target: str) -> None:
    model, unwritten = folder / "model.pt2", folder / "unwritten.pte"
    samples = torch.from_numpy(np.load(folder / "inputs.npz")["x0"])[:, 0]
    # Importing a back end takes seconds, and may change PyTorch's tables for the other.
    if target.startswith("ethos-u"):
        from executorch.backends.arm.ethosu import EthosUCompileSpec, EthosUPartitioner

        import ethos_u_peer

        def lower() -> None:
            partitioner = EthosUPartitioner(EthosUCompileSpec(target))
            ethos_u_peer.lower(
                ethos_u_peer.quantize(model, samples, target), partitioner, unwritten
            )

        stop_after_tagging(EthosUPartitioner)
    else:
        from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner

        import qnn_peer

        def lower() -> None:
            quantized = qnn_peer.quantize(torch.export.load(model).module(), samples)
            qnn_peer.lower(quantized, samples[:1], set(), unwritten)

        stop_after_tagging(QnnPartitioner)

    try:
        lower()
    except PartitionedError as tagged:
        result: dict[str, Any] = counts(*tagged.args)
    except Exception as error:  # whatever ExecuTorch cannot lower is passed over
        result = {"partitions": 0, "error": f"{type(error).__name__}: {error}".splitlines()[0]}
    (folder / f"executorch.{target}.json").write_text(json.dumps(result))


if __name__ == "__main__":
    gc.disable()  # it slows tracing down
    main(Path(sys.argv[1]), sys.argv[2])
