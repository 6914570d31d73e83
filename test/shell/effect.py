"""Compare wete_effect with statsmodels, and print TAP."""

import numpy as np
import psycopg
import statsmodels.api as sm
from statsmodels.stats.multitest import multipletests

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
print(f"1..{len(cases) + 1}")
for number, (expression, x) in enumerate(cases.items(), 1):
    design = sm.add_constant((x - x.mean()) / x.std())
    fits = [sm.OLS(y, design).fit(cov_type="HC1", use_t=True) for y in thetas.T.astype(float)]
    adjusted = multipletests([fit.pvalues[1] for fit in fits], method="holm")[1]
    expected = [
        (fit.params[0], fit.params[1] / x.std(), fit.bse[1] / x.std(), p) for fit, p in zip(fits, adjusted, strict=True)
    ]
    query = f"SELECT mean, slope, std_error, p FROM unnest((SELECT wete_effect(theta, {expression}) FROM scored))"
    agrees = np.allclose(connection.execute(query).fetchall(), expected, rtol=1e-6, atol=0)
    print("ok" if agrees else "not ok", number, "-", expression)

false_alarms = connection.execute("""
    SELECT count(*) FILTER (WHERE (SELECT min(p) FROM unnest(effects)) < 0.05) / 500.0
    FROM (SELECT wete_effect(theta, pick(x || ' ' || trial, 1000)) AS effects
          FROM scored, generate_series(1, 500) trial GROUP BY trial) trials""").fetchone()[0]
print("ok" if 0.01 < false_alarms <= 0.08 else "not ok", len(cases) + 1, f"- false alarms: {false_alarms:.3f}")
