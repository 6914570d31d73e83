"""The tools that start from a sentence-embedding model.  Their times include any embedding that they must do."""

import time
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from corpus import Corpus
from scores import TOP_WORDS, Matrix, Run

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

# A trained peer: its topics' words, and its inference from documents and their embeddings.
Fitted = tuple[list[list[str]], Callable[[list[str], Matrix], Matrix]]


@cache
def encoder() -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(ENCODER, device="cpu")


@cache
def embedded(documents: tuple[str, ...]) -> tuple[Matrix, float]:
    """Done once, and charged to each tool that uses it."""
    model = encoder()
    start = time.perf_counter()
    return model.encode(list(documents)), time.perf_counter() - start


def bertopic(documents: list[str], embeddings: Matrix, topics: int, seed: int) -> Fitted:
    """With the seeded UMAP and the stop list of its "Best Practices".  It may find fewer topics than asked for."""
    from bertopic import BERTopic
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.metrics.pairwise import cosine_similarity
    from umap import UMAP

    model = BERTopic(
        embedding_model=encoder(),
        umap_model=UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=seed),
        vectorizer_model=CountVectorizer(stop_words="english"),
        nr_topics=topics + 1,  # the outliers count as one
        top_n_words=TOP_WORDS,
    ).fit(documents, embeddings)
    found = max(model.topics_) + 1

    def infer(new: list[str], new_embeddings: Matrix) -> Matrix:
        """Each document's topic is its largest; an outlier's is the nearest."""
        assigned = np.array(model.transform(new, new_embeddings)[0])
        theta: Matrix = cosine_similarity(new_embeddings, model.topic_embeddings_[-found:])
        theta[assigned >= 0, assigned[assigned >= 0]] = 1
        return theta

    return [[word for word, _ in model.get_topic(topic) if word] for topic in range(found)], infer


def umap(documents: list[str], embeddings: Matrix, topics: int, seed: int) -> Fitted:
    """BERTopic's reduction, and then k-means.  A topic's words are its commonest."""
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import CountVectorizer
    from umap import UMAP

    reduction = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=seed)
    clusters = KMeans(topics, n_init=2, random_state=seed).fit(reduction.fit_transform(embeddings))
    counter = CountVectorizer(stop_words="english")
    counts = counter.fit_transform(documents)
    names = counter.get_feature_names_out()
    totals = (np.asarray(counts[clusters.labels_ == topic].sum(axis=0))[0] for topic in range(topics))
    words = [list(names[total.argsort()[::-1][:TOP_WORDS]]) for total in totals]
    return words, lambda _, new: np.eye(topics)[clusters.predict(reduction.transform(new))]


def fastopic(documents: list[str], embeddings: Matrix, topics: int, seed: int) -> Fitted:
    """With the vocabulary of its "Quick Start"."""
    import torch
    from fastopic import FASTopic
    from topmost import Preprocess

    torch.manual_seed(seed)
    preprocess = Preprocess(vocab_size=10000, verbose=False)
    model = FASTopic(topics, preprocess, num_top_words=TOP_WORDS, device="cpu", doc_embed_model=encoder())
    words, _ = model.fit_transform(documents, preset_doc_embeddings=embeddings)
    return [line.split() for line in words], lambda _, new: model.transform(doc_embeddings=torch.as_tensor(new))


compiled = False


def run_on_embeddings(
    fit: Callable[[list[str], Matrix, int, int], Fitted], corpus: Corpus, topics: int, seed: int
) -> Run:
    __import__(fit.__name__)  # the package of that name takes long to load, which is not charged
    given: Any = corpus.embeddings
    train, train_seconds = (given[0], 0.0) if given else embedded(tuple(corpus.train))
    test, test_seconds = (given[1], 0.0) if given else embedded(tuple(corpus.test))

    # UMAP compiles its code on first use, which takes minutes and is not charged either.
    global compiled
    if fit is not fastopic and not compiled:
        fit(corpus.train, train, topics, seed)[1](corpus.test, test)
        compiled = True

    start = time.perf_counter()
    words, infer = fit(corpus.train, train, topics, seed)
    middle = time.perf_counter()
    theta = infer(corpus.test, test)
    return Run(theta, words, train_seconds + middle - start, test_seconds + time.perf_counter() - middle)
