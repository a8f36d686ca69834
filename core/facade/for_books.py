"""Adding books and looking after the library."""

from ..books.catalog import plain_title
from ..formats.encoding import ENCODINGS
from ..growth.series_titles import series_title
from ..library.book_editor import Imported
from ..library.jobs.job import Job
from ..library.maintenance.backups import CopyReport
from ..library.maintenance.check_and_repair import CheckReport
from ..library.maintenance.maintenance_jobs import Backup

__all__ = [
    "ENCODINGS",
    "Backup",
    "CheckReport",
    "CopyReport",
    "Imported",
    "Job",
    "plain_title",
    "series_title",
]
