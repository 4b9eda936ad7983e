-- A row for each reference that a user's correction changed, made or took out. New in version 2.
CREATE TABLE IF NOT EXISTS corrections (
    ref INTEGER NOT NULL,  -- It may be gone, and its id is kept for an undo.
    step INTEGER NOT NULL,  -- the revision that made the correction
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    place INTEGER NOT NULL,  -- It orders a file's references, those that are gone too.
    before BLOB,  -- as JSON. NULL if the step made it.
    labels BLOB,  -- its line for `train --labels`: empty for none, and NULL if it is as before
    PRIMARY KEY (ref, step)
);
