"""Archives that must be refused, each made from a good one by a single change."""

import io
import json
import re
import zipfile

import torch


def members_of(file):
    with zipfile.ZipFile(file) as archive:
        return {name.split("/", 1)[1]: archive.read(name) for name in archive.namelist()}


def write(good, folder):
    folder.mkdir(parents=True, exist_ok=True)
    members = members_of(good)
    text = members["models/model.json"].decode()

    def program(**changes):
        return json.dumps(json.loads(text) | changes)

    def save(name, changes, base=members, packing=zipfile.ZIP_STORED):
        with zipfile.ZipFile(folder / f"{name}.pt2", "w", packing) as archive:
            for member, content in (base | changes).items():
                if content is not None:
                    archive.writestr("model/" + member, content)

    save("old_layout", {"serialized_exported_program.json": program(torch_version="2.6.0")}, {})
    save(
        "pickled_weights",
        {
            "models/model.json": program(torch_version="2.8.0"),
            "data/weights/model_weights_config.json": None,
            "data/weights/model.pt": b"",
        },
    )
    newer = program(torch_version="3.0.0", schema_version={"major": 9, "minor": 1})
    save("new_schema", {"models/model.json": newer})
    save("new_archive", {"archive_version": "1"})
    save("short_weights", {"data/weights/weight_0": bytes(8)})
    save("unknown_operator", {"models/model.json": text.replace("aten.conv2d", "aten.frobnicate")})
    wrong = json.loads(text)
    wrong["graph_module"]["graph"]["tensor_values"]["conv2d"]["sizes"][2] = {"as_int": 9}
    save("wrong_result", {"models/model.json": json.dumps(wrong)})
    torch.save({"weight": torch.zeros(2)}, folder / "checkpoint.pt2")

    save("bomb", {"data/weights/weight_0": bytes(200 << 20)}, packing=zipfile.ZIP_DEFLATED)
    save("deep", {"models/model.json": "[" * 1_000_000 + "]" * 1_000_000})
    save("many_nodes", {"models/model.json": program(nodes=[{"target": ""}] * 100_001)})

    def with_input(sizes):
        changed = json.loads(text)
        graph = changed["graph_module"]["graph"]
        name = graph["inputs"][-1]["as_tensor"]["name"]
        graph["tensor_values"][name]["sizes"] = [{"as_int": size} for size in sizes]
        return {"models/model.json": json.dumps(changed)}

    save("high_rank", with_input([1] * 33))
    save("huge_input", with_input([1 << 20, 1 << 20]))
    config = "data/weights/model_weights_config.json"
    spread = json.loads(members[config])
    meta = spread["config"]["weight"]["tensor_meta"]
    meta["sizes"], meta["strides"] = [{"as_int": 1 << 30}], [{"as_int": 0}]
    save("spread_weights", {config: json.dumps(spread)})

    class Greedy(torch.nn.Module):
        def forward(self, x):
            return x + torch.arange(1 << 30).sum()

    torch.export.save(torch.export.export(Greedy(), (torch.ones(1),)), folder / "greedy.pt2")

    class Calling(torch.nn.Module):
        def __init__(self, function):
            super().__init__()
            self.function = function

        def forward(self, x):
            return self.function(x)[0]

    def stretched(name, function, length):
        """Exported for a length of 77, which then becomes `length` wherever it stands."""
        saved = io.BytesIO()
        torch.export.save(torch.export.export(Calling(function), (torch.ones(77, 1, 1),)), saved)
        own = members_of(saved)
        longer = re.sub(r'("as_int": ?)77\b', rf"\g<1>{length}", own["models/model.json"].decode())
        save(name, {"models/model.json": longer}, own)

    stretched("endless_lstm", torch.nn.LSTM(1, 1), 1 << 28)
    stretched("endless_unbind", torch.unbind, 1 << 28)
    stretched("endless_split", lambda x: x.split(1), 1 << 28)
    stretched("endless_chunk", lambda x: x.chunk(77), 1 << 28)
    stretched("endless_sections", lambda x: x.tensor_split(77), 1 << 28)
    stretched("endless_composite", lambda x: (x.diff(77, 0, prepend=x),), 1 << 28)
    stretched("long_unbind", torch.unbind, 150_000)  # each part becomes two nodes
    stretched("long_gru", torch.nn.GRU(1, 1), 100_000)
