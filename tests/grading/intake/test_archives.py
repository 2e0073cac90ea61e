"""A student's files are copied whole and safely, or refused with the cause."""

import io
import os
import stat
import zipfile

import pytest

from memlearn_ref.grading.intake import archives
from memlearn_ref.grading.intake.archives import Copy, Refused


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tree(folder):
    """Each file under a folder, with its content."""
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {os.fsencode(p.relative_to(folder).as_posix()).decode(): p.read_text() for p in paths}


def unpack(tmp_path, data):
    (tmp_path / "hw.zip").write_bytes(data)
    copy = Copy(tmp_path / "copy")
    copy.add([archives.file_entry(tmp_path / "hw.zip")])
    return copy


def with_header_field(data, offset, value):
    """A zip with bytes changed in the directory record of its last entry."""
    at = data.rindex(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


def test_a_zip_keeps_its_folders_and_loses_its_litter(tmp_path):
    litter = ["__MACOSX/code/._knn.py", ".DS_Store", "code/.ipynb_checkpoints/knn-checkpoint.py"]
    litter += ["code/__pycache__/knn.pyc", "env/pyvenv.cfg", "env/Scripts/activate_this.py"]
    work = {"report.ipynb": "{}", "code/knn.py": "k", "lib/metric.py": "m"}
    assert tree(unpack(tmp_path, zipped({**dict.fromkeys(litter, ""), **work})).folder) == work


def test_code_beside_a_virtual_environments_own_files_is_kept(tmp_path):
    files = {"hw/pyvenv.cfg": "", "hw/bin/tool.py": "", "hw/knn.py": "k"}
    assert tree(unpack(tmp_path, zipped(files)).folder) == {"hw/knn.py": "k"}


def test_a_nested_zip_is_unpacked_where_it_lies(tmp_path):
    data = zipped({"hw/main.py": "m", "hw/tools.ZIP": zipped({"tools.py": "t"})})
    assert tree(unpack(tmp_path, data).folder) == {"hw/main.py": "m", "hw/tools.py": "t"}


def test_two_zips_with_the_same_names_inside_lose_nothing(tmp_path):
    data = zipped({"a.zip": zipped({"main.py": "a"}), "b.zip": zipped({"main.py": "b"})})
    assert tree(unpack(tmp_path, data).folder) == {"main.py": "a", "b/main.py": "b"}


def test_the_subfolder_named_after_a_zip_cannot_point_outside(tmp_path):
    data = zipped({"main.py": "a", ".. .zip": zipped({"main.py": "b"})})  # Windows drops the space
    assert tree(unpack(tmp_path, data).folder) == {"main.py": "a", "_/main.py": "b"}


def test_a_name_of_dots_is_a_plain_file_on_every_python(tmp_path):
    assert tree(unpack(tmp_path, zipped({"...zip": "a"})).folder) == {"...zip": "a"}


def test_backslashes_separate_folders(tmp_path):
    assert tree(unpack(tmp_path, zipped({"code\\knn.py": "k"})).folder) == {"code/knn.py": "k"}


def test_utf8_names_are_read_without_their_flag_and_composed(tmp_path):
    data = zipped({"oXXdev.py": "k"}).replace(b"oXX", "o\u0308".encode())
    assert unpack(tmp_path, data).files == ["ödev.py"]


def test_every_name_is_one_that_windows_and_macos_allow(tmp_path):
    files = {"KNN.PY": "1", "knn.py": "2", "aux.py": "3", "why?/a:b.py": "4"}
    assert tree(unpack(tmp_path, zipped(files)).folder) == {
        "KNN.py": "1",
        "knn_2.py": "2",
        "_aux.py": "3",
        "why_/a_b.py": "4",
    }


def test_a_file_and_a_folder_of_one_name_are_refused(tmp_path):
    with pytest.raises(Refused, match="x/y cannot be copied"):
        unpack(tmp_path, zipped({"x": "", "x/y": ""}))


def test_another_kind_of_archive_is_copied_unopened_with_a_note(tmp_path):
    copy = unpack(tmp_path, zipped({"code.RAR": "Rar!"}))
    assert copy.notes == ["code.RAR is not a zip; to have its files graded, unpack it first."]


def test_endless_clashes_of_one_name_are_refused(tmp_path):
    with pytest.raises(Refused, match=r"20 files would be called __\.py"):
        unpack(tmp_path, zipped({f"{a}{b}.py": "" for a in "?*<>|" for b in "?*<>|"}))


def test_an_overlong_name_is_cut_and_keeps_its_suffix():
    assert archives.portable("ö" * 200 + ".py") == "ö" * 75 + ".py"


@pytest.mark.parametrize("name", ["../x.py", "a/../../x.py", "/x.py", "C:/x.py", "..\\x.py"])
@pytest.mark.parametrize("nested", [False, True])
def test_an_entry_that_points_outside_is_refused_before_any_is_written(tmp_path, name, nested):
    data = zipped({"a.py": "", name: ""})
    with pytest.raises(Refused, match="points outside"):
        unpack(tmp_path, zipped({"sub/inner.zip": data}) if nested else data)
    assert list(tmp_path.rglob("*.py")) == []


def test_a_link_in_a_zip_is_left_out_with_a_note(tmp_path):
    link = zipfile.ZipInfo("data.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    copy = unpack(tmp_path, zipped({link: "../other.py", "knn.py": "k"}))
    assert tree(copy.folder) == {"knn.py": "k"}
    assert copy.notes == ["data.py is a link or a special file, and was left out."]


def test_a_zip_past_the_size_limit_is_refused_before_any_file_is_written(tmp_path):
    data = with_header_field(zipped({"a.py": "", "b.py": ""}), 24, (10**9).to_bytes(4, "little"))
    with pytest.raises(Refused, match="larger than 500 MB"):
        unpack(tmp_path, data)
    assert tree(tmp_path / "copy") == {}


def test_a_file_that_understates_its_size_is_refused(tmp_path):
    data = with_header_field(zipped({"a.py": "0" * 10**6}), 24, (10).to_bytes(4, "little"))
    with pytest.raises(Refused, match="damaged"):
        unpack(tmp_path, data)


def test_the_file_limit_counts_over_nested_zips(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 8)
    three = zipped({"a.py": "", "b.py": "", "c.py": ""})
    with pytest.raises(Refused, match="more than 8 files"):
        unpack(tmp_path, zipped({"1.zip": three, "2.zip": three}))


def test_zips_nest_as_deep_as_the_limit_and_no_deeper(tmp_path_factory):
    data = zipped({"knn.py": "k"})
    for _ in range(archives.MAX_ZIP_DEPTH - 1):
        data = zipped({"inner.zip": data})
    assert unpack(tmp_path_factory.mktemp("at"), data).files == ["knn.py"]
    with pytest.raises(Refused, match="zips are nested"):
        unpack(tmp_path_factory.mktemp("past"), zipped({"inner.zip": data}))


def test_folders_past_the_depth_limit_are_refused(tmp_path):
    with pytest.raises(Refused, match="folders are nested"):
        unpack(tmp_path, zipped({"a/" * 21 + "knn.py": ""}))


@pytest.mark.parametrize(
    ("offset", "value", "cause"),
    [
        (8, b"\x01", "password"),
        (10, b"\x09", "compressed in an unusual way"),
        (16, b"?", "damaged"),
    ],
)
def test_a_zip_that_cannot_be_read_says_why(tmp_path, offset, value, cause):
    with pytest.raises(Refused, match=cause):
        unpack(tmp_path, with_header_field(zipped({"knn.py": "k"}), offset, value))


def test_a_zip_damaged_at_any_byte_is_copied_or_refused(tmp_path):
    whole = zipped({"knn.py": "def knn(): pass", "more.zip": zipped({"b.py": "b = 1"})})
    refused = 0
    for at in range(len(whole)):
        folder = tmp_path / str(at)
        folder.mkdir()
        try:
            copy = unpack(folder, whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        except Refused:
            refused += 1
        else:
            assert set(tree(copy.folder).values()) <= {"def knn(): pass", "b = 1"}
    assert 0 < refused < len(whole)
