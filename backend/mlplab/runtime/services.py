"""What the jobs of one lab share."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mlplab.runtime.downloads import Downloads
from mlplab.runtime.home import Home
from mlplab.runtime.places import Places
from mlplab.runtime.pool import Pool
from mlplab.runtime.records import Records

if TYPE_CHECKING:
    from mlplab.runtime.cluster import Cluster
    from mlplab.runtime.job import Job


@dataclass(frozen=True)
class Services:
    home: Home
    records: Records
    pool: Pool
    downloads: Downloads
    places: Places
    cluster: "Cluster | None"
    jobs: "dict[str, Job]" = field(default_factory=dict)
    """Of the runs that have not ended, by id."""
