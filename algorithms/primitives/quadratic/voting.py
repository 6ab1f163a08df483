"""Several classifiers' opinions as one. `opinions` is their probabilities, a voter a row."""

import numpy as np

from algorithms.geometry import Floats, Indices

# People's ambiguous strokes fool all the voters alike, but leave at least one of them in doubt.
SURE = 0.9


def shares(opinions: Floats) -> Floats:
    """Each class's share of the votes. The mean probability casts one more, which breaks ties."""
    ballots = opinions.argmax(axis=-1)[..., None] == np.arange(opinions.shape[-1])
    return np.asarray((ballots.sum(axis=0) + opinions.mean(axis=0)) / (len(opinions) + 1))


def agreement(opinions: Floats, sure: float = SURE) -> Indices:
    """How many vote for the winner, or 0 if no two agree.

    Rather than make a vote unanimous, a classifier that is less than `sure` abstains.
    """
    votes = (opinions.argmax(axis=-1) == shares(opinions).argmax(axis=-1)).sum(axis=0)
    abstains = (votes == len(opinions)) & (opinions.max(axis=-1).min(axis=0) < sure)
    return np.where(votes > 1, votes - abstains, 0)
