"""Writes a very small convolutional network in KataGo's format, with seeded weights."""

import gzip

import numpy as np

WIDTH = 8


def tiny_network(lead=None, as_text=False):
    """Return a gzipped file. With a `lead`, that is its opinion of every position."""
    random, parts = np.random.default_rng(0), []

    def put(*words):
        parts.append(" ".join(map(str, words)).encode())

    def array(values):
        values = np.asarray(values, "<f4").ravel()
        parts.append(
            " ".join(map(str, values)).encode() if as_text else b"@BIN@" + values.tobytes()
        )

    def matrix(rows, columns, scale=0.3):
        put("matrix", rows, columns)
        array(scale * random.normal(size=rows * columns))

    def convolution(side, inputs, outputs):
        put("convolution", side, side, inputs, outputs, 1, 1)
        array(0.3 * random.normal(size=side * side * inputs * outputs))

    def bias(values):
        put("bias", len(values))
        array(values)

    def activated_norm():
        put("norm", WIDTH, 0.001, 0, 0)
        array(np.zeros(WIDTH))
        array(np.ones(WIDTH))
        put("relu")

    put("tiny 8 22 19 trunk 1", *[WIDTH] * 5)
    convolution(3, 22, WIDTH)
    matrix(19, WIDTH)
    put("ordinary_block block")
    for _ in range(2):
        activated_norm()
        convolution(3, WIDTH, WIDTH)
    activated_norm()

    put("policy")
    convolution(1, WIDTH, WIDTH)
    convolution(1, WIDTH, WIDTH)
    activated_norm()
    matrix(3 * WIDTH, WIDTH)
    activated_norm()
    convolution(1, WIDTH, 1)
    matrix(3 * WIDTH, 1)

    put("value")
    convolution(1, WIDTH, WIDTH)
    activated_norm()
    matrix(3 * WIDTH, WIDTH)
    bias([0] * WIDTH)
    put("relu")
    matrix(WIDTH, 3)
    bias([0] * 3)
    matrix(WIDTH, 4, 0.3 if lead is None else 0)
    bias([0, 0, (lead or 0) / 20, 0])
    convolution(1, WIDTH, 1)
    return gzip.compress(b"\n".join([*parts, b""]))
