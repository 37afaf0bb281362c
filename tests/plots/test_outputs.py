import numpy as np
import pandas as pd
from bs4 import BeautifulSoup

from tempnet.plots import table


def parsed(*arguments, **options):
    return BeautifulSoup(table(*arguments, **options).html, "html.parser")


def texts(page, selector):
    return [tag.text for tag in page.select(selector)]


def test_each_kind_of_value_has_its_form():
    frame = pd.DataFrame({"n": [12345, 2001], "x": [-0.26, np.nan], "ok": [True, False]})
    page = parsed(frame, "", {"x": ".1f"})
    assert texts(page, "td") == ["12,345", "−0.3", "yes", "2,001", "–", "no"]
    assert not page.select("tbody th")
    assert texts(parsed({"year": [2001]}, ""), "td") == ["2001"]


def test_a_mask_marks_cells_by_label_or_whole_rows():
    frame = pd.DataFrame({"a": [1, 4], "b": [3, 2]}, ["x", "y"])
    assert texts(parsed(frame, "", mark=frame[["b"]] > 2), "strong") == ["3"]
    assert texts(parsed(frame, "", mark=frame.index == "y"), "strong") == ["4", "2"]
    assert texts(parsed(frame, "", mark=pd.Series({"y": True})), "strong") == ["4", "2"]


def test_a_users_text_stays_text_and_whole():
    text = "<script>" + "long " * 30 + "end"
    page = parsed(pd.DataFrame({text: [text]}, [text]), text, mark=[True])
    assert not page.select("script")
    assert texts(page, "p, strong, tbody th") == [text] * 3
