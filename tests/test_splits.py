"""Stratified folds, each fold's score, a choice by folds, and the train/test split."""

from math import ceil, sin

import memlearn_ref as m
from memlearn_ref.figures import error_curve
from memlearn_ref.scaling import z_score
from memlearn_ref.selection import (
    choose_k,
    choose_sigma,
    cross_validate,
    k_fold,
    leave_one_out,
    train_test_split,
)

from .strategies import given, letters, st
from .support import close, each, refuses

XS = [[x, x * x % 7] for x in range(23)]
NUMBERS = [sin(x) for x in range(23)]
LABELS = ["a" if y > 0.4 else "b" for y in NUMBERS]
labelings, seeds = st.lists(letters, min_size=5, max_size=30), st.integers(0, 9)


@given(ys=labelings, count=st.integers(2, 5), seed=seeds)
def test_stratified_folds_spread_the_rows_and_each_class_evenly(ys, count, seed):
    tests = [test for _, test in k_fold(len(ys), count, seed=seed, stratify=ys)]
    assert sorted(row for test in tests for row in test) == list(range(len(ys)))
    for counted in [set(ys), *({y} for y in ys)]:
        sizes = [sum(ys[row] in counted for row in test) for test in tests]
        assert max(sizes) - min(sizes) <= 1


def test_stratified_folds_are_shuffled_even_if_no_target_repeats():
    for ys in (LABELS, NUMBERS):
        one, other = (
            {tuple(test) for _, test in k_fold(23, 3, stratify=ys, seed=s)} for s in (0, 1)
        )
        assert one != other


@given(seed=seeds, power=st.sampled_from([1, 3, 0.5]))
def test_stratifying_amounts_gives_each_part_one_row_of_every_run(seed, power):
    ranks = [row * 37 % 100 for row in range(100)]
    ys = [rank**power for rank in ranks]
    parts = [test for _, test in k_fold(100, 5, seed=seed, stratify=ys)]
    parts += cross_validate(m.KNNRegressor(), [[0]] * 100, ys, seed=seed, stratify=True).tests
    parts.append(train_test_split(range(100), ys, seed=seed, stratify=True)[1])
    for part in parts:
        assert sorted(ranks[row] // 5 for row in part) == list(range(20))


def test_many_numbered_classes_are_still_spread_evenly():
    ys = [row % 26 for row in range(26 * 7)]
    for _, test in k_fold(len(ys), 4, stratify=ys):
        assert {[ys[row] for row in test].count(y) for y in ys} <= {1, 2}


@each([m.KNNClassifier(3), m.KernelRegressor(2, scaling=z_score), m.LinearRegressor()])
def test_a_folds_score_is_that_of_a_model_fitted_on_the_other_folds(model):
    ys, expected = LABELS if model.classifies else NUMBERS, []
    for train, test in k_fold(23, 4, seed=5, stratify=ys if model.classifies else None):
        fitted = model.with_params().fit([XS[row] for row in train], [ys[row] for row in train])
        expected.append(fitted.score([XS[row] for row in test], [ys[row] for row in test]))
    found = cross_validate(model, XS, ys, folds=4, seed=5, stratify=model.classifies)
    assert close(found.fold_scores, expected)


@each([m.KNNClassifier(), m.KNNRegressor(), m.KernelClassifier(), m.KernelRegressor()])
def test_choosing_by_folds_equals_cross_validating_each_value(model):
    model, ys = model.with_params(scaling=z_score), LABELS if model.classifies else NUMBERS
    options = {"folds": 3, "seed": 4, "stratify": model.classifies}
    choice = (choose_k if model.k else choose_sigma)(model, XS, ys, **options)
    for value, loss in choice.losses.items():
        tried = model.with_params(**{choice.setting: value})
        assert close(loss, cross_validate(tried, XS, ys, **options).loss, 1e-9)
    assert "cross-validation error" in error_curve(choice).svg()


def test_k_runs_to_the_smallest_training_set():
    assert max(choose_k(m.KNNRegressor(), XS, NUMBERS, folds=2).losses) == 11


@given(ys=labelings, tenths=st.integers(1, 8), seed=seeds, stratify=st.sampled_from([False, True]))
def test_a_split_puts_each_row_on_one_side_with_its_own_target(ys, tenths, seed, stratify):
    n, test = len(ys), tenths / 10
    parts = train_test_split(range(n), ys, test=test, seed=seed, stratify=stratify)
    train_rows, test_rows, train_ys, test_ys = parts
    assert sorted(train_rows + test_rows) == list(range(n))
    assert len(test_rows) == ceil(tenths * n / 10)
    assert train_ys + test_ys == [ys[row] for row in train_rows + test_rows]
    if stratify:
        assert all(abs(test_ys.count(y) - ys.count(y) * len(test_ys) / n) < 1 for y in ys)


def test_a_share_that_is_a_whole_number_of_rows_on_paper_is_not_rounded_up():
    for percent in range(1, 100):
        assert len(train_test_split(range(100), range(100), test=percent / 100)[1]) == percent


def test_a_split_keeps_a_tuple_a_tuple_and_reads_a_generator_once():
    parts = train_test_split(tuple(XS), iter(LABELS))
    assert list(map(type, parts)) == [tuple, tuple, list, list]
    assert list(map(list, parts)) == list(train_test_split(XS, LABELS))


def test_the_seed_decides_the_split_and_both_parts_are_shuffled():
    split = train_test_split(XS, LABELS)
    assert split == train_test_split(XS, LABELS, test=0.2, seed=0)
    assert sorted(split[1]) != sorted(train_test_split(XS, LABELS, seed=1)[1])
    assert split[0] != sorted(split[0]) and split[1] != sorted(split[1])


def test_impossible_splits_are_refused():
    for attempt, cause in (
        (lambda: k_fold(5, 2, stratify=LABELS), "different lengths: 5 and 23"),
        (lambda: k_fold(5, 2, stratify=True), "stratify must be a list"),
        (lambda: k_fold(23, 2, stratify=XS), "every row has its own target"),
        (lambda: cross_validate(m.KNNClassifier(), XS, LABELS, stratify=LABELS), "True or False"),
        (lambda: leave_one_out(m.KNNRegressor(), XS, NUMBERS).fold_scores, "use fewer folds"),
        (lambda: choose_k(m.KNNRegressor(), XS, NUMBERS, folds=0), "at least 2"),
        (lambda: train_test_split(XS, LABELS, stratify=LABELS), "True or False"),
        (lambda: train_test_split(XS, LABELS[1:]), "xs and ys have different lengths"),
        (lambda: train_test_split(XS, LABELS, test=20), "between 0 and 1, such as 0.2"),
        (lambda: train_test_split(XS, LABELS, test=0), "between 0 and 1"),
        (lambda: train_test_split(XS, LABELS, test="0.2"), "between 0 and 1"),
        (lambda: train_test_split(XS, LABELS, test=0.99), "none of the 23 rows to train on"),
    ):
        with refuses(cause):
            attempt()
