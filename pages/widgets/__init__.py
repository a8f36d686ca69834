"""What the pages are built from: a folder for each, and two that they share."""

from pathlib import Path

ASSETS = Path(__file__).with_name("assets")
LOCALES = Path(__file__).with_name("locales")
