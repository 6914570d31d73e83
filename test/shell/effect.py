"""Compare wete_effect with statsmodels, and print TAP."""

import itertools

import numpy as np
import psycopg
import statsmodels.api as sm
from statsmodels.stats.multitest import multipletests

numbers = itertools.count(1)
random = np.random.default_rng(0)
connection = psycopg.connect(autocommit=True)
seconds = 1.7e9 + np.round(random.random(400) * 3e6)
thetas = np.array([random.dirichlet([0.2, 0.3, 0.1 + (x - 1.7e9) / 3e7, 0.5]) for x in seconds], dtype=np.float32)
connection.execute("CREATE TEMP TABLE scored (theta real[], x float8)")
rows = [*zip(thetas.tolist(), seconds.tolist(), strict=True), (None, 1.0), ([1.0, 0.0, 0.0, 0.0], None)]
connection.cursor().executemany("INSERT INTO scored VALUES (%s, %s)", rows)
connection.execute("SET timezone = 'UTC'")

cases = {
    "x": seconds,
    "x::int": seconds,
    "x::numeric / 1e12": seconds / 1e12,
    "x > 1.701e9": 1.0 * (seconds > 1.701e9),
    "to_timestamp(x)": seconds / 86400,
    "to_timestamp(x)::timestamp": seconds / 86400,
    "to_timestamp(x)::date": seconds // 86400,
}


def ok(passed: bool, description: str) -> None:
    print("ok" if passed else "not ok", next(numbers), "-", description)


def compare(arguments: str, x: np.ndarray, adjust: list[np.ndarray], clusters: np.ndarray | None = None) -> None:
    design = sm.add_constant(np.column_stack([(column - column.mean()) / column.std() for column in (x, *adjust)]))
    errors = {"cov_type": "HC1"} if clusters is None else {"cov_type": "cluster", "cov_kwds": {"groups": clusters}}
    fits = [sm.OLS(y, design).fit(use_t=True, **errors) for y in thetas.T.astype(float)]
    adjusted = multipletests([fit.pvalues[1] for fit in fits], method="holm")[1]
    expected = [
        (fit.params[0], fit.params[1] / x.std(), fit.bse[1] / x.std(), p) for fit, p in zip(fits, adjusted, strict=True)
    ]
    query = f"SELECT mean, slope, std_error, p FROM unnest((SELECT wete_effect(theta, {arguments}) FROM scored))"
    ok(np.allclose(connection.execute(query).fetchall(), expected, rtol=1e-6, atol=0), arguments)


def false_alarms(arguments: str) -> float:
    """The part of 500 trials with any finding."""
    query = f"""SELECT count(*) FILTER (WHERE (SELECT min(p) FROM unnest(effects)) < 0.05) / 500.0
                FROM (SELECT wete_effect(theta, flag{arguments}) AS effects FROM flagged GROUP BY trial) trials"""
    return float(connection.execute(query).fetchall()[0][0])


year, size, group = seconds // 1e5 - 15000, seconds % 97, (seconds % 23).astype(int)
YEAR, SIZE, GROUP = "floor(x / 1e5) - 15000", "x::int % 97", "x::int % 23"
for expression, x in cases.items():
    compare(expression, x, [])
    compare(f"{expression}, ARRAY[{SIZE}]", x, [size])
    compare(f"{expression}, ARRAY[{SIZE}], ({GROUP})::text", x, [size], group)
compare("x, NULL", seconds, [])
compare(f"x, NULL, ({GROUP})::text", seconds, [], group)
compare(f"{SIZE}, ARRAY[{YEAR}, ({YEAR}) ^ 2, x * 1e20]", size, [year, (year - 2015) ** 2, seconds])

# A constant and the last of a full set of dummies add nothing, so the fit without them is the same.
dummies = "7, " + ", ".join(f"({GROUP} = {i})::int" for i in range(23))
compare(f"x, ARRAY[{dummies}]", seconds, [1.0 * (group == i) for i in range(22)])
compare(f"x, ARRAY[{dummies}], ({SIZE})::text", seconds, [1.0 * (group == i) for i in range(22)], size.astype(int))

connection.execute("""CREATE TEMP TABLE flagged AS SELECT theta, x, trial, pick(x || ' ' || trial, 1000) AS flag
                      FROM scored, generate_series(1, 500) trial""")
ok(0.01 < (rate := false_alarms("")) <= 0.08, f"false alarms: {rate:.3f}")
connection.execute("INSERT INTO flagged SELECT flagged.* FROM flagged, generate_series(1, 3)")
ok((rate := false_alarms("")) > 0.4, f"with each row four times: {rate:.3f}")
ok(0.01 < (rate := false_alarms(", NULL, x::text")) <= 0.08, f"and those as a cluster: {rate:.3f}")
print(f"1..{next(numbers) - 1}")
