"""Audio files and features against librosa and Whisper's extractor, and scores for sound."""

import librosa
import numpy as np
import soundfile
import torch
from transformers import WhisperFeatureExtractor

from harness import SAMPLES, Case, export

RATE = 16000


class AudioCase(Case):
    def sound(self, length=RATE):
        """A rising tone in noise."""
        time = np.arange(length) / RATE
        return np.float32(0.5 * np.sin(2000 * time * (1 + time)) + self.rng.normal(0, 0.01, length))

    def save(self, name, sound, rate=RATE, subtype="FLOAT"):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(self.folder / name, sound, rate, subtype)
        return name

    def read(self, shape, name, *flags):
        export(self.model, shape)
        return self.outputs(name, "--task=other", *flags).squeeze()


class Files(AudioCase):
    def test_any_encoding_is_mixed_down_and_padded_or_cut(self):
        sound = self.sound(300)
        stereo = np.stack([sound + 0.25, sound - 0.25], 1)
        for name, subtype, bits in (
            ("a.wav", "PCM_U8", 7),
            ("b.wav", "PCM_24", 20),
            ("c.flac", "PCM_16", 14),
        ):
            read = self.read((1, 400), self.save(name, stereo, subtype=subtype))
            np.testing.assert_allclose(read, np.pad(sound, (0, 100)), atol=2**-bits)
        np.testing.assert_allclose(self.read((1, 1, 200), "b.wav"), sound[:200], atol=1e-6)

    def test_resampling_keeps_a_tone_and_drops_what_would_alias(self):
        def tone(hertz, rate):
            return 0.4 * np.sin(2 * np.pi * hertz * np.arange(rate // 2) / rate)

        for rate, sound in (8000, tone(440, 8000)), (44100, tone(440, 44100) + tone(9000, 44100)):
            read = self.read((1, 7000), self.save("a.wav", sound, rate))
            np.testing.assert_allclose(read[500:], tone(440, RATE)[500:7000], atol=1e-4)

    def test_a_damaged_clip_is_named(self):
        export(self.model, (1, RATE))
        for name in "a.wav", "a.flac":
            file = self.folder / self.save(name, self.sound(), subtype="PCM_16")
            file.write_bytes(file.read_bytes()[:9000])
            self.refuses(f"{name}.*cut short", name)
            file.write_bytes(b"nothing")
            self.refuses(f"{name}.*damaged", name)

    def test_features_are_not_guessed(self):
        export(self.model, (1, 1, 40, 101))
        self.refuses("--features", self.save("a.wav", self.sound()))


class Features(AudioCase):
    def setUp(self):
        super().setUp()
        self.wave = self.sound()
        self.save("a.wav", self.wave)

    def mel(self, fft=400, hop=160, mels=40):
        sizes = {"sr": RATE, "n_fft": fft, "hop_length": hop, "n_mels": mels}
        return librosa.feature.melspectrogram(
            y=self.wave, htk=True, norm=None, pad_mode="reflect", **sizes
        )

    def test_log_mel_in_both_orders(self):
        read = self.read((1, 1, 40, 101), "a.wav", "--features=log-mel")
        np.testing.assert_allclose(read, np.log(self.mel() + 1e-6), atol=1e-3)
        read = self.read(
            (1, 32, 64), "a.wav", "--features=log-mel", "--fft=1024", "--hop=512", "--mels=64"
        )
        np.testing.assert_allclose(read.T, np.log(self.mel(1024, 512, 64) + 1e-6), atol=1e-3)

    def test_mfcc(self):
        expected = librosa.feature.mfcc(S=librosa.power_to_db(self.mel()), n_mfcc=13)
        read = self.read((1, 13, 101), "a.wav", "--features=mfcc")
        np.testing.assert_allclose(read, expected, atol=1e-3)

    def test_whisper(self):
        for mels in 80, 128:
            expected = WhisperFeatureExtractor(mels)(self.wave, sampling_rate=RATE).input_features[
                0
            ]
            np.testing.assert_allclose(self.read((1, mels, 3000), "a.wav"), expected, atol=1e-4)

    def test_mlperf_anomaly(self):
        wave = self.sound(9 * RATE)
        power = librosa.feature.melspectrogram(y=wave, sr=RATE, n_fft=1024, hop_length=512)
        expected = [
            10 * np.log10(power[:, first : first + 5].T.ravel()) for first in range(50, 246)
        ]
        read = self.read((1, 640), self.save("b.wav", wave), "--features=mlperf-anomaly")
        np.testing.assert_allclose(read, expected, atol=1e-3)

    def test_stft_inside_a_model(self):
        def spectrum(x, length=64, **options):
            window = torch.hann_window(length)
            return torch.stft(
                x, 64, win_length=length, window=window, return_complex=True, **options
            )

        x = torch.tensor(self.wave[None, :300])
        for forward in (
            lambda _, x: spectrum(x).abs().pow(2),
            lambda _, x: spectrum(x[0], 49, hop_length=20, normalized=True).abs(),
            lambda _, x: torch.view_as_real(
                spectrum(x, center=False, onesided=False).transpose(1, 2) / 3
            ),
            lambda _, x: spectrum(x, pad_mode="constant")[..., :-1].imag + 1,
        ):
            export(self.model, (1, 300), forward)
            eager = forward(None, x)
            ours = self.outputs(self.arrays(x=x)).reshape(eager.shape)
            np.testing.assert_allclose(ours, eager, atol=1e-4)


def si_sdr(estimate, reference):
    estimate, reference = (each.astype(float) - each.mean() for each in (estimate, reference))
    aligned = reference * (estimate @ reference) / (reference @ reference)
    return 10 * np.log10(aligned @ aligned / np.square(estimate - aligned).sum())


class Scores(AudioCase):
    def test_a_streaming_model_starts_each_clip_afresh(self):
        def forward(m, x):
            m.sums += x.sum()
            return torch.stack([-m.sums, m.sums], 1)

        export(self.model, (1, 160), forward, sums=torch.zeros(1))
        # Whatever a clip left behind would outweigh the next.
        for i, level in enumerate([-0.5, -0.2, 0.02, 0.01]):
            self.save(f"clips/{int(level > 0)}/{i}.wav", np.full(400 + 160 * i, level, np.float32))
        for device in "local", "libtorch":
            scores = self.scores("clips", "--against=float", "--device", device)
            self.assertEqual(
                (scores["samples"], scores["top1"], scores["agreement"]), (4, 100, 100)
            )
        self.assertEqual(self.scores("clips", "--limit=2")["samples"], 2)
        report = self.evaluate("clips", "--quantize=int8", "--calibration=clips")
        self.assertEqual(report["build"]["verdict"]["status"], "right")
        self.assertEqual(report["accuracy"]["top1"], 100)

    def test_enhancement_whole_and_streamed(self):
        def streamed(m, x):
            before = torch.cat([m.last, x[:, :-1]], 1)
            m.last.copy_(x[:, -1:])
            return x + before

        expected = []
        for i in range(3):
            clean = self.sound(800)
            noisy = clean + np.float32(self.rng.normal(0, 0.1 * (i + 1), 800))
            self.save(f"pairs/clean/{i}.wav", clean)
            self.save(f"pairs/noisy/{i}.wav", noisy)
            expected.append(si_sdr(noisy + np.pad(noisy, (1, 0))[:-1], clean))
        for length in 800, 160:
            export(self.model, (1, length), streamed, last=torch.zeros(1, 1))
            self.assertAlmostEqual(self.scores("pairs")["si_sdr_db"], np.mean(expected), 3)

    def test_the_sample_spots_keywords(self):
        folder = SAMPLES / "keywords"
        self.model = folder / "keywords.pt2"
        flags = ["--quantize=int8", "--calibration", folder / "calibration", "--against=float"]
        scores = self.scores(folder / "test", *flags)
        self.assertGreater(scores["top1"], 94)
        self.assertGreaterEqual(scores["against_float"]["scores"]["top1"]["change"], -1)
        cells = scores["confusion"]
        accepted = sum(count for label, answer, count in cells if label < 2 <= answer)
        rejected = sum(count for label, answer, count in cells if label >= 2 and answer != label)
        self.assertAlmostEqual(scores["false_accepts"], 100 * accepted / 60)
        self.assertAlmostEqual(scores["false_rejects"], 100 * rejected / 240)
