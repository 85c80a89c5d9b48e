"""One small model for each operator and each of its arguments that changes the lowering."""

import torch
import torch.nn.functional as F
from cases import Function, case
from torch import nn

IMAGE = (2, 4, 7, 6)
ROWS = (2, 5, 8)


def positive(shape):
    return lambda: torch.rand(shape) + 0.5


def integers(high, shape, dtype=torch.int64):
    return lambda: torch.randint(high, shape, dtype=dtype)


def mask(shape):
    return lambda: torch.rand(shape) > 0.4


def chain(*modules):
    return nn.Sequential(*modules)


case("conv2d", nn.Conv2d(4, 5, (3, 2), (2, 1), (1, 2)), IMAGE, decomposed=True)
case("conv2d_dilated", nn.Conv2d(4, 3, 3, padding=2, dilation=2, bias=False), IMAGE)
case("conv2d_unbatched", nn.Conv2d(4, 3, 3), IMAGE[1:])
case("conv2d_same", nn.Conv2d(4, 3, (2, 4), padding="same"), IMAGE)
case("conv2d_reflect", nn.Conv2d(4, 3, 3, 1, 1, padding_mode="reflect"), IMAGE)
case("conv2d_circular", nn.Conv2d(4, 3, 3, 1, 1, padding_mode="circular"), IMAGE)
case("conv2d_depthwise", nn.Conv2d(4, 4, 3, 2, 1, groups=4), IMAGE)
case("conv2d_computed_weights", F.conv2d, IMAGE, (3, 4, 2, 2), on_cpu="needs them constant")
case("conv1d_norm", chain(nn.Conv1d(5, 4, 3, 2, 1), nn.BatchNorm1d(4), nn.ReLU()), ROWS)
case("conv1d_same", nn.Conv1d(5, 4, 4, padding="same"), ROWS, decomposed=True)
VOLUME = (2, 4, 5, 6, 6)
case("conv3d", nn.Conv3d(4, 6, (3, 2, 3), (2, 1, 2), (2, 0, 1), (2, 1, 1), groups=2), VOLUME)
case("conv3d_same", nn.Conv3d(4, 3, 3, padding="same", bias=False), VOLUME[1:])
case("conv_transpose3d", nn.ConvTranspose3d(4, 3, 3, 2, (2, 1, 1), (1, 0, 1)), VOLUME)
case("avg_pool3d", nn.AvgPool3d((3, 2, 2), 2, (1, 0, 0), count_include_pad=False), VOLUME)
case("max_pool3d", nn.MaxPool3d((2, 3, 2), ceil_mode=True), VOLUME)
case("conv_transpose2d", nn.ConvTranspose2d(4, 3, 3, 2, 1, 1), IMAGE, decomposed=True)
case("conv_transpose2d_grouped", nn.ConvTranspose2d(4, 6, (2, 3), (2, 1), groups=2), IMAGE)
case("conv_transpose1d", chain(nn.ConvTranspose1d(5, 3, 4, 2, 1), nn.BatchNorm1d(3)), ROWS)

case("linear", chain(nn.Linear(8, 6), nn.ReLU()), ROWS, decomposed=True)
case("linear_vector", nn.Linear(8, 3, bias=False), (8,))
case("linear_computed", F.linear, ROWS, (3, 8), (3,))
case("matmul_broadcast", torch.matmul, (2, 1, 3, 4), (3, 4, 5), decomposed=True)
case("matmul_vectors", lambda a, v: (a @ v, v @ a.mT, v @ v), ROWS, (8,))
case("addmm_scaled", lambda c, a, b: torch.addmm(c, a, b, beta=0.5, alpha=2), (4,), (3, 5), (5, 4))
case("baddbmm", torch.baddbmm, (2, 3, 4), (2, 3, 5), (2, 5, 4))
case("einsum", lambda a, b: torch.einsum("bik,bjk->bji", a, b), ROWS, (2, 3, 8))
case("bilinear", nn.Bilinear(3, 4, 2), (2, 3), (2, 4), refused="no kernel for aten::_trilinear")

