"""Makes what the benchmarks of language models need: language_inputs.py NAME FOLDER"""

import json
import sys
from pathlib import Path
from pydoc_data.topics import topics

import torch
import transformers

# From Hugging Face's names to those of ExecuTorch's Llama.
NAMES = {
    "model.": "",
    "embed_tokens": "tok_embeddings",
    "lm_head": "output",
    "input_layernorm": "attention_norm",
    "post_attention_layernorm": "ffn_norm",
    **{f"self_attn.{each}_proj": f"attention.w{each}" for each in "qkvo"},
    "mlp.gate_proj": "feed_forward.w1",
    "mlp.down_proj": "feed_forward.w2",
    "mlp.up_proj": "feed_forward.w3",
}


def renamed(name: str) -> str:
    for theirs, ours in NAMES.items():
        name = name.replace(theirs, ours)
    return name


def main(name: str, folder: Path) -> None:
    folder.mkdir()
    model = transformers.AutoModelForCausalLM.from_pretrained(name).float()
    torch.save({renamed(key): each for key, each in model.state_dict().items()}, folder / "m.pth")
    config = model.config
    params = {
        "dim": config.hidden_size,
        "hidden_dim": config.intermediate_size,
        "n_heads": config.num_attention_heads,
        "n_kv_heads": config.num_key_value_heads,
        "n_layers": config.num_hidden_layers,
        "norm_eps": config.rms_norm_eps,
        "rope_theta": config.rope_parameters["rope_theta"],
        "vocab_size": config.vocab_size,
        "use_hf_rope": True,
    }
    (folder / "params.json").write_text(json.dumps(params))
    (folder / "calibration.txt").write_text("\n".join(topics.values()))
    # Other prose that comes with Python.
    modules = ("argparse", "decimal", "difflib", "heapq", "pdb", "pickletools", "turtle")
    (folder / "test.txt").write_text("\n".join(__import__(each).__doc__ or "" for each in modules))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
