"""Time the default recipe's training step in eager PyTorch, on the counts that stages.c wrote.

PyTorch gets what help eager code can have.  Batches are on the device before the clock starts, only a
document's own words are touched, the affinity table is kept between updates of the topics, Adam is
fused, and nothing waits for the device inside a step.
"""

import argparse
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

BATCH = 200
HIDDEN = 128
DIMENSIONS = 100
VECTOR_EVERY = 8
WARM_UP = 2 * VECTOR_EVERY


@dataclass
class Batch:
    """Some documents' non-zero counts, one entry for each."""

    starts: Tensor
    slots: Tensor
    words: Tensor
    counts: Tensor
    shares: Tensor
    inputs: Tensor


class Corpus:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self.documents, self.n_words, self.topics = np.fromfile(file, np.int64, 3).tolist()
            self.starts = np.fromfile(file, np.int64, self.documents + 1)
            self.words = np.fromfile(file, np.int32, self.starts[-1])
            self.counts = np.fromfile(file, np.float32, self.starts[-1])
        self.frequency = np.bincount(self.words, self.counts, self.n_words) / self.counts.sum()
        self.idf = np.log(self.documents / np.bincount(self.words, minlength=self.n_words).clip(1))

    def batch(self, random: np.random.Generator, device: str) -> Batch:
        chosen = random.integers(self.documents, size=BATCH)
        lengths = self.starts[chosen + 1] - self.starts[chosen]
        entries = np.concatenate([np.arange(self.starts[d], self.starts[d + 1]) for d in chosen])
        slots = np.repeat(np.arange(BATCH), lengths)
        words, counts = self.words[entries], self.counts[entries]
        shares = counts / np.bincount(slots, counts)[slots]
        inputs = np.log1p(counts) * self.idf[words]
        inputs *= 3 / np.sqrt(np.bincount(slots, inputs**2))[slots]
        return Batch(
            *(torch.tensor(x, dtype=torch.int64, device=device) for x in (lengths.cumsum() - lengths, slots, words)),
            *(torch.tensor(x, dtype=torch.float32, device=device) for x in (counts, shares, inputs)),
        )


class Trainer:
    def __init__(self, corpus: Corpus, device: str) -> None:
        def vectors(n: int, length: float) -> Tensor:
            return length * functional.normalize(torch.randn(n, DIMENSIONS, device=device))

        self.frequency = torch.tensor(corpus.frequency, dtype=torch.float32, device=device)
        self.words = vectors(corpus.n_words, 4)
        self.topics = vectors(corpus.topics, 2).requires_grad_()
        self.first = (torch.randn(corpus.n_words, HIDDEN, device=device) / corpus.n_words**0.5).requires_grad_()
        self.bias = torch.zeros(HIDDEN, device=device, requires_grad=True)
        self.second = torch.nn.Linear(HIDDEN, 2 * corpus.topics, device=device)
        self.encoder = [self.first, self.bias, *self.second.parameters()]
        self.encoder_adam = torch.optim.Adam(self.encoder, 5e-3, fused=True)
        self.topic_adam = torch.optim.Adam([self.topics], 8e-3, fused=True)
        self.steps = 0
        self.compute_affinity()

    def compute_affinity(self) -> None:
        """The steps see a detached copy of the table, in which their gradients gather."""
        self.attached = (self.words @ self.topics.T).clamp(-30, 30).exp()
        self.affinity = self.attached.detach().requires_grad_()

    def loss(self, batch: Batch) -> Tensor:
        units = functional.embedding_bag(
            batch.words, self.first, batch.starts, mode="sum", per_sample_weights=batch.inputs
        )
        shape, scale = functional.softplus(self.second((units + self.bias).relu())).chunk(2, dim=1)
        noise = -torch.rand_like(scale).clamp(1e-6, 1 - 1e-6).log()
        theta = scale.clamp(min=1e-4) * noise ** shape.clamp(0.1, 100).reciprocal() + 1e-20
        t = theta / theta.sum(1, keepdim=True)
        u = theta / (self.frequency @ self.affinity)

        rows = self.affinity.index_select(0, batch.words)
        s = torch.zeros_like(t).index_add(0, batch.slots, batch.shares[:, None] * rows)
        r = (rows * t.index_select(0, batch.slots)).sum(1)
        rate = self.frequency[batch.words] * (rows * u.index_select(0, batch.slots)).sum(1) + 1e-10
        loss: Tensor = (t / s).sum() + (batch.shares / r).sum() - batch.counts @ rate.log() + theta.sum()
        return loss / BATCH

    def step(self, batch: Batch) -> Tensor:
        loss = self.loss(batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.encoder, 20)
        self.encoder_adam.step()
        self.encoder_adam.zero_grad()
        self.steps += 1
        if self.steps % VECTOR_EVERY == 0:
            torch.autograd.backward(self.attached, self.affinity.grad)
            self.topic_adam.step()
            self.topic_adam.zero_grad()
            self.compute_affinity()
        return loss.detach()

    def run(self, batches: list[Batch]) -> float:
        """Return the mean loss, which waits for the device."""
        return float(torch.stack([self.step(batch) for batch in batches]).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=Path)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--steps", type=int, default=800)
    arguments = parser.parse_args()

    torch.manual_seed(0)
    random = np.random.default_rng(0)
    corpus = Corpus(arguments.counts)
    batches = [corpus.batch(random, arguments.device) for _ in range(WARM_UP + arguments.steps)]
    trainer = Trainer(corpus, arguments.device)
    first = trainer.run(batches[:WARM_UP])
    began = time.perf_counter()
    later = trainer.run(batches[WARM_UP:])
    step = (time.perf_counter() - began) / arguments.steps
    print(
        f"PyTorch {torch.__version__} on {arguments.device}: {step * 1e6:.1f} us/step, loss {first:.1f} to {later:.1f}"
    )


if __name__ == "__main__":
    main()