case("max_pool", nn.MaxPool2d(3, 2, 1), IMAGE, decomposed=True)
case("max_pool_ceil", nn.MaxPool2d(2, 2, ceil_mode=True), IMAGE)
case("max_pool_dilated", nn.MaxPool2d(2, 1, 1, dilation=2), IMAGE)
case("max_pool_sparse", nn.MaxPool2d(2, 3), IMAGE)
case("max_pool_point", nn.MaxPool2d(1, 2), IMAGE)
case("max_pool1d", nn.MaxPool1d(3, 2), ROWS)
case(
    "max_pool_indices",
    nn.MaxPool2d(2, return_indices=True),
    IMAGE,
    on_cpu="max_pool2d",
    int8_error=None,
)
case("avg_pool_ceil", nn.AvgPool2d(3, 2, 1, ceil_mode=True), (1, 3, 8, 6))
case("avg_pool_sparse", nn.AvgPool2d(2, 3), IMAGE)
case("avg_pool_divisor", nn.AvgPool2d(2, divisor_override=3), IMAGE, on_cpu="avg_pool2d")
case("avg_pool1d", nn.AvgPool1d(2), ROWS)
case("adaptive_avg_pool", nn.AdaptiveAvgPool2d((1, 3)), IMAGE, decomposed=True)
case("adaptive_avg_pool_uneven", nn.AdaptiveAvgPool2d((3, 4)), IMAGE)
case("adaptive_max_pool", nn.AdaptiveMaxPool2d(1), IMAGE)
case("adaptive_max_pool_uneven", nn.AdaptiveMaxPool2d((3, 4)), IMAGE)

for label, options in {
    "bilinear": {"size": (11, 4), "mode": "bilinear"},
    "bilinear_corners": {"size": (9, 13), "mode": "bilinear", "align_corners": True},
    "bilinear_to_point": {"size": (1, 3), "mode": "bilinear", "align_corners": True},
    "bilinear_factor": {"scale_factor": 1.5, "mode": "bilinear"},
    "bilinear_antialias": {"size": (3, 3), "mode": "bilinear", "antialias": True},
    "nearest": {"scale_factor": (2.0, 3.0)},
    "bicubic": {"size": (9, 8), "mode": "bicubic"},
}.items():
    case("resize_" + label, lambda x, options=options: F.interpolate(x, **options), IMAGE)
case("resize_nearest_uneven", lambda x: F.interpolate(x, (10, 4)), IMAGE)
case("resize_nearest_line", lambda x: F.interpolate(x, scale_factor=3), ROWS)
case("resize_linear", lambda x: F.interpolate(x, scale_factor=2, mode="linear"), ROWS)

case("batch_norm", nn.BatchNorm2d(4), IMAGE, decomposed=True)
case(
    "batch_norm_no_statistics", nn.BatchNorm2d(4, track_running_stats=False), IMAGE, int8_error=0.1
)
case("layer_norm", nn.LayerNorm(8), ROWS, decomposed=True)
case("layer_norm_plain", nn.LayerNorm((7, 6), elementwise_affine=False), IMAGE)
case("group_norm", nn.GroupNorm(2, 4), IMAGE, decomposed=True, int8_error=0.1)
case("instance_norm", nn.InstanceNorm2d(4, affine=True), IMAGE, int8_error=0.1)
case("rms_norm", nn.RMSNorm(8), ROWS, int8_error=0.1)
case("normalize", F.normalize, IMAGE)

