"""A library in Neo4j. The database may hold other data, so every label and index name says Yomitoki."""
