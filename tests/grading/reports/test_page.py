"""The class page tells the assistant who needs a look, why, and at which code."""

import re
from dataclasses import replace

from memlearn_ref.grading.reports.page import page

from ..helpers import assignment_of, grade
from ..samples import edited, ini


def sections(text, *sources):
    records = [grade(text, source).record for source in sources]
    records = [
        replace(r, submission=replace(r.submission, student=f"s{n}")) for n, r in enumerate(records)
    ]
    top, *parts = re.split("<h2 .*?>", page(assignment_of(text), records))
    return {"": top, **dict(part.split("</h2>") for part in parts)}


def opening(look):
    """The text of the line at which the listing opens."""
    [line] = re.findall('<mark class="opening"><i>(.*?)</mark>', look)
    return " ".join(line.replace("</i>", "").split())


def test_a_large_loss_with_no_diagnosis_is_shown_beside_the_code_that_it_concerns():
    unknown = edited("math.sqrt(squared(a, b))", "math.sqrt(squared(a, b)) + (len(a) < 2)")
    known = edited("sum(abs(x - y) for", "sum(x - y for")
    look = sections(ini("euclidean", "manhattan"), unknown, known)["Who needs a look"]
    assert "euclidean (7.5 of 10):</b> some answers are wrong" in look
    assert "(len(a) &lt; 2)" in look and ">s1<" not in look
    assert look.count("<mark") == 1 and "def distance" in opening(look)


def test_the_listing_is_the_file_in_its_order_with_its_line_numbers():
    source = "from math import log1p as sqrt\n\ndef distance(a, b):\n    return sqrt(len(a))"
    found = sections(ini("euclidean"), source)
    shown = re.sub("<.*?>", "", found["Who needs a look"].partition('tabindex="0">')[2])
    numbered = [f"{n:4}  {line}" for n, line in enumerate(source.split("\n"), start=1)]
    assert shown.strip().split("\n") == ["work.py", *numbered]
    assert re.search('"Notes">[a-z]', found["Students"])


def test_the_page_links_to_each_section_that_it_has():
    found = sections(ini("euclidean"), "x = 1")
    links = re.findall('<a href="#(.*?)">(.*?)</a>', found.pop(""))
    assert links == [(heading.lower().replace(" ", "-"), heading) for heading in found]


def test_a_listing_that_is_too_long_keeps_its_function():
    source = "#\n" * 5000 + "def distance(a, b):\n    return len(a) + a[0]\n" + "#\n" * 5000
    look = sections(ini("euclidean"), source)["Who needs a look"]
    assert opening(look) == "5001 def distance(a, b):" and "8003 lines are not shown" in look


def test_the_line_that_a_reason_gives_is_shown_however_much_code_comes_before_it():
    files = {"a.py": "# filler\n" * 60_000, "z.py": "def distance(a, b):\n\n    return a.no_such"}
    assert opening(sections(ini("euclidean"), files)["Who needs a look"]) == "3 return a.no_such"


def test_a_damaged_notebook_is_shown_as_text():
    look = sections(ini("euclidean"), {"work.ipynb": '{"cells": [<cut'})["Who needs a look"]
    assert "work.ipynb</b>" in look and "[&lt;cut" in look


def test_equal_errors_are_grouped():
    broken = "def distance(a, b):\n    return np.hypot(a, b)"
    table = sections(ini("euclidean"), broken, "\n\n" + broken)["Errors on every case"]
    assert table.count("is not defined") == 1 and '"Students">2<' in table


def test_a_review_shows_all_the_code_when_there_is_no_call():
    found = sections(ini("euclidean"), "rows = [1, 2]\nprint('<script>')")
    assert "print(&#x27;&lt;script&gt;&#x27;)" in found["Who needs a look"]
    assert "The spread of marks" not in found


def test_a_mistake_counts_once_for_a_student():
    source = edited("order[:k]", "order[:1]")
    mistakes = sections(ini("knn_classify", "knn_regress"), source, source)[
        "The commonest mistakes"
    ]
    assert mistakes.count("only the nearest") == 1 and '"Students">2<' in mistakes
