"""A library in Cassandra or Astra DB. docs/stores.md describes its tables, and how a change is made."""
