"""The parts of the stages that are the same in every language."""
