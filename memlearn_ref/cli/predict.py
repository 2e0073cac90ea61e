"""`memlearn predict`: one prediction, and the table that you would write by hand."""

from __future__ import annotations

import argparse
import math
from dataclasses import replace
from functools import partial
from typing import Any

from .._support.text import printable, show, some, table
from ..datasets import Dataset
from ..linear import fit_line
from ..selection import choose_k, choose_sigma
from . import options
from .progress import progress

Report = dict[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--query", required=True, help="a value for each feature: 110,2.7")
    options.add_data_arguments(parser)
    options.add_model_arguments(parser)
    options.add_report_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    if len(arguments.k) + len(arguments.sigma) > 1:
        raise ValueError("predict takes one --k or one --sigma; evaluate compares several")
    if arguments.folds not in (None, "loo"):
        raise ValueError("predict chooses k or sigma by leave-one-out; --folds N is for evaluate")
    data = options.read_data(arguments)
    query = data.read_query(arguments.query)
    names = options.model_names(arguments, data)
    name = "kernel" if len(names) > 1 and arguments.weighting in options.KERNELS else names[0]
    report, text = (
        by_line(data, query) if name == "linear" else by_memory(name, arguments, data, query)
    )
    if arguments.json:
        about = {"rows": len(data.xs), "task": data.task, "reading": data.notes, "model": name}
        options.print_json(about | report)
    else:
        print(text)


def by_memory(
    name: str, arguments: argparse.Namespace, data: Dataset, query: Any
) -> tuple[Report, str]:
    """The neighbors' table, for JSON and for people."""
    model = options.make_model(name, arguments, data)
    key, choose = ("k", choose_k) if name == "knn" else ("sigma", choose_sigma)
    given = getattr(arguments, key)
    watch = partial(progress, label=f"Choosing {key}")
    value = given[0] if given else choose(model, data.xs, data.ys, progress=watch).best
    model.set_params(**{key: value}).fit(data.xs, data.ys)
    explanation = model.explain(query)

    how = "" if given else " (chosen by leave-one-out)"
    heading = [f"Model: {name}, {key} = {value}{how}, {options.describe(arguments)}"]
    if model.scale and len(query) <= 12:
        typed = ", ".join(f"{value:.15g}" for value in query)
        heading.append(f"Query: ({typed}), scaled to {show(model.scale(query))}")
    heading.append("Rows are numbered as the lines of the file.")

    def row_name(row: int) -> str:
        return f"{printable(data.names[row][:30])} {data.lines[row]}".lstrip()

    named = replace(explanation, row_name=row_name)
    report = {
        key: value,
        "prediction": explanation.prediction,
        "table": [step._asdict() | {"row": data.lines[step.row]} for step in explanation.steps],
        "notes": named.notes(),
    }
    if explanation.votes:
        report["votes"] = explanation.votes
    return report, "\n".join([*heading, "", str(named)])


def by_line(data: Dataset, query: Any) -> tuple[Report, str]:
    """Least squares has no neighbors. Its table is each value times its coefficient."""
    line = fit_line(data.xs, data.ys)
    terms = [
        {"feature": name, "value": value, "coefficient": beta, "product": value * beta}
        for name, value, beta in zip(
            ["intercept", *data.features], [1.0, *query], line.coefficients()
        )
    ]
    prediction, notes = line.at(query), []
    if not math.isfinite(prediction):
        raise ValueError("the prediction is too large for a float")
    if line.redundant:
        listed = printable(some([data.features[j] for j in line.redundant]))
        if line.missing_slopes(data.xs, query):
            raise ValueError(
                f"the rows give no slope for {listed} (constant, or fixed by the other features), "
                "and this query needs one: --ignore it"
            )
        notes.append(options.SKIPPED.format(listed))
    cells = [list(terms[0]), *([show(value) for value in term.values()] for term in terms)]
    text = table([*cells, ["sum", "", "", show(prediction)]])
    report = {"prediction": prediction, "table": terms, "notes": notes}
    return report, "\n".join([text, *notes, f"Prediction: {show(prediction)}"])
