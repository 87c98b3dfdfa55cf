"""What the jobs of one lab share."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mlplab.scheduler.places import Places
from mlplab.store.events import Records
from mlplab.store.home import Home
from mlplab.workers.downloads import Downloads
from mlplab.workers.pool import Pool

if TYPE_CHECKING:
    from mlplab.scheduler.job import Job
    from mlplab.workers.cluster import Cluster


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