case("mean", lambda x: (x.mean((2, 3)), x.mean(1, keepdim=True), x.mean((0, 2)), x.mean()), IMAGE)
case("sum", lambda x: (x.sum(-1), x.sum((1, 3), keepdim=True)), IMAGE, decomposed=True)
case("extremes", lambda x: (x.amax(1), x.amin((2, 3)), x.max(2).values, x.min()), IMAGE)
case(
    "variance",
    lambda x: (x.var(1), *torch.std_mean(x, (2, 3), correction=0)),
    IMAGE,
    int8_error=0.1,
)
case("logsumexp", lambda x: x.logsumexp(1), IMAGE)
case("softmax", lambda x: (x.softmax(1), x.softmax(2), x.softmax(-1)), IMAGE, decomposed=True)
case("log_softmax", lambda x: x.log_softmax(1), IMAGE, on_cpu="_log_softmax")
case("argmax", lambda x: x.argmax(1), IMAGE, on_cpu="argmax", int8_error=None)
case(
    "sort",
    lambda x: (*x.sort(), *x.sort(1, descending=True), x.argsort(0)),
    ROWS,
    on_cpu="topk",
    int8_error=None,
)
case("topk", lambda x: tuple(x.topk(3)), ROWS, on_cpu="topk", int8_error=None)
case("cumsum", lambda x: x.cumsum(1), IMAGE, on_cpu="cumsum")

case(
    "arithmetic",
    lambda a, b: (a + b, a - b, b * a, 2 - a, a / 3),
    IMAGE,
    (4, 1, 6),
    decomposed=True,
)
case("divide", lambda a, b: (a / b, b.reciprocal()), IMAGE, positive((6,)))
case("minimum_maximum", lambda a, b: (torch.min(a, b).relu(), torch.maximum(a, b)), IMAGE, (7, 1))
case("scalar_tensors", lambda a, b: (a * b).sigmoid(), (), ())
case("powers", lambda x: (x**2, x**3, x**0.5, x**-0.5, x.rsqrt(), x.log()), positive(ROWS))
case("power", lambda x: x**1.7, positive(ROWS), on_cpu="aten::pow")
case("waves", lambda x: (x.sin(), x.cos(), x.exp(), x.abs(), -x), ROWS)
case("rounding", lambda x: (x.floor(), x.ceil()), ROWS, int8_error=None)
case("clamps", lambda x: (x.clamp(-0.5), x.clamp(max=0.3), F.hardtanh(x), F.relu6(x * 4)), IMAGE)
case("addcmul_lerp", lambda a, b: (a.addcmul(a, b, value=2), a.lerp(b, 0.3)), ROWS, ROWS)
for activation in (
    nn.Sigmoid(),
    nn.Tanh(),
    nn.SiLU(),
    nn.Hardswish(),
    nn.Hardsigmoid(),
    nn.GELU(),
    nn.ELU(0.7),
    nn.SELU(),
    nn.CELU(2.0),
    nn.LeakyReLU(0.2),
    nn.PReLU(4),
    nn.GLU(1),
    nn.Softshrink(),
    nn.Softsign(),
):
    case(type(activation).__name__.lower(), activation, IMAGE)
case("mish", nn.Mish(), lambda: torch.randn(IMAGE) * 4)
case("gelu_tanh", nn.GELU("tanh"), IMAGE)
case("softplus", nn.Softplus(2.0), IMAGE, on_cpu="log1p")
case("log_sigmoid", nn.LogSigmoid(), IMAGE, on_cpu="log1p")
case("threshold", nn.Threshold(0.1, -2.0), IMAGE, on_cpu="aten::", int8_error=None)
case("erf", torch.erf, IMAGE, on_cpu="aten::erf")

