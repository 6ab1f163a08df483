import sys

from webapp.cli.common import InkFiles, read_files


def features(files: InkFiles) -> None:
    """Print each stroke's 44 features as CSV."""
    from algorithms.evaluation.feature_export import feature_csv

    sys.stdout.buffer.writelines(line.encode() for line in feature_csv(read_files(files)))
