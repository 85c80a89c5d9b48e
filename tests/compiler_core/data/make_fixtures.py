"""Writes data sets into a folder with the libraries that users write them with.

Unless a name says otherwise, a set holds 5 samples of shape [3, 4, 2] that count up from 0, and
sample i has label 4 - i.
"""

import lzma
import os
import pickle
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image
from torchvision import transforms
from torchvision.datasets import ImageFolder

X = np.arange(5 * 3 * 4 * 2, dtype=np.float32).reshape(5, 3, 4, 2)
Y = np.arange(4, -1, -1)
RANDOM = np.random.default_rng(0)


def write_arrays() -> None:
    np.savez("plain.npz", x=X, y=Y)
    np.savez_compressed("compressed.npz", x=X, y=Y)
    np.savez_compressed("fortran.npz", x=np.asfortranarray(X), y=Y.astype(np.uint8))
    np.savez("with-batch.npz", x=X[:, None], y=Y[:, None])
    np.savez("by-name.npz", image=X, y=Y.astype(np.float32))
    np.savez("one-hot.npz", x0=X, y=np.eye(5)[Y])
    np.savez("nhwc.npz", x=X.transpose(0, 2, 3, 1).astype(np.uint8), y=Y)
    for code in ("f2", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"):
        np.save(f"little-{code}.npy", X.astype(f"<{code}"))
        np.save(f"big-{code}.npy", np.asfortranarray(X.astype(f">{code}")))
    with open("version-3.npy", "wb") as file:
        np.lib.format.write_array(file, X, version=(3, 0))
    np.save("labels.npy", Y)
    np.savez("two-inputs.npz", x=X, y=Y % 2 == 0)
    np.savez("cube.npz", x=np.arange(27, dtype=np.float32).reshape(1, 3, 3, 3))
    np.savez("nan.npz", x=np.where(X == 50, np.nan, X))
    np.savez("halves.npz", x=X + 0.5, y=Y + 0.5)
    np.savez("empty.npz", x=X[:0])
    np.savez("misnamed.npz", left=X, right=Y)
    np.savez("short-labels.npz", x=X, y=Y[:3])
    np.savez("objects.npz", x=np.array([[1], [2, 3]], dtype=object))
    np.save("complex.npy", X.astype(np.complex64))


class MakesFolder:
    def __reduce__(self) -> tuple[Any, ...]:
        return os.mkdir, (str(Path("was-run").absolute()),)


def write_lists() -> None:
    x = torch.from_numpy(X)
    pairs = [(x[i].clone(), int(Y[i])) for i in range(5)]
    views = list(zip(x, torch.from_numpy(Y), strict=True))
    arrays = list(zip(np.asfortranarray(X), Y, strict=True))
    torch.save(pairs, "pairs.pt")
    torch.save(views, "views.pt")
    torch.save(arrays, "numpy.pt")
    torch.save(
        [(t.permute(2, 0, 1).contiguous().permute(1, 2, 0), y) for t, y in pairs], "strided.pt"
    )
    torch.save([[t[None].to(torch.uint16), torch.tensor([y])] for t, y in pairs], "uint16.pt")
    torch.save([(torch.nn.Parameter(t.bfloat16()), "abcde"[y]) for t, y in pairs], "named.pt")
    torch.save([((t, torch.tensor([y % 2 == 0])), y) for t, y in pairs], "two-inputs.pt")
    for protocol in (2, 4, 5):
        Path(f"views-{protocol}.xz").write_bytes(lzma.compress(pickle.dumps(views, protocol)))
    Path("numpy.xz").write_bytes(lzma.compress(pickle.dumps(list(zip(X, Y, strict=True)), 5)))
    Path("pairs.pkl").write_bytes(pickle.dumps(pairs[:1]))
    torch.save([(MakesFolder(), 0)], "code.pt")
    torch.save(torch.nn.Linear(2, 2).state_dict(), "state.pt")
    torch.save(pairs, "legacy.pt", _use_new_zipfile_serialization=False)
    torch.save(x, "tensor.pt")


def picture(width: int, height: int, mode: str = "RGB") -> Image.Image:
    """Noise, in which any slip in resampling shows."""
    if mode == "P":
        return picture(width, height).quantize(16)
    if mode == "1":
        return picture(width, height).convert("1")
    return Image.frombytes(mode, (width, height), RANDOM.bytes(width * height * len(mode)))


def save(image: Image.Image, path: str, **options: Any) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    image.save(path, **options)


def write_images() -> None:
    save(picture(97, 64), "photos/cat/a.jpg")
    save(picture(41, 75, "L"), "photos/cat/b.JPEG")
    save(picture(50, 50, "CMYK"), "photos/cat/c.jpg")
    save(picture(64, 37), "photos/cat/d.jpg", progressive=True, subsampling=0)
    save(picture(59, 33), "photos/cat/e.jpg", format="PNG")
    save(picture(131, 80, "RGBA"), "photos/dog/a.PNG")
    save(picture(13, 19, "P"), "photos/dog/b.png", transparency=3)
    save(picture(35, 24, "LA"), "photos/dog/c.png")
    save(picture(24, 24, "1"), "photos/dog/d.png")
    Path("photos/README.txt").write_text("stray")
    Path("photos/dog/Thumbs.db").write_text("stray")

    mode = transforms.InterpolationMode
    normalize = transforms.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])
    crop, to_tensor = transforms.CenterCrop(24), transforms.PILToTensor()
    pipelines = {
        "imagenet": [transforms.Resize(29), crop, transforms.ToTensor(), normalize],
        "default": [transforms.Resize(24), crop, to_tensor],
        "bicubic": [transforms.Resize(27, mode.BICUBIC), crop, to_tensor],
        "nearest": [transforms.Resize((30, 25), mode.NEAREST), crop, to_tensor],
        "padded": [transforms.Resize(17), crop, to_tensor],
        "grey": [transforms.Grayscale(), transforms.Resize(24), crop, to_tensor],
    }
    for name, steps in pipelines.items():
        images, labels = zip(*ImageFolder("photos", transforms.Compose(steps)), strict=True)
        np.savez(f"torchvision-{name}.npz", x=torch.stack(images).float().numpy(), y=labels)
    # torchvision itself would trip over these.
    Path("photos/dog/._a.png").write_text("stray")
    save(picture(8, 8), "photos/.ipynb_checkpoints/a.png")
    for value in (1, 2, 10):
        save(Image.new("L", (2, 2), value), f"flat/{value}.png")


