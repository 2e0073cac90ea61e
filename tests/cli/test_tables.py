"""Files as people really save them read as the clean one does, or get a message with the cause."""

from statistics import fmean

import pytest

from memlearn_ref.datasets import BUNDLED, grid, load

from ..support import ROOT, outside_file

CLEAN = "size,price,kind\n1200,2.5,pear\n980,-3.25,apple\n1500,4,pear\n760,0.5,apple\n"
XS, YS = [[1200, 2.5], [980, -3.25], [1500, 4], [760, 0.5]], ["pear", "apple"] * 2
SEMICOLONS = CLEAN.replace(",", ";")
SAME = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "spaces": "  " + CLEAN.replace(",", "   "),
    "spaces under a title with a comma": "Fruit, 2024\n" + CLEAN.replace(",", " "),
    "padding": CLEAN.replace(",", ", "),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "quoted decimal commas": CLEAN.replace("2.5", '"2,5"')
    .replace("-3.25", '"-3,25"')
    .replace("0.5", '"0,5"'),
    "thousands commas": CLEAN.replace("1200", '"1,200"'),
    "thousands points": SEMICOLONS.replace(".", ",").replace("1200", "1.200"),
    "thousands spaces": CLEAN.replace("1200", "1\u00a0200"),
    "typographic minus": CLEAN.replace("-", "−"),
    "currency": "size,price,kind\n1200,$2.5,pear\n980,-$3.25,apple\n1500,$4,pear\n760,$.5,apple",
    "exponent": CLEAN.replace("1200", "1.2E+03"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "trailing commas": CLEAN.replace("e\n", "e,\n").replace("r\n", "r,\n"),
    "title": "Fruit prices\n" + CLEAN,
    "padded title": "Fruit prices,,\nSpring,,\n,,\n" + CLEAN,
    "title as wide as the table": "Fruit, prices, spring\n" + CLEAN,
    "title wider than the table": "Fruit, prices, spring, by hand\n" + CLEAN,
    "Excel's separator line": "sep=;\n" + SEMICOLONS,
    "letter case": CLEAN.replace("4,pear", "4,PEAR."),
    "a row with a gap": CLEAN + "5,NA,pear\n?,1,pear\n5,1,\nNaN,1,apple\n",
}
for heading in (
    "",
    "id",
    "Unnamed: 0",
    "Unnamed: 0.1",
    "...1",
    "customerid",
    "FruitID",
    "fruit_id",
    "Row",
    "#",
    "Serial No.",
):
    lines = zip([heading, "3", "4", "5", "6"], CLEAN.splitlines())
    SAME[f"ids under {heading!r}"] = "\n".join(map(",".join, lines))
SAME["R's row names"] = SAME["ids under ''"][1:]


