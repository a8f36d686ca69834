"""What takes Neo4j to each format from the one before. The statements of a release are never edited."""

UNIQUE = ("Library", "Book", "Chunk", "Entity", "Part", "Facts", "Record", "Lock")
OF_A_BOOK = ("Chapter", "Chunk", "Entity", "Part", "Facts")
_FIRST = [
    *(
        f"CREATE CONSTRAINT yomitoki_{n.lower()}_id IF NOT EXISTS FOR (n:Yomitoki{n}) REQUIRE n.id IS UNIQUE"
        for n in UNIQUE
    ),
    *(f"CREATE INDEX yomitoki_{n.lower()}_book IF NOT EXISTS FOR (n:Yomitoki{n}) ON (n.book)" for n in OF_A_BOOK),
    "CREATE INDEX yomitoki_record_kind IF NOT EXISTS FOR (n:YomitokiRecord) ON (n.kind)",
    """CREATE FULLTEXT INDEX yomitoki_terms IF NOT EXISTS FOR (n:YomitokiPart) ON EACH [n.words]
       OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}}""",
]
# Each runs alone, since Neo4j does not mix them with writes, and may run twice.
INDEXES: dict[int, list[str]] = {1: _FIRST, 2: [], 3: [], 4: []}
# These run in the transaction that raises the version.
CHANGES: dict[int, list[str]] = {
    1: [],
    2: [
        """MATCH (b:YomitokiBook), (p:YomitokiPart {id: b.id + ':vectors'})
           SET p.id = p.id + ':' + b.embedder, b.embedders = [b.embedder] REMOVE b.embedder"""
    ],
    3: [],
    4: [],
}
