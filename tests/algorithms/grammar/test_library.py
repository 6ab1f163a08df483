import pytest

from algorithms import InputError
from algorithms.grammar import Library, Match
from tests.algorithms.pages.drawings import box, pen, read, ring, summary, word


def definition(name, components, constraints=""):
    """XML from "a:Line b:Line" and "Parallel:a:b"."""
    listed = "".join(
        '<component name="{}" type="{}"/>'.format(*c.split(":")) for c in components.split()
    )
    rules = "".join(
        f'<constraint name="{rule}">'
        + "".join(f'<param component="{p}"/>' for p in params)
        + "</constraint>"
        for rule, *params in (constraint.split(":") for constraint in constraints.split())
    )
    return (
        f'<?xml version="1.0"?>\n<shapeDefinition name="{name}"><componentList>{listed}'
        f"</componentList><constraintList>{rules}</constraintList></shapeDefinition>"
    )


CROSS = [pen(4 + 3j, 196 + 118j), pen(3 + 117j, 197 + 2j)]
HOUSE = definition("house", "wall:Rectangle roof:Triangle", "Above:roof:wall SameX:roof:wall")
DRAWN_HOUSE = [*box(0), pen(-6j, 100 - 100j, 200 - 6j, -6j)]


@pytest.mark.parametrize(
    ("name", "strokes"),
    [
        ("infantry", [*box(0), *CROSS]),
        ("infantry", [*CROSS, pen(0, 200, 200 + 120j, 120j, 0)]),
        ("reconnaissance", [*box(0), CROSS[1]]),
        ("junction", [ring(0, 80), pen(-78, 78), pen(-78j, 78j)]),
        ("prohibited", [ring(0, 80), pen(-55 - 55j, 55 + 55j)]),
    ],
)
def test_the_shipped_shapes(name, strokes):
    whole, frame = read(strokes)
    assert (whole.shape, whole.strokes) == (name, tuple(range(len(strokes))))
    assert whole.confidence > 0.8
    assert frame.part_of == name


def test_a_broken_constraint_rules_a_shape_out():
    names = [name for name, _ in summary([*box(0), pen(60j, 200 + 60j), pen(100, 100 + 120j)])]
    assert names == ["rectangle", "line", "line"]


def test_confidence_falls_as_ink_departs_from_the_constraints():
    library = Library().with_xml(definition("rails", "a:Line b:Line", "Parallel:a:b"))
    true, rough = (read([pen(0, 300), pen(70j, 300 + end)], library)[0] for end in (70j, 130j))
    assert (true.shape, rough.shape) == ("rails", "rails")
    assert true.confidence > rough.confidence + 0.1


def test_one_stroke_may_supply_several_components():
    library = Library().with_xml(definition("corner", "a:Line b:Line", "Perpendicular:a:b"))
    assert summary([pen(0, 200j, 200 + 200j)], library) == [("corner", (0,))]
    assert summary([pen(0, 200j, 200 + 200j, 200)], library) == [("polyline", (0,))]


def test_a_folder_of_definitions_that_use_each_other(tmp_path):
    (tmp_path / "a.xml").write_text(definition("home", "h:House o:Circle", "Contains:h:o"))
    (tmp_path / "b.XML").write_text(HOUSE, encoding="utf-16")
    (tmp_path / "._b.xml").write_bytes(b"\0\5")
    library = Library.shipped().with_folder(tmp_path)
    assert summary(DRAWN_HOUSE, library) == [("house", (0, 1, 2, 3, 4))]
    assert summary([*DRAWN_HOUSE, ring(100 + 60j, 48)], library) == [("home", tuple(range(6)))]


@pytest.mark.parametrize("text", [f"\n  {HOUSE}", f"\ufeff{HOUSE}", HOUSE.encode("utf-8-sig")])
def test_text_as_people_paste_and_save_it(text):
    assert Library().with_xml(text) == Library().with_xml(HOUSE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<shapeDefinition", "line 1"),
        ("<svg/>", "not <shapeDefinition>"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><shapeDefinition name="&b;"/>', "DOCTYPE"),
        (definition("", "a:Line"), "needs a name"),
        (definition("Square", "a:Line"), "built-in"),
        (definition("x", ""), "at least one"),
        (definition("x", "a:Line a:Line"), "two components"),
        (definition("x", "a:Lien"), "unknown type 'lien'"),
        (definition("x", "a:X"), "made of itself"),
        (definition("x", "a:Line", "Wobbly:a"), "no constraint 'Wobbly'"),
        (definition("x", "a:Line", "Parallel:a"), "takes 2"),
        (definition("x", "a:Line", "Parallel:a:b"), "'b', which is not a component"),
        (HOUSE.replace("constraintList", "constraints"), "not <constraints>"),
        (definition("x", " ".join(f"c{i}:Line" for i in range(13))), "12 components"),
        (definition("x", "a:Line", "Vertical:a " * 65), "64 constraints"),
        (HOUSE + " " * 70_000, "64 KiB"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_definition_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Library().with_xml(text)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="nowhere"):
        Library().with_folder(tmp_path / "nowhere")


def test_a_search_with_billions_of_branches_ends():
    lines = " ".join(f"c{i}:Line" for i in range(11))
    library = Library().with_xml(definition("trap", f"{lines} last:Spiral"))
    shapes = summary([pen(40j * i, 600 + 40j * i) for i in range(20)], library)
    assert [name for name, _ in shapes] == ["line"] * 20


def test_a_taught_symbol_replaces_its_strokes_but_no_letters():
    library = Library().with_matcher(lambda group: Match("pair", 0.9) if len(group) == 2 else None)
    (pair,) = read([*word(900), *CROSS], library)
    assert (pair.shape, pair.strokes, len(pair.geometry)) == ("pair", (5, 6), 2)
    assert summary(box(0), library) == [("rectangle", (0, 1, 2, 3))]
