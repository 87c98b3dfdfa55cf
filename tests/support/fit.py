"""Finds what does not fit on a page. The measuring is in `fit.js`."""

from pathlib import Path

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1280, "height": 720}

_MEASURE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def misfits(page, within=None):
    """A sentence for each fault of the page as it is now, or only of the locator `within`.

    - The page, a dialog or any part of them scrolls sideways. Only `pre`, `textarea` and elements
      with `data-scrolls-sideways` may.
    - Something sticks out of its `.panel`, dialog or popover, or of the window's width.
    - Text is cut off, or spills out of its button. An ellipsis is fine if a title has the whole.
    - A box is too narrow for its value, its placeholder or its chosen option. The same is fine.
    - Two controls overlap, unless one floats above the other: in a dialog, a popover, or something
      fixed, sticky or marked `data-floats`.
    """
    return (within or page.locator("html")).evaluate(_MEASURE)
