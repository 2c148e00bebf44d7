"""The baseline: a four-page memo from the same libraries, used as their tutorials show.

Usage: python ordinary_memo.py TABLE.csv OUT, where the table has columns `group` (a, b) and `x`.
It runs a permutation test and a bootstrap of 20,000 draws each, and draws four charts.
"""

import base64
import io
from pathlib import Path

import jinja2
import matplotlib.pyplot as plt
import pandas as pd
import typer
import weasyprint
from scipy import stats

TEMPLATE = jinja2.Template("""<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Two groups</title>
<style>
  @page { size: A4; margin: 20mm; @bottom-right { content: counter(page) } }
  body { font: 10pt/1.35 serif } img { width: 100% } td, th { padding: 0 8px }
</style>
<h1>Two groups</h1>
{% for title, chart, table in sections %}
  <h2>{{ title }}</h2>
  <p>{{ text }}</p><img alt="{{ title }}" src="data:image/svg+xml;base64,{{ chart }}">
  <p>{{ text }}</p>{{ table }}
{% endfor %}
</html>""")
TEXT = "A paragraph of ordinary length explains what this part of the memo shows. " * 10


def mean_gap(first, second, axis):
    return first.mean(axis=axis) - second.mean(axis=axis)


def chart(title, values):
    figure, axes = plt.subplots(figsize=(6.5, 2.8))
    axes.hist(values, bins=40)
    axes.set(title=title, xlabel="Value", ylabel="Count")
    figure.tight_layout()
    svg = io.BytesIO()
    figure.savefig(svg, format="svg")
    plt.close(figure)
    return base64.b64encode(svg.getvalue()).decode()


def page(table):
    frame = pd.read_csv(table)
    groups = [frame.loc[frame["group"] == name, "x"].to_numpy() for name in ("a", "b")]
    options = {"n_resamples": 20_000, "batch": 250, "rng": 1}
    series = {
        "Shuffles": stats.permutation_test(groups, mean_gap, **options).null_distribution,
        "Resamples": stats.bootstrap(groups, mean_gap, **options).bootstrap_distribution,
        "Group a": groups[0],
        "Group b": groups[1],
    }
    sections = [
        (title, chart(title, values), pd.DataFrame(values).describe().to_html())
        for title, values in series.items()
    ]
    return TEMPLATE.render(sections=sections, text=TEXT)


def main(table: Path, out: Path):
    html = page(table)
    out.mkdir(parents=True, exist_ok=True)
    (out / "memo.html").write_text(html, encoding="utf-8")
    weasyprint.HTML(string=html).write_pdf(out / "memo.pdf")


if __name__ == "__main__":
    typer.run(main)
