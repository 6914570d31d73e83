#!/usr/bin/env python3
"""Write two tiny sentence encoders with seeded weights into a folder: "wordpiece" and "unigram".

Between them they have both tokenisers, three types of number, two poolings, and sizes that fill no whole vector.
Sentence Transformers loads them, so reference.py can say what they should give.
"""

import base64
import json
import random
import string
import struct
import sys
from pathlib import Path
from typing import Any

WIDTH, HEADS, INNER, LAYERS, POSITIONS = 36, 3, 70, 2, 80
LETTERS = string.ascii_lowercase + string.digits + ".,!?'-" + "σςжкあ中文ß😀"
SYLLABLES = [first + second for first in "bcdfghklmnprstvw" for second in "aeiou"] + ["the", "ing", "card", "한"]


def numbers(values: list[float], kind: str) -> bytes:
    if kind == "BF16":
        return b"".join(struct.pack("<f", value)[2:] for value in values)
    return struct.pack(f"<{len(values)}{'f' if kind == 'F32' else 'e'}", *values)


def weights(pieces: int, kinds: list[str]) -> bytes:
    shapes = {
        "embeddings.word_embeddings.weight": [pieces, WIDTH],
        "embeddings.position_embeddings.weight": [POSITIONS, WIDTH],
        "embeddings.token_type_embeddings.weight": [2, WIDTH],
    }
    maps = {f"attention.self.{part}": [WIDTH, WIDTH] for part in ("query", "key", "value")}
    maps |= {"attention.output.dense": [WIDTH, WIDTH], "attention.output.LayerNorm": [WIDTH]}
    maps |= {"intermediate.dense": [INNER, WIDTH], "output.dense": [WIDTH, INNER], "output.LayerNorm": [WIDTH]}
    maps = {f"encoder.layer.{layer}.{name}": shape for layer in range(LAYERS) for name, shape in maps.items()}
    for name, shape in (maps | {"embeddings.LayerNorm": [WIDTH]}).items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": shape[:1]}

    draw = random.Random(1).random
    header, data = {}, b""
    for i, (name, shape) in enumerate(shapes.items()):
        kind = kinds[i % len(kinds)]
        middle = name.endswith("LayerNorm.weight")
        spread = 4 if "word" in name else 1 if "query" in name or "key" in name else 0.4
        count = shape[0] * (shape[1] if len(shape) > 1 else 1)
        part = numbers([middle + spread * (draw() - 0.5) for _ in range(count)], kind)
        header[name] = {"dtype": kind, "shape": shape, "data_offsets": [len(data), len(data) + len(part)]}
        data += part
    text = json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + data


def character_map(replacements: dict[str, str]) -> str:
    """SentencePiece's double array, with a block of its own for the children of each node."""
    nodes, blocks, texts = [256 << 10] + [0] * 511, {b"": 256}, b""
    for old, new in replacements.items():
        key = old.encode()
        for end in range(1, len(key) + 1):
            at = blocks[key[: end - 1]] ^ key[end - 1]
            if key[:end] not in blocks:
                blocks[key[:end]] = len(nodes)
                nodes[at] = key[end - 1] | (at ^ len(nodes)) << 10
                nodes += [0] * 256
        nodes[at] |= 1 << 8
        nodes[blocks[key]] = len(texts) | 1 << 31
        texts += new.encode() + b"\0"
    return base64.b64encode(struct.pack(f"<{len(nodes) + 1}I", 4 * len(nodes), *nodes) + texts).decode()


def pipeline(special: list[str], **stages: Any) -> dict[str, Any]:
    """The first two special tokens open and close a text."""
    flags = {"special": True, "single_word": False, "lstrip": False, "rstrip": False, "normalized": False}
    opening, closing = ({"SpecialToken": {"id": token, "type_id": 0}} for token in special[:2])
    form = [opening, {"Sequence": {"id": "A", "type_id": 0}}, closing]
    ends = {token: {"id": token, "ids": [i], "tokens": [token]} for i, token in enumerate(special[:2])}
    return stages | {
        "added_tokens": [{"id": i, "content": token} | flags for i, token in enumerate(special)],
        "post_processor": {"type": "TemplateProcessing", "single": form, "pair": form, "special_tokens": ends},
    }


def wordpiece() -> dict[str, Any]:
    special = ["[CLS]", "[SEP]", "[UNK]", "[PAD]", "[MASK]"]
    pieces = special + [prefix + piece for prefix in ("", "##") for piece in [*LETTERS, *SYLLABLES]]
    return pipeline(
        special,
        normalizer={"type": "BertNormalizer", "clean_text": True, "handle_chinese_chars": True, "lowercase": True},
        pre_tokenizer={"type": "BertPreTokenizer"},
        model={
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {piece: i for i, piece in enumerate(pieces)},
        },
    )


def unigram() -> dict[str, Any]:
    special = ["<s>", "</s>", "<unk>", "[PAD]", "<mask>"]
    pieces = special + ["▁", "é"] + [prefix + piece for prefix in ("", "▁") for piece in [*LETTERS, *SYLLABLES]]
    draw = random.Random(2).random
    replacements = {"\t": " ", "\n": " ", "\u00a0": " ", "ﬁ": "fi", "Ａ": "a", "e\u0301": "é", "\x01": ""}
    steps = [
        {"type": "Precompiled", "precompiled_charsmap": character_map(replacements)},
        {"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": " "},
    ]
    return pipeline(
        special,
        normalizer={"type": "Sequence", "normalizers": steps},
        pre_tokenizer={"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"},
        model={"type": "Unigram", "unk_id": 2, "vocab": [[piece, -2 - 8 * draw()] for piece in pieces]},
    )


def write(folder: Path, tokeniser: dict[str, Any], pooling: str, modules: list[str], kinds: list[str]) -> None:
    pieces = len(tokeniser["model"]["vocab"])
    files = {
        "config.json": {
            "model_type": "bert",
            "hidden_act": "gelu",
            "hidden_size": WIDTH,
            "num_attention_heads": HEADS,
            "intermediate_size": INNER,
            "num_hidden_layers": LAYERS,
            "max_position_embeddings": POSITIONS,
            "type_vocab_size": 2,
            "vocab_size": pieces,
            "dtype": "float32",
        },
        "modules.json": [
            {"name": str(i), "path": f"{i}_{name}" if i else "", "type": f"sentence_transformers.models.{name}"}
            for i, name in enumerate(["Transformer", "Pooling", *modules])
        ],
        "sentence_bert_config.json": {"max_seq_length": POSITIONS - 9},
        "1_Pooling/config.json": {"word_embedding_dimension": WIDTH, "pooling_mode_mean_tokens": False, pooling: True},
        "tokenizer.json": tokeniser,
        "tokenizer_config.json": {"tokenizer_class": "PreTrainedTokenizerFast", "pad_token": "[PAD]"},
    }
    (folder / "1_Pooling").mkdir(parents=True, exist_ok=True)
    for name, contents in files.items():
        (folder / name).write_text(json.dumps(contents))
    (folder / "model.safetensors").write_bytes(weights(pieces, kinds))


if __name__ == "__main__":
    write(Path(sys.argv[1], "wordpiece"), wordpiece(), "pooling_mode_mean_tokens", ["Normalize"], ["F32"])
    write(Path(sys.argv[1], "unigram"), unigram(), "pooling_mode_cls_token", [], ["F32", "F16", "BF16"])
