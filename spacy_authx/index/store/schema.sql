-- What was added. Everything else can be worked out again from this, the links and the pins.
CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    size INTEGER NOT NULL,  -- references
    has_checksum INTEGER NOT NULL,
    sketch TEXT,  -- of its text
    list_sketch TEXT,  -- of its references
    stated BLOB,  -- its `paper`, as JSON
    catalogued BLOB,  -- the same, from a row that names the file
    counted_as INTEGER  -- its own id, or that of the copy which stands for it
);
CREATE TABLE results (
    file INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
    line BLOB NOT NULL  -- its jsonl with blank references, compressed by zlib
);
CREATE TABLE sources (
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    source TEXT NOT NULL,
    UNIQUE (file, source)
);

-- A pinned work or person is a user's decision, and is never changed by clustering.
CREATE TABLE refs (
    id INTEGER PRIMARY KEY,
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    position INTEGER NOT NULL,  -- from 1. At 0 is the paper itself.
    mentions INTEGER NOT NULL,
    form INTEGER NOT NULL,
    work INTEGER NOT NULL DEFAULT 0,
    is_pinned INTEGER NOT NULL DEFAULT 0,
    merged_from INTEGER,  -- its work before the user's last merge
    UNIQUE (file, position)
);
CREATE INDEX refs_by_form ON refs (form);
CREATE INDEX refs_by_work ON refs (work);
CREATE INDEX pinned_works ON refs (work) WHERE is_pinned;
CREATE TABLE records (
    ref INTEGER PRIMARY KEY REFERENCES refs ON DELETE CASCADE,
    json BLOB NOT NULL
);
CREATE TABLE names (
    id INTEGER PRIMARY KEY,
    ref INTEGER NOT NULL REFERENCES refs ON DELETE CASCADE,
    role INTEGER NOT NULL,  -- among ROLES. Ids rise in the order of the reference's names.
    namesake INTEGER NOT NULL,  -- how many names of its block come before it in its list
    family TEXT NOT NULL,
    given TEXT NOT NULL,
    suffix TEXT NOT NULL,
    literal TEXT NOT NULL,
    block INTEGER NOT NULL,  -- a hash of its family name, with its first initial
    person INTEGER NOT NULL DEFAULT 0,
    is_pinned INTEGER NOT NULL DEFAULT 0,
    merged_from INTEGER
);
CREATE INDEX names_by_ref ON names (ref);
CREATE INDEX names_by_block ON names (block);
CREATE INDEX names_by_person ON names (person);
CREATE INDEX pinned_persons ON names (person) WHERE is_pinned;

CREATE TABLE forms (
    id INTEGER PRIMARY KEY,  -- a hash of `form`
    rank INTEGER NOT NULL,
    component INTEGER NOT NULL,  -- No work reaches beyond one, so each is clustered by itself.
    keys BLOB NOT NULL,
    form BLOB NOT NULL
);

-- `origin` is the name of the file that was linked.
CREATE TABLE record_links (
    ref INTEGER NOT NULL REFERENCES refs ON DELETE CASCADE,
    origin TEXT NOT NULL,
    record TEXT NOT NULL,
    confidence REAL NOT NULL,
    doi TEXT,
    PRIMARY KEY (ref, origin)
) WITHOUT ROWID;
CREATE TABLE name_links (
    name INTEGER NOT NULL REFERENCES names ON DELETE CASCADE,
    origin TEXT NOT NULL,
    is_stated INTEGER NOT NULL,  -- 1 if a record gave the id, and 0 if the index chose it
    gnd TEXT,
    orcid TEXT,
    confidence REAL NOT NULL,
    PRIMARY KEY (name, origin)
) WITHOUT ROWID;

-- An id that was merged away leads to its heir, and is never given again.
CREATE TABLE heirs (
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    heir INTEGER NOT NULL,
    PRIMARY KEY (kind, id)
) WITHOUT ROWID;
CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
