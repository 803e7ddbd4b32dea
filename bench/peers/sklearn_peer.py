"""Fits scikit-learn's LDA to the word counts in a JSON file, and prints a line of JSON."""

import json
import sys
import time

import numpy as np
from sklearn.decomposition import LatentDirichletAllocation

with open(sys.argv[1]) as file:
    task = json.load(file)
documents = np.array(task["words"]).reshape(task["documents"], -1)
counts = np.array([np.bincount(words, minlength=task["vocabularySize"]) for words in documents])
lda = LatentDirichletAllocation(
    task["topics"],
    doc_topic_prior=task["alpha"],
    topic_word_prior=task["beta"],
    n_jobs=task["threads"],
    random_state=task["seed"],
)
# The first fit starts its worker processes.
lda.fit(counts)
start = time.perf_counter()
lda.fit(counts)
ms = 1000 * (time.perf_counter() - start)
print(json.dumps({"ms": ms, "topicOfSegment": lda.transform(counts).argmax(axis=1).tolist()}))
