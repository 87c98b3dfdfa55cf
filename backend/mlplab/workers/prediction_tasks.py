"""What a helper process does for a prediction. Each function imports its libraries only there."""

import pickle

from mlplab.schemas.results import Understood
from mlplab.spec.data import Data
from mlplab.spec.tables import Reading
from mlplab.workers.payload import Payload


def read_rows(sent: Payload, data: Data, file: Reading | None) -> Payload:
    from mlplab.tables.to_predict import read_file_rows, read_json_rows

    rows = read_file_rows(sent.read(), data, file) if file else read_json_rows(sent.read(), data)
    return sent.followed_by(pickle.dumps(rows))


def understand(sent: Payload, data: Data, file: Reading | None) -> Understood:
    from mlplab.tables.understood import understand

    return understand(sent.read(), data, file)


def add_predictions(
    sent: Payload, data: Data, file: Reading, answer: Payload
) -> tuple[Payload, str]:
    """Gives the new file and the suffix of its name."""
    from mlplab.tables.with_predictions import with_predictions

    content, suffix = with_predictions(sent.read(), data, file, answer.unpickled())
    return answer.followed_by(content), suffix
