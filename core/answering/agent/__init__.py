"""The `agent` strategy: a model that reads with tools."""
