"""Model files, and their use where a method is named."""

import io
import json
import zipfile

import numpy as np
import pytest

from algorithms import InputError, recognize
from algorithms.learned.recognizer import shipped
from algorithms.model_files import MAX_MODEL_BYTES, ModelFile, load_model, save_model
from tests.algorithms.strokes import FIGURES, draw

HEADER = json.dumps({"version": 1, "kind": "learned", "settings": {}})


def npy(array):
    np.save(buffer := io.BytesIO(), array)
    return buffer.getvalue()


def test_a_model_comes_back_as_it_was_saved(tmp_path):
    save_model(ModelFile("kind", {"labels": ["å"]}, {"a": np.eye(2)}), tmp_path / "m")
    model = load_model(tmp_path / "m")
    assert (model.kind, model.settings) == ("kind", {"labels": ["å"]})
    assert model.arrays["a"].tolist() == [[1, 0], [0, 1]]
    assert [path.name for path in tmp_path.iterdir()] == ["m"]


def test_a_path_works_as_a_name(tmp_path):
    save_model(shipped().to_model(), path := tmp_path / "mine.model")
    stroke = draw(FIGURES["star"].path)
    assert recognize(stroke, str(path), str(path)) == recognize(stroke)


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({}, "header.json"),
        ({"header.json": "[" * 100_000}, "recursion"),
        ({"header.json": HEADER.replace("1", "99")}, "newer Strokewise"),
        ({"header.json": HEADER.replace("learned", "odd")}, "unknown kind"),
        ({"header.json": HEADER}, "do not fit the network"),
        ({"header.json": HEADER, "a.npy": npy(np.array([{}]))}, "array of numbers"),
        ({"header.json": HEADER, "a.npy": npy(np.zeros(999))[:200]}, "array of numbers"),
        ({"header.json": HEADER, "a.npy": npy(np.array([np.nan]))}, "not finite"),
        ({"header.json": HEADER, "a.npy": None}, "MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_model_is_refused_with_its_cause(tmp_path, entries, cause):
    with zipfile.ZipFile(path := tmp_path / "bad", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content or bytes(MAX_MODEL_BYTES + 1))
    with pytest.raises(InputError, match=cause):
        recognize(draw(FIGURES["vee"].path), str(path))
