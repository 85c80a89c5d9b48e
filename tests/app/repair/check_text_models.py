"""hf: models of our own making, on the runtime, against transformers: check_text_models.py CLI"""

import json
import os
import random
import subprocess
import sys
import tempfile
import unittest
import wave
from pathlib import Path

import numpy as np
import tokenizers
import torch
import transformers

from subjects import snr

CLI = sys.argv.pop(1)
WORDS = [f"w{number}" for number in range(95)]
END = len(WORDS)
SMALL = {"vocab_size": END + 1, "bos_token_id": END, "eos_token_id": END, "pad_token_id": END}
LAYERS = {"num_hidden_layers": 2, "num_attention_heads": 4, "initializer_range": 0.2}


def prose(words, seed=0):
    return " ".join(random.Random(seed).choices(WORDS, k=words))


class TextModels(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        numbers = {word: number for number, word in enumerate([*WORDS, "<end>"])}
        words = tokenizers.Tokenizer(tokenizers.models.WordLevel(numbers, unk_token="w0"))
        words.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
        self.tokenizer = transformers.PreTrainedTokenizerFast(
            tokenizer_object=words, eos_token="<end>"
        )

    def save(self, model):
        model.save_pretrained(self.folder / "m")
        self.tokenizer.save_pretrained(self.folder / "m")
        return model.eval().requires_grad_(False)

    def cli(self, *words):
        environment = os.environ | {"HF_HUB_OFFLINE": "1"}
        done = subprocess.run(
            [CLI, *words, "--json"],
            cwd=self.folder,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def ids(self, text):
        return torch.tensor([self.tokenizer(text).input_ids])

    def test_a_language_model_scores_and_continues_as_transformers_does(self):
        sizes = {"hidden_size": 64, "intermediate_size": 96, "num_key_value_heads": 2}
        config = transformers.LlamaConfig(**SMALL, **LAYERS, **sizes, max_position_embeddings=160)
        model = self.save(transformers.LlamaForCausalLM(config))
        (self.folder / "t.txt").write_text(prose(300), encoding="utf-16")
        report = self.cli("evaluate", "hf:m", "--data=t.txt", "--runs=3")

        windows = self.ids(prose(300))[0, :256].view(2, 128)
        expected = model(windows, labels=windows).loss.exp().item()
        self.assertAlmostEqual(report["accuracy"]["perplexity"] / expected, 1, places=4)
        self.assertEqual(report["accuracy"]["agreement"], 100)
        self.assertGreater(report["generation"]["decode_tokens_per_second"], 0)
        # The second prompt starts on the cache that the first has left.
        for text, window in zip(report["generation"]["texts"][1:], windows, strict=True):
            tokens = model.generate(window[None, :16], max_new_tokens=32, do_sample=False)
            wanted = self.tokenizer.decode(tokens[0, 16:], skip_special_tokens=True)
            self.assertEqual(text["text"], wanted)

    def test_an_encoder_takes_each_line_at_its_own_length(self):
        sizes = {"hidden_size": 32, "intermediate_size": 48, "max_position_embeddings": 256}
        model = self.save(
            transformers.BertModel(transformers.BertConfig(**SMALL, **LAYERS, **sizes))
        )
        lines = [prose(length, seed=length) for length in (1, 2, 37, 255, 256)]
        (self.folder / "t.txt").write_text("\r\n\r\n".join(lines))
        saved = ("--save-outputs=out", "--output-format=raw-files")
        self.cli("evaluate", "hf:m", "--data=t.txt", "--runs=0", *saved)
        for index, line in enumerate(lines):
            expected = model(self.ids(line))[0].numpy()
            actual = np.fromfile(self.folder / f"out/{index:04}.bin", np.float32)
            self.assertGreater(snr(actual.reshape(expected.shape), expected), 80)

    def test_whisper_transcribes_as_transformers_does(self):
        sizes = {
            f"{side}_{name}": size
            for side in ("encoder", "decoder")
            for name, size in (("layers", 1), ("attention_heads", 2), ("ffn_dim", 32))
        }
        config = transformers.WhisperConfig(
            **SMALL, **sizes, d_model=32, max_target_positions=12, decoder_start_token_id=1
        )
        config.init_std, config.tie_word_embeddings = 0.5, False
        model = transformers.WhisperForConditionalGeneration(config)
        model.generation_config = transformers.GenerationConfig(
            decoder_start_token_id=1, eos_token_id=END, no_timestamps_token_id=2
        )
        model = self.save(model)
        sound = (8000 * np.sin(np.arange(16000) ** 1.3 / 50)).astype(np.int16)
        (self.folder / "clips").mkdir()
        with wave.open(str(self.folder / "clips/a.wav"), "wb") as file:
            file.setparams((1, 2, 16000, 0, "NONE", ""))
            file.writeframes(sound.tobytes())
        extractor = transformers.WhisperFeatureExtractor()
        features = extractor(sound / 32768, sampling_rate=16000, return_tensors="pt")
        tokens = [1, 2]
        while len(tokens) < 12 and tokens[-1] != END:
            logits = model(**features, decoder_input_ids=torch.tensor([tokens])).logits
            tokens.append(int(logits[0, -1].argmax()))
        words = self.tokenizer.decode(tokens[2:], skip_special_tokens=True).split()
        self.assertGreater(len(words), 3)
        # One word is wrong and one is missing; case and punctuation are not errors.
        (self.folder / "clips/a.txt").write_text(", ".join(["Other", *words[1:], "more."]).upper())

        report = self.cli("evaluate", "hf:m", "--data=clips", "--runs=0")
        self.assertEqual(report["generation"]["texts"][0]["text"].split(), words)
        errors = report["accuracy"]["word_error_rate"]
        self.assertAlmostEqual(errors, 200 / (len(words) + 1), places=3)

        self.cli("evaluate", "hf:m", "--data=clips", "--runs=0", "--save-outputs=out.npz")
        states = model.get_encoder()(features.input_features)[0].numpy()
        self.assertGreater(snr(np.load(self.folder / "out.npz")["out0"][0], states), 40)


if __name__ == "__main__":
    unittest.main()
