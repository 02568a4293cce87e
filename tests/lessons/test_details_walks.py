"""Lessons 00 to 02: known answers, and the code that readers change, rerun or copy."""

import matplotlib.pyplot as plt
import numpy
from lesson_tools import all_text, cell_with, defined_in, read


def test_the_tour_stores_both_answers():
    said = all_text(read("00"))
    assert "41**n/8 + 7/8" in said and "24,344,284,236" in said and "1.600 × 10⁷¹" in said


def test_lesson_01s_chart_keeps_bars_that_are_thinner_than_a_pixel():
    names = defined_in("01")
    exec("faces = (0, 1, 5, 10, 1000)\n" + cell_with("01", "plt.subplots"), names)
    figure, axes = names["fig"], names["ax"]
    figure.canvas.draw()
    pixels = numpy.asarray(figure.canvas.buffer_rgba())[::-1].astype(int)
    for total, entries in names["entries"].items():
        across, up = map(round, axes.transData.transform((total, entries - 0.2)))
        assert max(blue - red for red, _, blue, _ in pixels[up, across - 1 : across + 2]) > 50, total
    plt.close(figure)
