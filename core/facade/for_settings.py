"""Choosing a model."""

from ..base.settings import Settings, variable
from ..models.providers import Provider

__all__ = ["Provider", "Settings", "variable"]