case("permute", lambda x: (x.permute(0, 2, 3, 1), x.transpose(0, 2), x.flatten(1).t()), IMAGE)
case(
    "slices",
    lambda x: (x[:, 1:3, -4:], x[1, :, 2], x[..., 1::2], x[:, :, :6:3]),
    IMAGE,
    decomposed=True,
)
case("slice_odd_step", lambda x: x[:, :, ::2], IMAGE)
case("split", lambda x: (*x.split(3, 2), *x.chunk(2, 1), *x.unbind(0)), IMAGE, decomposed=True)
case("cat", lambda a, b: torch.cat([a, b * 3, a, b, a.relu(), b, a], 1), IMAGE, (2, 1, 7, 6))
case("stack", lambda a, b: torch.stack([a, b], -2), ROWS, ROWS, decomposed=True)
case("expand_repeat", lambda x: (x.expand(3, 4, 2, 5), x.repeat(2, 1, 3, 2)), (4, 1, 5))
case("pad", lambda x: (F.pad(x, (1, 2, 0, 1, 2, 0)), F.pad(x, (-1, 2), value=4.5)), IMAGE)
case("roll", lambda x: x.roll((2, -1), (2, 3)), IMAGE)
case(
    "shuffles",
    lambda x: (F.pixel_shuffle(x, 2), F.pixel_unshuffle(x, 2), F.channel_shuffle(x, 2)),
    (1, 4, 4, 6),
)
case("unfold", lambda x: F.unfold(x, 3, padding=1, stride=2), IMAGE)
case("fold", nn.Fold((5, 6), 3, padding=1, stride=2), (2, 18, 9), on_cpu="index_put")
case("flip", lambda x: x.flip(1, 3), IMAGE)
case("triu", lambda x: x.triu(1), ROWS, on_cpu="aten::where")
case("rank_seven", lambda x: x.permute(6, 5, 4, 3, 2, 1, 0), (2,) * 7, on_cpu="allows up to 6")
case("empty_parts", lambda x: torch.cat([x[:, :0], x.relu(), x[:, 9:]], 1), IMAGE)

case(
    "embedding", chain(nn.Embedding(9, 8), nn.Linear(8, 3)), integers(9, (2, 5)), on_cpu="embedding"
)
case(
    "gather",
    lambda x, i: (x.gather(1, i), x[:, i[0, 0]]),
    ROWS,
    integers(5, (2, 3, 8)),
    on_cpu="aten::",
)
case(
    "masks",
    lambda x, m: (x.masked_fill(m, -2), x * m, ~m, m.all(1)),
    ROWS,
    mask(ROWS),
    on_cpu="bool",
)
case(
    "integers",
    lambda a, b: (a + b * 2, a // 3, a / 2, (a > b).sum(), a.t()),
    *[integers(50, (3, 4), torch.int32)] * 2,
    on_cpu="int32",
    int8_error=None,
)
case("half", lambda x: (x.half() * 2).float(), ROWS, float_error=1e-3)
case("half_rounding", lambda x: x.half().float(), ROWS, on_cpu="aten::", int8_error=None)
case("nonzero", torch.nonzero, ROWS, refused="depends on the data", samples=1)
case("boolean_index", lambda x: x[x > 0], ROWS, refused="depends on the data", samples=1)
case("no_kernel", torch.lgamma, ROWS, refused="(lgamma, cases.py:")

HEADS = (1, 4, 5, 8)
attend = F.scaled_dot_product_attention
case("attention", attend, HEADS, HEADS, HEADS)
case("attention_decomposed_form", attend, HEADS, HEADS, HEADS, on_cpu="*", decomposed=True)
case("attention_causal", lambda q, k, v: attend(q, k, v, is_causal=True, scale=0.2), *[HEADS] * 3)
case("attention_grouped", lambda q, k: attend(q, k, k, enable_gqa=True), HEADS, (1, 2, 6, 8))
case(
    "attention_masked",
    lambda q, m: attend(q, q, q, attn_mask=m),
    HEADS,
    lambda: (torch.rand(5, 5) > 0.4) & (torch.arange(5) != 2)[:, None],  # row 2 sees nothing
    on_cpu="aten::",
)
case("transformer", nn.TransformerEncoderLayer(8, 2, 16, activation="gelu", batch_first=True), ROWS)
case("lstm", nn.LSTM(8, 6, 2, batch_first=True, bidirectional=True), ROWS, int8_error=0.08)
case("gru", nn.GRU(8, 6), ROWS, decomposed=True, int8_error=0.08)
case(
    "squeeze_excite",
    Function(lambda m, x: x * m.gate(x.mean((2, 3), True)).sigmoid(), gate=nn.Conv2d(4, 4, 1)),
    IMAGE,
)
