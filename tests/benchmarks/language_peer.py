"""The peers' side of language.py, in ExecuTorch's environment. Each command prints JSON."""

import json
import re
import statistics
import sys
import time
from pathlib import Path
from typing import Any

import torch

TOKENS = 1024
PROMPT = 64
STEPS = 64


def build(folder: Path, kernels: str) -> Any:
    """With ExecuTorch's own recipe. The time is from the end of torch.export."""
    from executorch.examples.models.llama.export_llama_lib import export_llama
    from executorch.extension.llm.export.builder import LLMEdgeManager
    from executorch.extension.llm.export.config.llm_config import LlmConfig, ModelType

    config = LlmConfig()
    config.base.model_class = ModelType.smollm2
    config.base.checkpoint, config.base.params = str(folder / "m.pth"), str(folder / "params.json")
    config.model.use_kv_cache = True
    config.model.use_sdpa_with_kv_cache = kernels == "custom"
    config.quantization.qmode, config.quantization.group_size = "8da4w", 32
    config.quantization.embedding_quantize = "8,0"
    config.backend.xnnpack.enabled = config.backend.xnnpack.extended_ops = True
    config.export.max_seq_length = config.export.max_context_length = TOKENS
    config.export.output_name = str(folder / f"{kernels}.pte")
    ends = []
    export = LLMEdgeManager.export

    def timed_export(manager: Any) -> Any:
        exported = export(manager)
        ends.append(time.perf_counter())
        return exported

    LLMEdgeManager.export = timed_export
    export_llama(config)
    return time.perf_counter() - ends[0]


def rates(*programs: str) -> Any:
    """Tokens a second after a prompt, in turns. Ours comes first, and takes every position."""
    from executorch.extension.llm.custom_ops import custom_ops  # noqa: F401
    from executorch.kernels import quantized  # noqa: F401
    from executorch.runtime import Runtime

    loaded = [Runtime.get().load_program(each) for each in programs]
    methods = [each.load_method("forward") for each in loaded]
    seconds: list[list[float]] = [[] for _ in methods]
    for _ in range(5):
        for method, times in zip(methods, seconds, strict=True):
            positions = torch.arange(PROMPT if method is methods[0] else 1)
            method.execute([torch.arange(100, 100 + PROMPT)[None], positions])
            for position in range(PROMPT, PROMPT + STEPS):
                inputs = [torch.tensor([[position]]), torch.tensor([position])]
                start = time.perf_counter()
                method.execute(inputs)
                times.append(time.perf_counter() - start)
    return [1 / statistics.median(times) for times in seconds]


def gguf_file(folder: Path) -> Any:
    """Q4_0 layers and 8-bit embeddings for llama.cpp, to be timed only: it has no vocabulary."""
    import gguf

    params = json.loads((folder / "params.json").read_text())
    writer = gguf.GGUFWriter(folder / "m.gguf", "llama")
    writer.add_context_length(TOKENS)
    writer.add_embedding_length(params["dim"])
    writer.add_feed_forward_length(params["hidden_dim"])
    writer.add_block_count(params["n_layers"])
    writer.add_head_count(params["n_heads"])
    writer.add_head_count_kv(params["n_kv_heads"])
    writer.add_layer_norm_rms_eps(params["norm_eps"])
    writer.add_vocab_size(params["vocab_size"])
    writer.add_tokenizer_model("no_vocab")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, params["n_layers"])
    kinds = gguf.GGMLQuantizationType
    for name, weights in torch.load(folder / "m.pth").items():
        kind = kinds.Q8_0 if re.match("tok_", name) else kinds.Q4_0
        kind = kind if weights.dim() == 2 else kinds.F32
        stored = gguf.quantize(weights.numpy(), kind)
        writer.add_tensor(names.get_name(name, [".weight"]), stored, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return str(folder / "m.gguf")


if __name__ == "__main__":
    command, *words = sys.argv[1:]
    if command == "build":
        print(json.dumps(build(Path(words[0]), words[1])))
    else:
        print(json.dumps(rates(*words) if command == "rates" else gguf_file(Path(words[0]))))
