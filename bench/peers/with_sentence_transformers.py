"""Prints the seconds that sentence-transformers takes to embed a JSON list of sentences, once loaded."""

import json
import sys
import time

import torch
from sentence_transformers import SentenceTransformer


def main() -> None:
    name, threads = sys.argv[1:]
    torch.set_num_threads(int(threads))
    model = SentenceTransformer(name, device="cpu")
    sentences = json.load(sys.stdin)
    model.encode(["A first sentence warms it up."])
    start = time.perf_counter()
    model.encode(sentences)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
