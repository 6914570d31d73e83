#!/usr/bin/env python3
"""Print what Sentence Transformers gives for some hard texts, as the CSV that the tests compare wete_embed with.

    test/encoders/reference.py ENCODER_FOLDER... > test/encoders/reference.csv

The columns are the encoder, a text, how often that is repeated, the embedding's length, and its direction.
"""

import csv
import sys
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

TEXTS = [
    ("", 1),
    ("The ATM kept my card!  What now?", 1),
    (" \tCrème bru\u0302le\u0301e\u00a0ﬁve Ａ ½ İSTANBUL Straße ΟΔΟΣ\n", 1),
    ("Где моя карта? أين بطاقتي؟ मेरा कार्ड कहाँ है", 1),
    ("我的银行卡在哪里？中文 カードはどこですか 카드가 한 장 บัตรของฉันอยู่ที่ไหน", 1),
    ("love it 😀😀 👨‍👩‍👧 🇫🇷 ❤️ 🫠!", 1),
    ("a[MASK]b [cls] [SEP] <mask> <s>c</s> ▁d", 1),
    ("zero\u200bwidth soft\u00adhyphen con\x01trol \ufffd\ue000 $3.50+x_y", 1),
    ("x", 150),
    ("Rates rose again, and the banks followed. ", 5000),
    ("中文没有空格", 5000),
]

out = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
for folder in sys.argv[1:]:
    model = SentenceTransformer(folder, device="cpu")
    for text, times in TEXTS:
        embedding = model.encode(text * times)
        length = float(np.linalg.norm(embedding))
        direction = ",".join(str(round(5000 * x / length)) for x in embedding)
        out.writerow([Path(folder).name, text, times, round(length, 4), "{" + direction + "}"])