def write_segments() -> None:
    mode = transforms.InterpolationMode
    crop, to_tensor = transforms.CenterCrop(24), transforms.PILToTensor()
    images, masks = [], []
    for i, kind in enumerate(("P", "L", "I;16")):
        image = picture(40 + 7 * i, 50)
        classes = RANDOM.choice(np.array([0, 1, 2, 255], np.uint8), (50, image.width))
        mask = Image.fromarray(classes.astype(np.uint16) if kind == "I;16" else classes)
        if kind == "P":
            mask.putpalette(RANDOM.bytes(768))
        save(image, f"segments/images/{i}.png")
        save(mask, f"segments/masks/{i}.png")
        images.append(to_tensor(crop(transforms.Resize(24)(image))))
        masks.append(np.array(crop(transforms.Resize(24, mode.NEAREST)(Image.fromarray(classes)))))
    save(picture(8, 8), "segments/images/unpaired.png")
    np.savez("torchvision-segments.npz", x=torch.stack(images).numpy(), y=np.stack(masks))
    save(picture(40, 50), "colour-masks/0.png")
    save(picture(20, 25, "L"), "small-masks/0.png")


def write_in_every_format(folder: Path, x: Any, y: Any) -> None:
    pairs = [(torch.from_numpy(row), label.item()) for row, label in zip(x, y, strict=True)]
    for name in ("raw", "calls", "images"):
        (folder / name).mkdir(parents=True)
    np.savez(folder / "set.npz", x=x, y=y)
    np.save(folder / "set.npy", x)
    np.save(folder / "labels.npy", y)
    torch.save(pairs, folder / "set.pt")
    (folder / "set.xz").write_bytes(lzma.compress(pickle.dumps(pairs)))
    (folder / "input_list.txt").write_text("".join(f"raw/{i}.bin\n" for i in range(len(x))))
    for i, (row, _) in enumerate(pairs):
        row.numpy().tofile(folder / f"raw/{i}.bin")
        torch.save(row, folder / f"calls/{i}.pt")
        picture(2, 4).save(folder / f"images/{i}.png")


def write_faults() -> None:
    for name, value in (("nan", np.nan), ("infinite", -np.inf)):
        write_in_every_format(Path(name), np.where(X == 50, np.float32(value), X), Y)
        write_in_every_format(Path(f"{name}-label"), X, np.where(Y == 4, value, Y))
    write_in_every_format(Path("stray-label"), X, np.where(Y == 2, 5, Y))
    write_in_every_format(Path("nothing"), X[:0], Y[:0])


def main() -> None:
    os.chdir(sys.argv[1])
    write_arrays()
    write_lists()
    write_images()
    write_segments()
    write_faults()


if __name__ == "__main__":
    main()
