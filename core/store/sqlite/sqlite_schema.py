"""The statements that take SQLite to each format from the one before. Those of a release are never edited."""

SCHEMA: dict[int, list[str]] = {
    1: [
        "CREATE TABLE library (revision TEXT NOT NULL)",
        "INSERT INTO library VALUES ('')",
        """CREATE TABLE books (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, details BLOB NOT NULL, revision TEXT NOT NULL)""",
        """CREATE TABLE parts (
            book TEXT NOT NULL REFERENCES books (id) ON DELETE CASCADE, name TEXT NOT NULL, data BLOB NOT NULL,
            PRIMARY KEY (book, name))""",
        """CREATE TABLE facts (
            book TEXT NOT NULL REFERENCES books (id) ON DELETE CASCADE, key TEXT NOT NULL, data BLOB NOT NULL,
            PRIMARY KEY (book, key))""",
        """CREATE TABLE vectors (
            book TEXT PRIMARY KEY REFERENCES books (id) ON DELETE CASCADE, embedder TEXT NOT NULL,
            mean BLOB NOT NULL, data BLOB NOT NULL)""",
        "CREATE VIRTUAL TABLE terms USING fts5 (words)",
        "CREATE TABLE records (kind TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (kind, key))",
    ],
    2: [
        """CREATE TABLE embeddings (
            book TEXT NOT NULL REFERENCES books (id) ON DELETE CASCADE, embedder TEXT NOT NULL,
            mean BLOB NOT NULL, data BLOB NOT NULL, PRIMARY KEY (book, embedder))""",
        "INSERT INTO embeddings SELECT book, embedder, mean, data FROM vectors",
        "DROP TABLE vectors",
    ],
    3: ["ALTER TABLE records ADD COLUMN checksum INTEGER"],
    4: [],
}
