"""What names suggest. They only set the order of the search: probes decide."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ..judging.section import Section
from ..tasks.forms import LABEL, TEST
from ..tasks.task import Task

# For each input, a pattern for the words in a parameter's name.
ROLES = {
    "xs": r"\b(x|xs|xtr|xtrain|train\w*|data\w*|features?|points|rows|examples|samples|inputs"
    r"|matrix|df|egitim\w*|veri\w*|datos|entrena\w*|donnees|daten)\b",
    "ys": rf"\b({LABEL}|ytr|ytrain|t|true|truth|actual\w*|real|gold|gercek\w*|values)\b",
    "query": rf"\b({TEST}|x|xte|xtest|q|qs|quer\w+|point|row|sample|instance|unknown|predict\w*"
    r"|input|sorgu\w*|nokta|consulta|punto|requete|anfrage)\b",
    "k": r"\b(k|kk|nn|neighbou?rs?|komsu\w*|vecinos|voisins|nachbarn)\b",
    "sigma": r"\b(sigma|sig|s|h|bw|band\w*|width|tau|genislik|ancho)\b",
    "predictions": r"pred|hat\b|guess|estim|tahmin",
    "positive": r"\b(pos|positive)\b",
    "n": r"\b(n|size|length|count|data\w*|x|xs|rows|samples|df)\b",
    "folds": r"\b(k|folds?|splits?|parts|cv)\b",
    "seed": r"seed|random",
    "a": r"\b(a|u|x|p|first|1)\b",
    "b": r"\b(b|v|y|q|second|2)\b",
    "p": r"^(p|r)$|power|order",
    "scales": r"scale|weight|^[sw]$",
    "matrix": r"matri|^(m|vi)$|inv",
}

STEP_SIZE, STEPS = r"rate|^(lr|alpha|eta|step)\b", r"iter|epoch|steps"
DESCENT = f"{STEP_SIZE}|{STEPS}"

# Values for parameters that are none of the inputs.
FILLERS = {
    r"\b(n|num|number)\b.*(class|label)": "len(set(ys))",
    r"^p$|power|order": "2",
    STEP_SIZE: "0.1",
    STEPS: "1000",
    r"^tol|^eps": "1e-9",
    r"^lam|^reg\b|seed": "0",
}
FIT = r"^(fit|train|learn|egit|entren|ajust|apprend)"
TAKES_A_FUNCTION = r"dist|metric|kernel|func|\bfn?\b|measure"
WEIGHTED = r"(?<!un)(?<!non )weight|\bw ?knn|agirlik|ponder|gewicht"
CONVENTION = rf"{WEIGHTED}|regres|classif|euclid|\bl 2|uniform|distance|gauss|rbf|intercept|bias"
CONVENTION += r"|normali|scal|standardi"
NOT_A_SOLUTION = r"\b(main|plot|show|print|display|load|read|visuali[sz]e|draw|test|demo)\b"


@lru_cache(maxsize=10_000)
def spelled(name: str) -> str:
    """A name as plain lower-case words.

    >>> spelled("XTrain_2"), spelled("ağırlıklıKNN")
    ('x train 2', 'agirlikli knn')
    """
    letters = unicodedata.normalize("NFKD", name.replace("ı", "i"))
    name = "".join(letter for letter in letters if not unicodedata.combining(letter))
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\D)(?=\d)", " ", name)
    return " ".join(name.lower().replace("_", " ").split())


def says(pattern: str, name: str) -> bool:
    """Whether a name fits a pattern, as words, as snake_case or run together."""
    words = spelled(name)
    forms = (words, words.replace(" ", "_"), words.replace(" ", ""))
    return any(re.search(pattern, form) for form in forms)


@lru_cache(maxsize=10_000)
def roles(parameter: str, task: Task) -> frozenset[str]:
    """The inputs that a parameter's name suggests. `x` may be the rows or the query.

    >>> from memlearn_ref.grading.tasks import TASKS
    >>> [sorted(roles(name, TASKS["knn_regress"])) for name in ("x", "X_test", "train_labels")]
    [['query', 'xs'], ['query'], ['ys']]
    """
    words = spelled(parameter)
    for name, form in task.forms.items():
        if form.words and re.search(form.words, words):
            return frozenset([name])
    found = {role for role in task.inputs if re.search(ROLES.get(role, f"^{role}$"), words)}
    for telling in ("predictions", "positive", "k", "folds", "sigma", "ys"):
        if telling in found:
            return frozenset([telling])
    if found == {"xs", "query"} and words != "x":
        return frozenset(["xs" if re.search(r"train|\btr\b", words) else "query"])
    return frozenset(found)


def usual_value(parameter: str) -> str:
    return next((text for name, text in FILLERS.items() if re.search(name, spelled(parameter))), "")


def is_named_for(section: Section, name: str) -> bool:
    """Whether a function's name says that it does this task."""
    return says(WEIGHTED if section.is_weighted else section.task.words, name)


def is_named_otherwise(section: Section, name: str) -> bool:
    """Whether a function's name says that it does something else."""
    is_plain = section.choices.get("weighting") == "uniform"
    words = spelled(name).replace(" ", "_")
    is_rival = re.search(section.task.rivals, words) or re.search(NOT_A_SOLUTION, spelled(name))
    return bool(is_rival) or (is_plain and says(WEIGHTED, name) and not says("un_?weight", name))


def is_wanted_switch(section: Section, word: str) -> bool:
    """Whether a parameter's name or value turns on what this task has, and plain k-NN has not."""
    return (section.is_weighted and says(WEIGHTED, word)) or says(section.task.switch, word)


def telling_first(words: Iterable[str]) -> list[str]:
    return sorted(dict.fromkeys(words), key=lambda word: not says(CONVENTION, word))


def fits_label(section: Section, name: str) -> bool:
    """Whether the name echoes the section's label, as in [least_squares gradient descent]."""
    label = spelled(section.name.partition(" ")[2])
    return any(word[:5] in spelled(name) for word in label.split() if len(word) > 3)
