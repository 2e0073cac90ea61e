"""Submissions to grade: a plain solution to every task, other right ones, and wrong ones."""

from pathlib import Path

PLAIN = Path(__file__).with_name("plain.py").read_text(encoding="utf-8")

# How the plain solution is called, by section.
CALLS = {
    "euclidean": "distance(a, b)",
    "squared_euclidean": "squared(a, b)",
    "manhattan": "manhattan(a, b)",
    "chebyshev": "chebyshev(a, b)",
    "minkowski": "minkowski(a, b, p)",
    "scaled_euclidean": "scaled_euclidean(a, b, scales)",
    "mahalanobis": "mahalanobis(a, b, matrix)",
    "cosine_similarity": "cosine_similarity(a, b)",
    "cosine_distance": "cosine_distance(a, b)",
    "angular": "angle(a, b)",
    "hamming": "hamming(a, b)",
    "levenshtein": "levenshtein(a, b)",
    "jaccard": "jaccard(a, b)",
    "nearest": "neighbors(xs, query, k)",
    "knn_classify": "classify(xs, ys, query, k)",
    "knn_classify weighted": "classify_weighted(xs, ys, query, k)",
    "knn_regress": "regress(xs, ys, query, k)",
    "knn_regress weighted": "regress_weighted(xs, ys, query, k)",
    "kernel_regress": "smooth(xs, ys, queries, sigma)",
    "kernel_classify": "kernel_classify(xs, ys, query, sigma)",
    "local_linear_regress": "local_line(xs, ys, query, sigma)",
    "kernel_density": "density(xs, query, sigma)",
    "z_score": "standardize(xs, queries)",
    "min_max": "min_max(xs)",
    "least_squares": "fit_line(xs, ys)",
    "k_fold": "k_fold(n, folds)",
    "accuracy": "accuracy(ys, predictions)",
    "precision": "precision(ys, predictions, positive)",
    "recall": "recall(ys, predictions, positive)",
    "mean_absolute_error": "mean_absolute_error(ys, predictions)",
    "mean_squared_error": "mean_squared_error(ys, predictions)",
}


def ini(*sections, settings="", calls=True):
    """An assignment of these sections, at 10 points each. Lines after a name are its keys."""
    parts = [f"[assignment]\n{settings}"]
    for section in sections:
        name, _, keys = section.partition("\n")
        call = f"call = {CALLS[name]}" if calls and "call =" not in keys else ""
        parts.append(f"[{name}]\npoints = 10\n{call}\n{keys}")
    return "\n".join(parts) + "\n"


def edited(old, new, source=PLAIN):
    assert source.count(old) == 1, f"{old!r} stands {source.count(old)} times"
    return source.replace(old, new)
