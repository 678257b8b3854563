import pytest

from gitops_accel.source.document import Source, read_embedded


def root(text):
    return Source("a.yaml", text).documents[0]


def marked(text, span):
    return span.line, span.column, text[span.start : span.end]


def test_keys_values_and_missing_paths():
    text = 'spec:\n  items:\n    - name: "é"\n      size: 1.30\n'
    item = root(text)["spec"]["items"][0]
    assert marked(text, item["size"].span()) == (4, 13, "1.30")
    assert marked(text, item["size"].key_span()) == (4, 7, "size")
    assert marked(text, item["name"].span()) == (3, 13, '"é"')
    assert marked(text, root(text)["spec"]["absent"]["deeper"].span()) == (1, 1, "spec")
    assert item["size"].spelling == "1.30"


def test_a_merged_value_is_where_its_anchor_wrote_it():
    text = "base: &base\n  gpu: 1\npod:\n  <<: *base\n  cpu: 2\n"
    assert marked(text, root(text)["pod"]["gpu"].span()) == (2, 8, "1")


def test_empty_documents_and_crlf_do_not_shift_lines():
    text = "---\r\n# nothing\r\n---\r\na:\r\n  b: c\r\n"
    assert marked(text, root(text)["a"]["b"].span()) == (5, 6, "c")


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("config: |\n  version: v1\n\n  flags:\n    mode: wrong\n", (5, 11, "wrong")),
        ("config: |  # why\n    flags: {mode: wrong}\n", (2, 19, "wrong")),
        ('config: "version: \\"v1\\"\\nflags:\\n  mode: wrong\\n"\n', (1, 43, "wrong")),
        ("config: '{version: ''v1'', flags: {mode: wrong}}'\n", (1, 42, "wrong")),
    ],
)
def test_yaml_inside_a_string_points_into_the_outer_file(text, place):
    inner = read_embedded(root(text)["config"]).documents[0]
    assert marked(text, inner["flags"]["mode"].span()) == place
