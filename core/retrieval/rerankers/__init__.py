"""The stages that improve a ranking."""