@pytest.mark.parametrize("form", SAME)
def test_every_form_of_a_table_reads_the_same(form, write):
    data = load(write(SAME[form]))
    assert (data.xs, data.ys, data.features, data.target) == (XS, YS, ["size", "price"], "kind")


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "is empty"),
        ("x,y\n", "a header but no rows"),
        ("x\n1\n2\n", "only one column"),
        (CLEAN.replace("980", "lots"), "line 3, column size: 'lots' is not a number"),
        ("Title\n\n" + CLEAN.replace("0.5", "inf"), "line 7, column price: 'inf' is not a number"),
        ("1,oops,3,a\n2,5,6,b\n3,1,1,a\n", "line 1, column #2: 'oops' is not a number"),
        ("1,2\n2,5,6\n3,1,1\n", "line 1 has 2 cell"),
        (CLEAN.replace("980,", ""), "line 3 has 2 cell.*the table has 3"),
        (CLEAN.replace("980,", "9,80,"), "line 3 has 4 cell"),
        (CLEAN.replace("4,pear", '4,"pear'), "line 4 has a stray quotation mark"),
        (CLEAN.replace("980", "98%"), "line 3, column size: '98%' is not in the same unit"),
        (SEMICOLONS.replace("2.5", "2,5"), "line 2.* decimal comma, but line 3.* has a point"),
        ("x;y\n1,200;5\n3;6\n", "line 2, column x: '1,200' may have a decimal mark or a thou"),
        ("x;y\n963;5\n1.120;6\n", "line 3, column x: '1.120' may have a decimal mark or a thou"),
        ("0,1,2\n5,3,1\n4,4,0\n", "line 1 may be a header or an example"),
        ("400,410,420,class\n.5,.3,.1,a\n.4,.4,0,a\n", "line 1 may be a header or an example"),
        ("x,y\nN/A,1\nN/A,2\nnull,3\n7,4\n", "line 2, column x: 'N/A' is not a number"),
        ("who,x,y\na,1,2\nb,3,4\nTotal,4,6\n", "line 4 is a total"),
        ("x,y,id\n1,2,3\n4,5,6\n", "the last column, id, is an id"),
        ("id,who,y\n1,a,2\n2,b,3\n", r"no feature is left \(id: an id.*; who: text that names"),
        ("x,z,y\n1,NA,2\nNA,1,3\n", r"every row has a gap \(1 in x, 1 in z\)"),
        ("x,y\n1,\0\n", "is not utf-8 text"),
        ("x,y\n" + "".join(f"w{i // 2},{i}\n" for i in range(1002)), "stops at 500"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_doubtful_file_gets_a_message_that_names_the_cause(text, cause, write):
    with pytest.raises(ValueError, match=cause):
        load(write(text))


def test_another_encoding_is_named_not_guessed(write):
    path = write(CLEAN.replace("pear", "pêche"), "cp1252")
    with pytest.raises(ValueError, match=r"is not utf-8 text.*with encoding="):
        load(path)
    assert load(path, encoding="cp1252").ys[0] == "pêche"


def test_a_file_past_the_limit_is_refused(write, monkeypatch):
    monkeypatch.setattr(grid, "MOST_CHARACTERS", 20)
    with pytest.raises(ValueError, match="over the limit of 20 characters"):
        load(write(CLEAN))


@pytest.mark.parametrize(
    "text, rows, first",
    [
        ("1,2,3\n4,5,6\n7,8,9.5\n", 3, "#1"),
        ("red,big,yes\nred,small,no\nblue,big,yes\n", 3, "#1=blue"),
        ("color,size,ripe\nred,big,yes\nred,small,no\nblue,big,yes\n", 3, "color=blue"),
        ("0,1,label\n" + "5,3,a\n4,4,b\n" * 6, 12, "0"),
        (",0,1,label\n0,5,3,a\n0,4,4,b\n", 2, "0"),
        ("country,1990,2000\nA,3,1\nB,4,0\n", 2, "1990"),
        ("1990,2000,a\n1991,2005,b\n", 2, "#1"),
        ("country,2019,2020,2021\nA,3,1,2\nB,4,0,7\n", 2, "2019"),
        ("?,2,a\n4,5,b\n1,1,a\n", 2, "#1"),
    ],
)
def test_a_header_is_told_from_a_first_example(text, rows, first, write):
    data = load(write(text))
    assert (len(data.xs), data.features[0]) == (rows, first)


def test_text_is_one_hot_and_names_are_left_out(write):
    data = load(write('who,metal,x,y\n"A, a",Na,1,5.5\nB,Fe,2,6\nC,Na,3,7\n'))
    assert data.features == ["metal=Fe", "metal=Na", "x"] and data.names == ["A, a", "B", "C"]
    assert data.xs == [[0, 1, 1], [1, 0, 2], [0, 1, 3]]
    assert data.read_query("fe, 2.5") == data.read_query("Fe;2,5") == [1, 0, 2.5]


def test_short_codes_that_differ_in_case_stay_apart(write):
    assert load(write("x,gene\n1,Aa\n2,aa\n3,AA\n")).ys == ["Aa", "aa", "AA"]
    assert load(write("x,ok\n1,yes\n2,No\n3,no\n4,Yes\n")).ys == ["yes", "No", "No", "yes"]


def test_a_query_has_the_files_decimal_mark_unless_commas_separate_it(write):
    path = write("a;b;y\n1,25;1;10\n2,5;2;20\n")
    assert load(path).read_query("1,250;1") == load(path).read_query("1.250,1") == [1.25, 1]
    assert load(path, features="a").read_query("1,5") == [1.5]


def test_dates_are_not_categories_even_when_asked_for(write):
    path = write("date,y\n" + "".join(f"2024-01-{day},{day / 2}\n" for day in range(10, 30)))
    with pytest.raises(ValueError, match=r"no feature is left.*with as_text=True"):
        load(path, features="date")


def test_a_measurement_is_not_mistaken_for_an_id(write):
    data = load(write("year,humid,index,NO,y\n1871,1,1.5,7,1\n1872,2,2.5,7,2\n"))
    assert data.features == ["year", "humid", "index", "NO"]


def test_only_the_columns_in_use_can_cost_a_row(write):
    path = write("id,a,b,c,y\n1,1,?,oops,5\n2,3,4,1,6\n3,5,6,2,7\n")
    assert load(path, ignore="C").lines == [3, 4]
    assert load(path, ignore=[3, "4"]).lines == [2, 3, 4]
    data = load(path, features=["y", "ID"], target=2)
    assert (data.xs, data.ys) == ([[5, 1], [6, 2], [7, 3]], [1, 3, 5])


def test_the_task_follows_the_target_unless_it_is_given(write):
    path = write("x,y\n" + "".join(f"{x},{x % 3 * 2}\n" for x in range(9)))
    assert repr(load(path).ys[:3]) == "[0, 2, 4]" and load(path).task == "classification"
    assert load(path, task="regression").task == load(path, target="x").task == "regression"
    assert load(write("x,y\n1,1\n2,2\n3,3+\n"), task="classification").ys == ["1", "2", "3+"]


@pytest.mark.parametrize(
    "name, rows, width, task",
    [
        ("iris", 150, 4, "classification"),
        ("wine", 178, 13, "classification"),
        ("digits", 1797, 64, "classification"),
        ("nile", 100, 1, "regression"),
        ("restaurants", 4, 4, "classification"),
        ("films", 12, 2, "regression"),
        ("curve", 51, 1, "regression"),
    ],
)
def test_bundled_data_loads_and_has_its_credit(name, rows, width, task):
    data = load(name)
    assert (len(data.xs), len(data.features), data.task) == (rows, width, task)
    assert BUNDLED[name] in str(data)
    assert f"`{name}`" in (ROOT / "memlearn_ref/datasets/CREDITS.md").read_text("utf-8")


@pytest.mark.parametrize(
    "name, column, rows, width, average, said",
    [
        ("bezdekIris.data", 1, 150, 6, 5.84333, "no header"),
        ("winequality-red.csv", "quality", 1599, 11, 5.63602, "Repeats: 240 row"),
        ("breast-cancer-wisconsin.data", 11, 683, 10, 2.69985, "Dropped: 16 row"),
        ("fandango_score_comparison.csv", "IMDB", 146, 20, 6.736986, "Left out: FILM"),
    ],
)
def test_public_tables_read_rightly(name, column, rows, width, average, said):
    data = load(outside_file("tables", name), target=column)
    assert (len(data.xs), len(data.features)) == (rows, width) and said in str(data)
    assert fmean(data.ys) == pytest.approx(average, abs=1e-5)
