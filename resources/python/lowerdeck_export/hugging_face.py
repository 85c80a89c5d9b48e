"""Text encoders, causal language models and Whisper, with optimum-executorch's signatures."""

import copy
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor, nn
from torch.export import Dim

from .cached_attention import CausalLanguageModel, TextDecoder
from .errors import ExportError, first_line
from .loaded_model import LoadedModel, Text
from .weights import Weights

EXAMPLE_TEXT = "The old lighthouse keeper climbed the stairs every evening, and"
EXAMPLE_TOKENS = 128
USUAL_TOKENS = 1024
ANY_TOKEN = -1


class FirstOutput(nn.Module):
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_features: Tensor) -> Any:
        return self.model(input_features)[0]


class TextEncoder(nn.Module):
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Any:
        return self.model(input_ids=input_ids, attention_mask=attention_mask)[0]


def as_list(ids: int | list[int] | None) -> list[int]:
    return [ids] if isinstance(ids, int) else list(ids or ())


def example_ids(tokenizer: Any, tokens: int) -> Tensor:
    ids = tokenizer(EXAMPLE_TEXT).input_ids
    return torch.tensor([(ids * tokens)[: min(EXAMPLE_TOKENS, tokens - 1)]])


def constant_methods(model: Any, tokens: int) -> dict[str, int | bool]:
    config = model.generation_config
    methods: dict[str, int | bool] = {
        "get_vocab_size": model.config.vocab_size,
        "get_max_seq_len": tokens,
        "get_max_context_len": tokens,
        "use_kv_cache": True,
        "use_sdpa_with_kv_cache": False,
        "enable_dynamic_shape": True,
    }
    for name, ids in (
        ("get_bos_id", config.bos_token_id),
        ("get_eos_id", config.eos_token_id),
        ("decoder_start_token_id", config.decoder_start_token_id),
    ):
        if as_list(ids):
            methods[name] = as_list(ids)[0]
    return methods


def language_model(model: Any, tokenizer: Any, tokens: int) -> LoadedModel:
    ids = example_ids(tokenizer, tokens)
    decoder = CausalLanguageModel(model, tokens)
    decoder.adopt(model(ids).logits, ids)
    length = Dim("length", max=tokens)
    loaded = LoadedModel(decoder, (ids, torch.arange(ids.shape[1]), torch.zeros(tokens)))
    loaded.dynamic_shapes = ({1: length}, {0: length}, {0: Dim("visible", max=tokens)})
    ends = as_list(model.generation_config.eos_token_id)
    loaded.text = Text("language", tokenizer, tokenizer(EXAMPLE_TEXT).input_ids, ends)
    loaded.constant_methods = constant_methods(model, tokens)
    return loaded


def whisper(model: Any, tokenizer: Any, tokens: int) -> LoadedModel:
    config = model.generation_config
    prompt = [config.decoder_start_token_id]
    if getattr(config, "is_multilingual", False):
        prompt += [ANY_TOKEN, config.task_to_id["transcribe"]]  # the model names the language
    prompt.append(config.no_timestamps_token_id)
    features = torch.zeros(1, model.config.num_mel_bins, 2 * model.config.max_source_positions)
    encoder = FirstOutput(copy.deepcopy(model.get_encoder()))
    states = encoder(features)
    ids = torch.tensor([[max(each, 0) for each in prompt * 2]])
    decoder = TextDecoder(model, tokens)
    decoder.adopt(model(features, decoder_input_ids=ids).logits, ids, states)
    length = Dim("length", max=tokens)
    text = LoadedModel(decoder, (ids, states, torch.arange(ids.shape[1]), torch.zeros(tokens)))
    text.dynamic_shapes = ({1: length}, None, {0: length}, {0: Dim("visible", max=tokens)})
    loaded = LoadedModel(encoder, (features,), method="encoder", others={"text_decoder": text})
    loaded.text = Text("speech", tokenizer, prompt, as_list(config.eos_token_id))
    loaded.constant_methods = constant_methods(model, tokens)
    return loaded


def text_encoder(model: Any, tokenizer: Any, tokens: int) -> LoadedModel:
    ids = example_ids(tokenizer, tokens)
    loaded = LoadedModel(TextEncoder(model), (ids, torch.ones_like(ids)))
    length = Dim("length", max=tokens)
    loaded.dynamic_shapes = ({1: length}, {1: length})
    loaded.text = Text("encoder", tokenizer, tokenizer(EXAMPLE_TEXT).input_ids)
    loaded.text.padding = tokenizer.pad_token_id or 0
    if type(model).__name__.endswith("ForSequenceClassification"):
        loaded.class_names = [name for _, name in sorted(model.config.id2label.items())]
    return loaded


def kind_of(config: Any) -> tuple[Any, Any]:
    """The class that loads the model, and the function that readies it for export."""
    architecture = (config.architectures or [""])[0]
    if config.model_type == "whisper":
        return transformers.AutoModelForSpeechSeq2Seq, whisper
    if architecture.endswith(("ForCausalLM", "LMHeadModel")):
        return transformers.AutoModelForCausalLM, language_model
    if config.is_encoder_decoder or not getattr(config, "max_position_embeddings", 0):
        raise ExportError(
            f"{config.model_type} is not a text encoder, a causal language model or Whisper; "
            "export it from a .py file"
        )
    if architecture.endswith("ForSequenceClassification"):
        return transformers.AutoModelForSequenceClassification, text_encoder
    if architecture.endswith("ForTokenClassification"):
        return transformers.AutoModelForTokenClassification, text_encoder
    return transformers.AutoModel, text_encoder


def token_limit(config: Any, tokenizer: Any, wanted: str) -> int:
    least = 8
    positions = getattr(config, "max_target_positions", None) or config.max_position_embeddings
    most: int = min(positions, tokenizer.model_max_length)
    if not wanted:
        return min(most, USUAL_TOKENS)
    if not wanted.isdecimal() or not least <= int(wanted) <= most:
        raise ExportError(f"tokens must be a number from {least} to {most}, not '{wanted}'")
    return int(wanted)


def hugging_face_model(location: str, weights: Weights | None) -> LoadedModel:
    name, _, wanted = location.partition(",tokens=")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    options: dict[str, Any] = {"trust_remote_code": False}
    try:
        config = transformers.AutoConfig.from_pretrained(name, **options)
        loader, prepare = kind_of(config)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
        tokens = token_limit(config, tokenizer, wanted)
        model = loader.from_pretrained(name, attn_implementation="eager", **options)
    except OSError as error:
        raise ExportError(f"cannot get it from Hugging Face: {first_line(error)}") from error
    model.float().eval().requires_grad_(False)
    if weights:
        weights.load_into(model)
    loaded: LoadedModel = prepare(model, tokenizer, tokens)
    loaded.cacheable = not Path(name).exists()  # a folder may change
    return loaded
