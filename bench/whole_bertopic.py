"""What a user of BERTopic runs to tag a table: export, embed, fit, and load the tags.  whole.py times it.

It takes the encoder's folder and the number of topics, or 0.  It prints the seconds of importing and embedding.
"""

import sys
import time

start = time.perf_counter()

import psycopg  # noqa: E402
from bertopic import BERTopic  # noqa: E402
from sentence_transformers import SentenceTransformer  # noqa: E402
from sklearn.feature_extraction.text import CountVectorizer  # noqa: E402

imported = time.perf_counter()
with psycopg.connect() as connection:
    ids, bodies = map(list, zip(*connection.execute("SELECT id, body FROM bench.texts"), strict=True))
    encoder = SentenceTransformer(sys.argv[1], device="cpu")
    embeddings = encoder.encode(bodies)
    print(imported - start, time.perf_counter() - imported)

    # The outliers count as a topic.  Afterwards each gets its nearest, so that every row has a tag.
    count = int(sys.argv[2]) and int(sys.argv[2]) + 1
    model = BERTopic(
        embedding_model=encoder, vectorizer_model=CountVectorizer(stop_words="english"), nr_topics=count or None
    )
    tags, _ = model.fit_transform(bodies, embeddings)
    if -1 in tags:
        tags = model.reduce_outliers(bodies, tags, strategy="embeddings", embeddings=embeddings)

    connection.execute("CREATE TABLE bench.texts_tags (id int PRIMARY KEY, topic int)")
    with connection.cursor().copy("COPY bench.texts_tags FROM STDIN") as copy:
        for key, tag in zip(ids, tags, strict=True):
            copy.write_row((key, int(tag)))
