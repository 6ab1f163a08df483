"""The quadratic classifier: a Gaussian for each class, in some linear view of the features."""

import numpy as np

from algorithms.geometry import Floats, Indices, softmax


class QuadraticClassifier:
    """All classes are taken to be equally likely, however many examples each had."""

    def __init__(self, projection: Floats, means: Floats, covariances: Floats) -> None:
        self.projection = projection  # features by dimensions
        self.means, self.covariances = means, covariances  # one for each class
        roots = np.linalg.cholesky(covariances)
        whiteners = np.linalg.inv(roots)
        # Projecting and whitening for every class is then a single matrix product.
        self._weights = projection @ whiteners.reshape(means.size, -1).T
        self._centers = (whiteners @ means[:, :, None]).ravel()
        self._log_volumes = np.log(roots.diagonal(axis1=1, axis2=2)).sum(axis=1)

    def probabilities(self, scaled: Floats) -> Floats:
        """Each class's probability, for one stroke's scaled features or for rows of them."""
        misses = scaled @ self._weights - self._centers
        distances = (misses * misses).reshape(*scaled.shape[:-1], *self.means.shape).sum(axis=-1)
        return softmax(-distances / 2 - self._log_volumes)

    def predict(self, scaled: Floats) -> Indices:
        return np.asarray(self.probabilities(scaled).argmax(axis=-1))
