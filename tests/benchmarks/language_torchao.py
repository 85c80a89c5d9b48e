"""Prints the perplexity of torchao's 8da4w in groups of 32: language_torchao.py NAME TEXT COUNT"""

import sys
from pathlib import Path

import torch
import transformers
from torchao.quantization import Int8DynamicActivationIntxWeightConfig, PerGroup, quantize_

name, text, count = sys.argv[1:]
ids = transformers.AutoTokenizer.from_pretrained(name)(Path(text).read_text()).input_ids
windows = torch.tensor(ids[: int(count) * 128]).view(-1, 1, 128)
model = transformers.AutoModelForCausalLM.from_pretrained(name).float()
model.lm_head.weight = torch.nn.Parameter(model.lm_head.weight.clone())
quantize_(model, Int8DynamicActivationIntxWeightConfig(torch.int4, PerGroup(32)))
with torch.no_grad():
    print(torch.stack([model(each, labels=each).loss for each in windows]).mean().exp().item())
