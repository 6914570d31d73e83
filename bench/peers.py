"""The other tools.  Those that count words get documents already tokenised, at no charge to its time."""

import re
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from corpus import Corpus
from database import THREADS
from neural_peers import bertopic, fastopic, run_on_embeddings, umap
from scores import TOP_WORDS, Matrix, Run

Tokens = list[list[str]]

# A trained peer: its topics' words, and its inference.
Fitted = tuple[Tokens, Callable[[Tokens], Matrix]]


def tokenised(corpus: Corpus) -> tuple[Tokens, Tokens]:
    """Words of three letters or more, under the cut-offs that wete has by default."""
    pattern = re.compile(r"[^\W\d_]{3,}(?:-[^\W\d_]+)*")
    train, test = ([pattern.findall(body.lower()) for body in split] for split in (corpus.train, corpus.test))
    spread = Counter(word for document in train for word in set(document))
    counts = Counter(word for document in train for word in document if word not in ENGLISH_STOP_WORDS)
    passed = [word for word, _ in counts.most_common() if 3 <= spread[word] <= len(train) / 2]
    kept = set(passed[:20000])
    train, test = ([[word for word in document if word in kept] for document in split] for split in (train, test))
    return [document for document in train if document], test


def tomotopy_lda(iterations: int, documents: Tokens, topics: int, seed: int) -> Fitted:
    import tomotopy

    lda = tomotopy.LDAModel(k=topics, seed=seed + 1)
    for document in documents:
        lda.add_doc(document)
    lda.train(iterations, workers=THREADS)
    words = [[pair[0] for pair in lda.get_topic_words(topic, top_n=TOP_WORDS)] for topic in range(topics)]
    return words, lambda new: np.array(lda.infer(list(map(lda.make_doc, new)), workers=THREADS)[0])


def sklearn_nmf(documents: Tokens, topics: int, seed: int) -> Fitted:
    from sklearn.decomposition import NMF
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline

    tfidf = TfidfVectorizer(analyzer=list, sublinear_tf=True)
    nmf = NMF(topics, init="nndsvda", random_state=seed)
    pipeline = make_pipeline(tfidf, nmf).fit(documents)
    names = tfidf.get_feature_names_out()
    return [list(names[row.argsort()[::-1][:TOP_WORDS]]) for row in nmf.components_], pipeline.transform


def gensim_lda(documents: Tokens, topics: int, seed: int) -> Fitted:
    """Its default of one pass does not converge on corpora of this size."""
    from gensim.corpora import Dictionary
    from gensim.models import LdaMulticore

    dictionary = Dictionary(documents)
    bags = list(map(dictionary.doc2bow, documents))
    lda = LdaMulticore(bags, topics, dictionary, workers=THREADS, passes=10, eval_every=None, random_state=seed)
    words = [[pair[0] for pair in lda.show_topic(topic, TOP_WORDS)] for topic in range(topics)]
    return words, lambda new: lda.inference(list(map(dictionary.doc2bow, new)))[0]


def run_on_tokens(fit: Callable[[Tokens, int, int], Fitted], corpus: Corpus, topics: int, seed: int) -> Run:
    train, test = tokenised(corpus)
    usable = [number for number, document in enumerate(test) if document]
    theta = np.zeros((len(test), topics))

    start = time.perf_counter()
    words, infer = fit(train, topics, seed)
    middle = time.perf_counter()
    theta[usable] = infer([test[number] for number in usable])
    return Run(theta, words, middle - start, time.perf_counter() - middle)


PEERS: dict[str, Callable[[Corpus, int, int], Run]] = {
    "lda": partial(run_on_tokens, partial(tomotopy_lda, 200)),
    "lda1000": partial(run_on_tokens, partial(tomotopy_lda, 1000)),
    "nmf": partial(run_on_tokens, sklearn_nmf),
    "gensim": partial(run_on_tokens, gensim_lda),
    "bertopic": partial(run_on_embeddings, bertopic),
    "umap": partial(run_on_embeddings, umap),
    "fastopic": partial(run_on_embeddings, fastopic),
}
