"""Synthesize spoken words, train the sample keyword spotter, and write both into keywords/.

It needs the programs espeak-ng and flac.
"""

import math
import random
import subprocess
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from exporting import export
from network import KeywordSpotter

FOLDER = Path(__file__).resolve().parent / "keywords"
CLASSES = ("_silence_", "_unknown_", "down", "go", "left", "no", "right", "stop", "up", "yes")
OTHER_WORDS = "bed bird cat dog eight five four happy house nine one seven six tree two wow zero"
ACCENTS = ("en-gb", "en-us", "en-gb-scotland", "en-gb-x-rp", "en-029", "en-gb-x-gbclan")
TRAINING_VOICES = ("m1", "m2", "m3", "m4", "m5", "f1", "f2", "f3", "klatt", "klatt2", "croak")
TEST_VOICES = ("m6", "m7", "f4", "f5", "klatt3")
RATE = 8000  # of the files, since the features end at 4 kHz
STEPS = 2500
BATCH = 64


def resampled(sound: torch.Tensor, length: int) -> torch.Tensor:
    return torch.fft.irfft(torch.fft.rfft(sound, norm="forward"), length, norm="forward")


def spoken(label: str, voices: tuple[str, ...]) -> torch.Tensor:
    if label == "_silence_":
        return torch.zeros(1)
    word = random.choice(OTHER_WORDS.split()) if label == "_unknown_" else label
    voice = ["-v", f"{random.choice(ACCENTS)}+{random.choice(voices)}"]
    manner = ["-s", str(random.randint(120, 200)), "-p", str(random.randint(25, 75))]
    command = ["espeak-ng", *voice, *manner, "-z", "--stdout", word]
    wave = subprocess.run(command, check=True, capture_output=True).stdout
    sound = torch.tensor(np.frombuffer(wave, np.int16, offset=44)).float()
    sound = resampled(sound, len(sound) * RATE // 22050)[:RATE]
    return sound / sound.abs().max()


def recorded(word: torch.Tensor) -> torch.Tensor:
    """Somewhere in a second of noise, as 8-bit samples."""
    slope = torch.arange(20, 21 + RATE // 2) ** -random.uniform(0, 0.7)
    noise = torch.fft.irfft(torch.fft.rfft(torch.randn(RATE)) * slope)
    before = random.randint(0, RATE - len(word))
    clip = functional.pad(word, (before, RATE - len(word) - before))
    clip = clip + noise / noise.std() * 10 ** random.uniform(-1.8, -0.9)
    return (clip * random.uniform(40, 80)).round().clamp(-127, 127)


def features(clips: torch.Tensor) -> torch.Tensor:
    """What `--features mlperf-kws` gives."""
    sound = resampled(clips, 16000)
    frames = (sound / sound.amax(1, keepdim=True)).unfold(1, 480, 320) * torch.hann_window(480)
    mel = torch.log1p(torch.linspace(0, 8000, 257) / 700)[:, None]
    centres = torch.linspace(math.log1p(20 / 700), math.log1p(4000 / 700), 42)
    bands = (1 - (mel - centres[1:-1]).abs() / (centres[1] - centres[0])).clamp_min(0)
    cosines = torch.cos(math.pi / 40 * (torch.arange(40)[:, None] + 0.5) * torch.arange(10))
    levels = torch.log(torch.fft.rfft(frames, 512).abs() @ bands + 1e-6)
    return (levels @ cosines * math.sqrt(2 / 40))[:, None]


def train(model: KeywordSpotter) -> None:
    kinds = [*range(len(CLASSES)), 1, 1] * 200  # the unknown words are many
    words = [spoken(CLASSES[kind], TRAINING_VOICES) for kind in kinds]
    clips = torch.cat([features(torch.stack([recorded(word) for word in words])) for _ in range(8)])
    labels = torch.tensor(kinds).repeat(8)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=STEPS)
    for _ in range(STEPS):
        batch = torch.randint(len(labels), (BATCH,))
        loss = functional.cross_entropy(model(clips[batch]), labels[batch])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    model.eval()


def write_split(name: str, count: int, voices: tuple[str, ...]) -> None:
    layout = [
        "--endian=little",
        "--sign=signed",
        "--channels=1",
        "--bps=8",
        f"--sample-rate={RATE}",
    ]
    for label in CLASSES:
        (FOLDER / name / label).mkdir(parents=True, exist_ok=True)
        for number in range(count):
            clip = recorded(spoken(label, voices)).to(torch.int8).numpy().tobytes()
            file = FOLDER / name / label / f"{number:02}.flac"
            command = ["flac", "-sf8", "--no-padding", "--force-raw-format", *layout]
            subprocess.run([*command, "-o", file, "-"], input=clip, check=True)


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    model = KeywordSpotter(len(CLASSES))
    train(model)
    write_split("calibration", 6, TRAINING_VOICES)
    write_split("test", 30, TEST_VOICES)
    export(model, (1, 1, 49, 10), FOLDER / "keywords.pt2")


if __name__ == "__main__":
    main()
