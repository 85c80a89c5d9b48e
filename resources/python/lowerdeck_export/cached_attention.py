"""Gives a transformers decoder a KV cache that the program updates in place."""

from collections.abc import Callable
from typing import Any

import torch
import transformers
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from .errors import ExportError

IMPLEMENTATION = "lowerdeck"


class Cache(nn.Module):
    """Lowerdeck knows its buffers by their names."""

    lowerdeck_keys: Tensor
    lowerdeck_values: Tensor

    def __init__(self, keys: Tensor, values: Tensor, tokens: int) -> None:
        super().__init__()
        for name, like in (("lowerdeck_keys", keys), ("lowerdeck_values", values)):
            # With a spare row, the part that is read is a slice at every length.
            self.register_buffer(name, torch.zeros(like.shape[1], tokens + 1, like.shape[3]))


class CachedDecoder(nn.Module):
    """Attention reads as many cache entries as `lowerdeck_visible` is long.

    That is no input of the program, which reads up to the last of `cache_position`.
    """

    def __init__(self, model: Any, tokens: int) -> None:
        super().__init__()
        self.model = model
        self.tokens = tokens
        self.caches = nn.ModuleList()
        self.layers: dict[int, int] = {}

    def call(self, logits: Callable[[], Tensor], positions: Tensor, visible: int) -> Tensor:
        masks: dict[tuple[int, int | None], Tensor] = {}

        def mask_for(groups: int, window: int | None) -> Tensor:
            rows = torch.cat([positions] * groups)[:, None]
            columns = torch.arange(visible)[None]
            seen = columns <= rows
            if window and window < self.tokens:
                seen &= columns > rows - window
            return torch.where(seen, 0.0, -torch.inf)

        def attend(
            module: Any, query: Tensor, key: Tensor, value: Tensor, _mask: Any, **options: Any
        ) -> tuple[Tensor, None]:
            heads, size = query.shape[1], query.shape[3]
            groups = heads // key.shape[1]
            keys, values = key[0], value[0]
            if module.is_causal:
                cache = self.cache_of(module, key, value)
                keys = torch.ops.aten.index_put_(cache.lowerdeck_keys, [None, positions], keys)
                values = torch.ops.aten.index_put_(
                    cache.lowerdeck_values, [None, positions], values
                )
                keys, values = keys[:, :visible], values[:, :visible]
            # Heads that share their keys become more rows, so that the keys are not repeated.
            rows = query.reshape(heads // groups, -1, size) * (options.get("scaling") or size**-0.5)
            scores = rows @ keys.transpose(1, 2)
            if cap := options.get("softcap"):
                scores = (scores / cap).tanh() * cap
            if module.is_causal:
                kind = (groups, options.get("sliding_window"))
                if kind not in masks:
                    masks[kind] = mask_for(*kind)
                scores = scores + masks[kind]
            mixed = (scores.softmax(-1) @ values).reshape(1, heads, -1, value.shape[3])
            return mixed.transpose(1, 2).contiguous(), None

        transformers.AttentionInterface.register(IMPLEMENTATION, attend)
        return logits()

    def cache_of(self, module: nn.Module, key: Tensor, value: Tensor) -> Any:
        if id(module) not in self.layers:
            self.layers[id(module)] = len(self.caches)
            self.caches.append(Cache(key, value, self.tokens))
        return self.caches[self.layers[id(module)]]

    def adopt(self, expected: Tensor, tokens: Tensor, *context: Tensor) -> None:
        """Takes over attention. Fails unless two calls then give the logits of one plain call."""
        transformers.AttentionInterface.register(IMPLEMENTATION, scaled_dot_product_attention)
        self.model.set_attn_implementation(IMPLEMENTATION)
        parts = torch.arange(tokens.shape[1]).chunk(2)
        visible = torch.zeros(self.tokens)
        logits = torch.cat([self(tokens[:, part], *context, part, visible) for part in parts], 1)
        if (logits - expected).abs().max() > 1e-3 * expected.abs().max():
            raise ExportError(f"the attention of {self.model.config.model_type} models is unknown")
        for cache in self.caches.buffers():
            cache.zero_()


class CausalLanguageModel(CachedDecoder):
    def forward(
        self, input_ids: Tensor, cache_position: Tensor, lowerdeck_visible: Tensor
    ) -> Tensor:
        def logits() -> Any:
            positions = cache_position[None]
            return self.model(input_ids, position_ids=positions, use_cache=False).logits

        return self.call(logits, cache_position, lowerdeck_visible.shape[0])


class TextDecoder(CachedDecoder):
    def forward(
        self,
        decoder_input_ids: Tensor,
        encoder_hidden_states: Tensor,
        cache_position: Tensor,
        lowerdeck_visible: Tensor,
    ) -> Tensor:
        def logits() -> Any:
            states = self.model.get_decoder()(
                decoder_input_ids,
                encoder_hidden_states=encoder_hidden_states,
                position_ids=cache_position[None],
                use_cache=False,
            )
            return self.model.proj_out(states[0])

        return self.call(logits, cache_position, lowerdeck_visible.shape[0])
