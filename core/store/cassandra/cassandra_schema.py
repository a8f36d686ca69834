"""The statements that take Cassandra to each format from the one before. Those of a release are never edited."""

FIRST_FORMAT = 4  # no release kept an earlier one here
# Each may run twice.
SCHEMA: dict[int, list[str]] = {
    4: [
        """CREATE TABLE IF NOT EXISTS yomitoki_books (
            book text PRIMARY KEY, title text, author text, added bigint, revision text, embedders frozen<set<text>>,
            details blob, stamp blob, contents blob)""",
        """CREATE TABLE IF NOT EXISTS yomitoki_pieces (
            holder text, value text, piece int, data blob, PRIMARY KEY ((holder, value, piece)))""",
        """CREATE TABLE IF NOT EXISTS yomitoki_words (
            book text, value text, lot int, size int, uses map<text, tinyint>, PRIMARY KEY ((book, value, lot)))""",
        """CREATE CUSTOM INDEX IF NOT EXISTS yomitoki_by_word ON yomitoki_words (KEYS(uses))
            USING 'StorageAttachedIndex'""",
        """CREATE TABLE IF NOT EXISTS yomitoki_directions (
            book text, value text, embedder text, direction vector<float, 1024>, PRIMARY KEY ((book, value)))""",
        """CREATE CUSTOM INDEX IF NOT EXISTS yomitoki_by_embedder ON yomitoki_directions (embedder)
            USING 'StorageAttachedIndex'""",
        """CREATE CUSTOM INDEX IF NOT EXISTS yomitoki_by_direction ON yomitoki_directions (direction)
            USING 'StorageAttachedIndex'""",
        """CREATE TABLE IF NOT EXISTS yomitoki_entities (
            book text, id text, revision text STATIC, name text, type text, aliases frozen<list<text>>, mentions int,
            first int, description text, PRIMARY KEY (book, id))""",
        """CREATE TABLE IF NOT EXISTS yomitoki_edges (
            book text, entity text, type text, id text, source text, source_name text, target text, target_name text,
            role text, inferred boolean, weight int, properties frozen<map<text, text>>, start int, end int,
            sentence text, PRIMARY KEY ((book, entity), type, id))""",
        """CREATE TABLE IF NOT EXISTS yomitoki_records (
            id text PRIMARY KEY, kind text, key text, value text, large text, checksum bigint)""",
        """CREATE CUSTOM INDEX IF NOT EXISTS yomitoki_by_kind ON yomitoki_records (kind)
            USING 'StorageAttachedIndex'""",
        "CREATE TABLE IF NOT EXISTS yomitoki_locks (id text PRIMARY KEY, holder text)",
        # A draft that comes back does no harm, so its tombstone need not slow the search for drafts for ten days.
        """CREATE TABLE IF NOT EXISTS yomitoki_drafts (id text PRIMARY KEY, alive boolean, noted set<text>)
            WITH gc_grace_seconds = 10800""",
        """CREATE TABLE IF NOT EXISTS yomitoki_changes (
            run bigint, number bigint, revision text, books frozen<list<text>>, PRIMARY KEY (run, number))""",
        """CREATE TABLE IF NOT EXISTS yomitoki_library (
            id text PRIMARY KEY, format int, number bigint, revision text, change text)""",
    ]
}
