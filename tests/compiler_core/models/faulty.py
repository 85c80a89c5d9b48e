"""Archives that must be refused, each made from a good one by a single change."""

import json
import zipfile

import torch


def write(good, folder):
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(good) as archive:
        members = {name.split("/", 1)[1]: archive.read(name) for name in archive.namelist()}
    text = members["models/model.json"].decode()

    def program(**changes):
        return json.dumps(json.loads(text) | changes)

    def save(name, changes, base=members):
        with zipfile.ZipFile(folder / f"{name}.pt2", "w") as archive:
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
