"""Adding books and looking after the library."""

from ..books.add_and_edit import Added
from ..books.catalog import plain_title
from ..formats.encoding import ENCODINGS
from ..growth.series_titles import series_title
from ..growth.updating import UnsureError
from ..library.jobs import Job
from ..library.maintenance.backups import CopyReport
from ..library.maintenance.check_and_repair import CheckReport
from ..library.maintenance.maintenance_jobs import Backup

__all__ = [
    "ENCODINGS",
    "Added",
    "Backup",
    "CheckReport",
    "CopyReport",
    "Job",
    "UnsureError",
    "plain_title",
    "series_title",
]
