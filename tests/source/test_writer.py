import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from gitops_accel.source.parser import parse
from gitops_accel.source.templates import render_manifests
from gitops_accel.source.writer import dump

scalars = st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.text()
values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=10)


@pytest.mark.parametrize(
    "text", ["on", "y", "0755", "0o17", "1e3", "1.30", "12:30", "2024-01-01", "=", "null", "", "<<"]
)
def test_strings_that_some_reader_would_retype_are_quoted(text):
    assert dump({"key": text}) == f'key: "{text}"\n'


@given(values)
def test_reads_back_the_same_here_and_as_yaml_1_1(value):
    text = dump({"key": value})
    assert parse(text).documents == [{"key": value}]
    assert yaml.load(text, yaml.CSafeLoader) == {"key": value}


@pytest.mark.parametrize("text", ["a\nb: c", "{{ 1 + 1 }}", "on", '"}]', "x # y", "\u2028- 😀\x85"])
def test_text_in_a_template_stays_text(text, tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/one.yaml.j2").write_text("data: {key: {{ text }}}\n")
    assert render_manifests(str(tmp_path / "module.py"), "one.yaml.j2", text=text) == [{"data": {"key": text}}]
