import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from mlplab.data.drawing import read_png
from mlplab.errors import BadInputError
from mlplab.spec.problem import Picture

MNIST = Picture(side=28, white=255)


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def seven(mode, paper, ink, corner=5):
    image = Image.new(mode, (400, 300), paper)
    stroke = [(corner + x, corner + y) for x, y in [(5, 5), (35, 5), (15, 55)]]
    ImageDraw.Draw(image).line(stroke, ink, width=6)
    return png(image)


def test_a_small_digit_in_a_corner_is_fitted_and_centred_as_mnist_was():
    pixels, notes = read_png(seven("L", 0, 255), "mnist", MNIST)
    picture = pixels.reshape(28, 28)
    assert (picture.max(), picture.any(axis=1).sum()) == (255, 20)
    for axis in (0, 1):
        assert np.average(np.arange(28), weights=picture.sum(axis)) == pytest.approx(14, abs=0.5)
    assert "centred" in notes[0]


@pytest.mark.parametrize(
    "drawn",
    [
        seven("RGB", "white", "blue", corner=200),
        seven("RGBA", (0, 0, 0, 0), "black"),
        seven("RGBA", "white", "black"),
        seven("P", "black", "red"),
        seven("I;16", 60_000, 0),
    ],
    ids=["pen on paper", "clear", "opaque", "palette", "16 bits"],
)
def test_colours_and_place_make_no_difference(drawn):
    expected, _ = read_png(seven("L", 0, 255), "mnist", MNIST)
    assert read_png(drawn, "mnist", MNIST)[0] == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (png(Image.new("L", (50, 50), 255)), "blank"),
        (seven("L", 0, 255)[:90], "damaged"),
        (png(Image.new("1", (6000, 6000))), "Shrink it"),
    ],
    ids=["blank", "cut short", "huge"],
)
def test_pictures_that_cannot_be_used(content, message):
    with pytest.raises(BadInputError, match=message):
        read_png(content, "mnist", MNIST)
