"""Plant changes in simulated days, and measure what wete_trends finds and how long it takes."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
import psycopg
from numpy.typing import NDArray

from report import Table

TOPICS = 50
ROWS = 1000
HISTORY = 28
WOBBLE = 0.2
PLANTED_SHARE = 0.03

Floats = NDArray[np.float64]
Wobble = Callable[[tuple[int, ...]], Floats]

random = np.random.default_rng(0)
WOBBLES: dict[str, Wobble] = {
    "log-normal": lambda shape: random.lognormal(0, WOBBLE, shape),
    "gamma": lambda shape: random.gamma(WOBBLE**-2, WOBBLE**2, shape),
    "normal": lambda shape: np.maximum(random.normal(1, WOBBLE, shape), 0),
}


class Trials:
    def __init__(self, connection: psycopg.Connection, trials: int, wobble: Wobble) -> None:
        self.connection, self.trials, self.wobble = connection, trials, wobble

    def days(self, trials: int, factors: list[float], evenness: float = 1e6) -> Floats:
        """Counts by trial, day and topic.  Topic 0 has its share times the day's factor."""
        others = random.dirichlet(np.full(TOPICS - 1, evenness), trials)[:, None, :]
        planted = np.broadcast_to(PLANTED_SHARE * np.array(factors)[:, None], (trials, len(factors), 1))
        shares = np.concatenate([planted, others * (1 - planted)], axis=2)
        shares *= self.wobble(shares.shape)
        return random.multinomial(ROWS, shares / shares.sum(axis=2, keepdims=True)).astype(float)

    def trends(self, *classes: Floats) -> NDArray[np.str_]:
        """The trend, or '', by trial, day and topic."""
        counts = np.stack(classes, axis=3)
        found = np.full(counts.shape[:3], "", dtype="U7")
        for trial, own in enumerate(counts):
            cells = [column.tolist() for column in (*own.nonzero(), own[own.nonzero()].astype(int))]
            query = """SELECT period::date - date '2025-01-01', topic, trend FROM unnest((
                         SELECT wete_trends(topic, date '2025-01-01' + day, '1 day', class::text)
                         FROM (SELECT *, generate_series(1, n)
                               FROM unnest(%b::int[], %b::int[], %b::int[], %b::int[]) c (day, topic, class, n)) rows))
                       WHERE trend IS NOT NULL"""
            for day, topic, trend in self.connection.execute(query, cells):
                found[trial, day, topic] = trend
        return found

    def measure(self) -> dict[str, float]:
        usual = [1.0] * HISTORY
        few = max(self.trials // 10, 1)  # of trials in which many days count
        quiet = self.trends(self.days(few, usual * 2))[:, HISTORY:]
        tripled = self.trends(self.days(self.trials, [*usual, 3]))[:, -1, 0]
        doubled = self.trends(self.days(2 * few, [*usual, *np.linspace(1, 2, 15)[1:], *[2.0] * 28]))[:, :, 0]
        joiner = self.days(few, [1.0] * (HISTORY + 14), evenness=1)
        joiner[:, :HISTORY] = 0
        joined = self.trends(self.days(few, [1.0] * (HISTORY + 14)), joiner)[:, HISTORY:]
        shares = {
            "quiet days with a spike": (quiet == "spike").any(axis=2),
            "with any trend": (quiet != "").any(axis=2),
            "tripled: spike": tripled == "spike",
            "doubled: rising at the end": doubled[:, HISTORY + 13] == "rising",
            "four weeks on": doubled[:, -1] == "rising",
            "days with a spike after a class joins": (joined == "spike").any(axis=2),
        }
        return {name: 100 * float(np.mean(hits)) for name, hits in shares.items()}


def time_queries(connection: psycopg.Connection, rows: int) -> None:
    connection.execute("SET jit = off; SET work_mem = '2GB'; SET timezone = 'Europe/Paris'")
    connection.execute(
        f"""CREATE UNLOGGED TABLE tags AS
            SELECT (random() * {TOPICS - 1})::int AS topic, 'class ' || (random() * 4)::int AS class,
                   timestamptz '2025-01-01' + random() * interval '365 days' AS at
            FROM generate_series(1, {rows})"""
    )
    connection.execute("VACUUM ANALYZE tags")

    def processor_seconds() -> float:
        fields = Path(f"/proc/{connection.info.backend_pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def seconds(query: str) -> float:
        start = processor_seconds()
        connection.execute(f"SELECT count(*) FROM {query}")
        return processor_seconds() - start

    table = Table()
    connection.execute("SET max_parallel_workers_per_gather = 0; SET enable_sort = off")
    for more in ("", ", class"):
        table.add(
            {"classes": 5 if more else 0},
            {
                "wete_trends, s": seconds(f"unnest((SELECT wete_trends(topic, at, '1 day'{more}) FROM tags))"),
                "GROUP BY, s": seconds(f"(SELECT count(*) FROM tags GROUP BY topic, date_trunc('day', at){more}) t"),
            },
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000, help="of a topic that triples; 0 skips all trials")
    parser.add_argument("--rows", type=int, default=10_000_000, help="for the timing; 0 skips it")
    arguments = parser.parse_args()
    connection = psycopg.connect(autocommit=True)
    connection.execute("CREATE EXTENSION IF NOT EXISTS wete; SET jit = off")
    table = Table()
    for name, wobble in WOBBLES.items() if arguments.trials else ():
        table.add({"wobble": name}, Trials(connection, arguments.trials, wobble).measure())
    if arguments.rows:
        print()
        time_queries(connection, arguments.rows)


if __name__ == "__main__":
    main()
