"""Testing on rows that the model has not seen, and choosing k and σ that way.

Everything that a model learns, its scaling included, is learned again inside each fold.
Read `folds`, `validation` and `choosing`, in that order. `widths` proposes the values of σ to try.
"""

from .choosing import Choice, choose_k, choose_sigma
from .folds import k_fold, train_test_split
from .validation import Validation, cross_validate, leave_one_out

__all__ = [
    "Choice",
    "Validation",
    "choose_k",
    "choose_sigma",
    "cross_validate",
    "k_fold",
    "leave_one_out",
    "train_test_split",
]
