"""What a notebook shows of a batch."""

from xml.etree import ElementTree

import pytest

import sudoku_bulk as sb


def shown(batch):
    return ElementTree.fromstring(f"<div>{batch._repr_html_()}</div>")


def lines_and_digits(svg):
    return [
        (it.tag, it.attrib, it.text)
        for it in svg.findall("{*}g/{*}g//*")
        if it.attrib.get("class") != "answer"
    ]


@pytest.mark.parametrize(
    "options",
    [{}, {"size": "3x2"}, {"size": 16, "clues": 200}, {"size": 6, "rules": "killer,thermo"}],
)
def test_a_batch_is_drawn_as_its_games_are(options):
    data = sb.Puzzles(seed=1, **options)
    boards = shown(data[:2]).findall(".//{*}svg")
    games = [ElementTree.fromstring(sb.Game(data[row])._repr_svg_()) for row in range(2)]
    assert list(map(lines_and_digits, boards)) == list(map(lines_and_digits, games))
    assert lines_and_digits(boards[0]) != lines_and_digits(boards[1])


def test_a_long_batch_shows_its_start_and_its_length():
    batch = sb.Grids(seed=1, start=5)[:1000]
    page = shown(batch)
    assert [it.text for it in page.iter("figcaption")] == [f"id {row}" for row in range(5, 17)]
    assert page.findtext(".//{*}text") == "".join(map(str, batch["grid"][0]))
    assert page.findtext("p") == "Showing 12 of 1,000. Columns: id, grid"


def test_other_columns_stay_text():
    batch = sb.Puzzles(seed=1)[:1]
    batch.update({"id": ["<b>"], "<i>": [0]})
    assert shown(batch).findtext(".//figcaption").startswith("id <b>, clues")
    assert shown(batch).findtext("p").endswith("<i>")


def test_without_whole_boards_it_is_left_to_the_usual_text():
    variants = sb.Puzzles(seed=1, size=4, rules="thermo")[:2]
    del variants["fpuzzles"]
    for batch in variants, sb.Puzzles(seed=1, columns="id")[:2], sb.Puzzles(seed=1)[:0]:
        assert batch._repr_html_() is None
