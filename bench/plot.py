"""A picture of quality against training time, with a column for each corpus and count of topics."""

from pathlib import Path

from report import Row

MEASURES = {"top purity": "Purity, %", "NPMI": "Coherence (NPMI)"}
MARKERS = "o^sDvPX*"


def plot(rows: list[Row], path: Path) -> None:
    from matplotlib.figure import Figure

    cases = list(dict.fromkeys((labels["corpus"], labels["topics"]) for labels, _ in rows))
    tools = list(dict.fromkeys(labels["tool"] for labels, _ in rows))
    figure = Figure(figsize=(1.5 + 2.9 * len(cases), 5.2), layout="constrained")
    grid = figure.subplots(len(MEASURES), len(cases), sharex=True, squeeze=False)
    for labels, figures in rows:
        column = cases.index((labels["corpus"], labels["topics"]))
        tool = tools.index(labels["tool"])
        for axes, measure in zip(grid[:, column], MEASURES, strict=True):
            axes.semilogx(figures["train s"], figures[measure], MARKERS[tool], color=f"C{tool}", markersize=8)
            axes.grid(True, alpha=0.3)
    for column, (corpus, topics) in enumerate(cases):
        grid[0, column].set_title(f"{corpus}, {topics} topics")
        grid[-1, column].set_xlabel("Seconds of training")
        grid[-1, column].xaxis.set_major_formatter("{x:g}")
    for axes, title in zip(grid[:, 0], MEASURES.values(), strict=True):
        axes.set_ylabel(title)
    figure.legend(grid[0, 0].lines, map(str, tools), loc="outside right center", frameon=False)
    figure.savefig(path, dpi=100)
